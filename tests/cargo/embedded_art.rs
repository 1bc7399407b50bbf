//! What a game links when it hands `baked()` to an engine crate.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::consumer::Consumer;
use crate::jpeg::{holds, photo};
use crate::support::*;

/// It does what the engine crates do, and prints `OUT_DIR` and then each page.
fn main_with(baked: &str) -> String {
    format!(
        r#"mod sprites {{ spritebake::include_atlas!("sprites"); }}
        fn main() {{
            println!("{{}}", env!("OUT_DIR"));
            let mut supply = spritebake::PageSupply::new(std::hint::black_box({baked}));
            for page in supply.poll(1.0, |_, line| panic!("{{line}}")).unwrap().pages {{
                match page {{
                    spritebake::PageContent::Pixels(image) => println!("{{}}", image.size()),
                    spritebake::PageContent::File {{ name, .. }} => println!("{{name}}"),
                    _ => unreachable!(),
                }}
            }}
        }}"#
    )
}

/// The pages that the game gets, and the images and bundles that its release holds.
fn pages_and_linked(game: &Consumer, options: &str) -> (String, String) {
    game.script(&format!(r#"Packer::new("sprites"){options}.build();"#));
    let output = game.succeed("run").output;
    let (out_dir, pages) = output.split_once('\n').unwrap();
    let binary = game.release_binary();
    let mut linked = contents(out_dir);
    linked.retain(|name, bytes| name.starts_with("sprites") && holds(&binary, bytes));
    (
        pages.trim().replace('\n', " "),
        Vec::from_iter(linked.into_keys()).join(" "),
    )
}

fn game(name: &'static str, baked: &str) -> Consumer {
    let game = Consumer::new(name, "");
    game.manifest("2024", r#"["engine"]"#);
    game.scratch.draw("game/sprites/hero.png", &unique(8, 6, 1));
    game.main(&main_with(baked));
    game
}

#[test]
fn it_is_the_bundle_unless_a_texture_is_chosen_or_there_is_none() {
    let game = game("bundled", "sprites::baked()");
    for (options, pages, linked) in [
        ("", "8x6", "sprites.bin"),
        (".texture(Texture::Png)", "sprites.png", "sprites.png"),
        (".formats([Format::Rust])", "sprites.png", "sprites.png"),
    ] {
        assert_eq!(
            pages_and_linked(&game, options),
            (pages.into(), linked.into()),
            "{options}"
        );
    }
}

#[test]
fn a_release_takes_the_tables_from_the_bundle_and_links_only_the_constants_that_it_uses() {
    let game = game("lean", "");
    // It is long enough for the bundle to deflate it.
    let unused = "spare".repeat(12);
    for name in ["used_1", "used_2", &unused] {
        game.scratch
            .draw(format!("game/sprites/{name}.png"), &unique(4, 4, 2));
    }
    game.script(r#"Packer::new("sprites").compression(Compression::Small).build();"#);
    game.main(
        r#"mod sprites { spritebake::include_atlas!("sprites"); }
        fn main() {
            let tables = || std::hint::black_box(sprites::baked()).atlas();
            assert!(std::ptr::eq(tables().frames(), tables().frames()));
            assert_eq!(tables().animation("used"), Some(sprites::USED_ANIM));
            print!("{}", tables().frames()[1].name());
        }"#,
    );
    let binary = game.release_binary();
    assert!(holds(&binary, b"used_2") && !holds(&binary, unused.as_bytes()));
    let ran = Command::new(game.program()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&ran.stdout), unused);
}

#[test]
fn a_game_can_leave_scales_out() {
    let baked = "const { sprites::baked().with_page_sets(const { &[sprites::bundle_2x()] }) }";
    let found = pages_and_linked(&game("one_scale", baked), ".scales([1.0, 2.0, 4.0])");
    assert_eq!(found, ("16x12".into(), "sprites.bin sprites@2x.bin".into()));
}

#[test]
fn a_jpeg_page_comes_as_a_file_or_names_the_feature_that_decodes_it() {
    let game = game("jpeg_page", "sprites::baked()");
    game.scratch.write("game/sprites/sky.jpg", photo(20, 10, 1));
    let rule = r#".rule(Rule::new("sky").standalone(true))"#;
    let found = pages_and_linked(&game, rule);
    assert_eq!(
        found,
        (
            "8x6 sprites-1.jpg".into(),
            "sprites-1.jpg sprites.bin".into()
        )
    );

    game.main(
        r#"mod sprites { spritebake::include_atlas!("sprites"); }
        fn main() {
            match spritebake::Bundle::decode(sprites::baked().bundle_bytes().unwrap()) {
                Ok(bundle) => print!("{}", bundle.pages()[1].size()),
                Err(error) => print!("{error}"),
            }
        }"#,
    );
    assert_mentions(
        game.succeed("run").output,
        &["page 1", r#"features = ["jpeg"]"#],
    );
    game.manifest("2024", r#"["jpeg"]"#);
    assert_eq!(game.succeed("run").output, "20x10");
}

fn bytes_of_images(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let bytes = entries.map(|path| match path.extension() {
        _ if path.is_dir() => bytes_of_images(&path),
        Some(extension) if extension == "png" => path.metadata().unwrap().len(),
        _ => 0,
    });
    bytes.sum()
}

#[test]
#[ignore = "needs ../shared"]
fn on_the_corpus_a_release_grows_by_at_most_seven_tenths_of_the_loose_files() {
    let game = game("corpus_size", "sprites::baked()");
    let size_with = |folder: &Path| {
        game.script(&format!(
            r#"Packer::new({folder:?}).name("sprites").compression(Compression::Small).build();"#
        ));
        game.release_binary().len() as u64
    };
    let without_art = size_with(Path::new("sprites"));
    for set in ["tanks", "platformer", "drakes", "dungeon", "creatures"] {
        let folder = shared("corpus").join(set);
        let (art, loose) = (size_with(&folder) - without_art, bytes_of_images(&folder));
        println!("{set}: {art} of {loose} bytes");
        assert!(art * 10 <= loose * 7, "{set}");
    }
}
