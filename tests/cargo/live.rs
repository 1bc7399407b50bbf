//! A game that repacks its art as it runs.

use crate::consumer::Consumer;
use crate::support::*;

const SCRIPT: &str = r#"
    Packer::new("art")
        .trim(true)
        .file_bytes("held.png", std::fs::read("saves/1.png").unwrap())
        .rule(Rule::new("a").pivot(Anchor::Pixels { x: 1.5, y: 2.0 }))
        .rule(Rule::new("strip").grid(Grid::count(2, 1)).fps(4.0))
        .build();"#;

/// It saves files under itself, and prints what each save leads to.
const GAME: &str = r#"
    use std::{fs, thread, time::Duration};
    mod art { spritebake::include_atlas!("art"); }

    fn main() {
        // The inputs must be found from anywhere.
        std::env::set_current_dir(std::env::temp_dir()).unwrap();
        let package = std::path::PathBuf::from(std::env::var("CARGO_MANIFEST_DIR").unwrap());
        let (repacker, mut live) = (spritebake::live::Repacker::start(art::baked()), spritebake::LiveAtlas::new(art::atlas()));
        let mut save = |name: &str, bytes: &[u8]| {
            fs::write(package.join("art").join(name), bytes).unwrap();
            let mut polls = (0..3000).map(|_| (thread::sleep(Duration::from_millis(10)), repacker.poll()).1);
            match polls.find_map(|news| news).unwrap() {
                Ok(packed) => live.replace(packed.into_parts().0),
                Err(error) => print!("{} ", error.paths().next().unwrap().file_name().unwrap().display()),
            }
            let (a, atlas) = (live.frame(art::A).unwrap(), live.atlas());
            assert!(atlas.get("held").is_some() && atlas.get("strip/1").is_some());
            println!("{} {} {}", a.size(), a.pivot().x, a.nine_slice().is_some());
        };
        let [first, second] = ["saves/1.png", "saves/2.png"].map(|name| fs::read(package.join(name)).unwrap());
        save("a.png", &first);
        save("a.png", &second[..40]);
        save("a.png", &second);
        save("spritebake.json", b"{\"rules\": [");
        save("spritebake.json", b"{\"rules\": [{\"match\": \"a\", \"nine_slice\": 1}]}");
    }"#;

#[test]
fn a_save_reaches_the_game_with_the_scripts_options_and_a_broken_one_does_not() {
    let game = Consumer::new("live", SCRIPT);
    game.manifest("2024", r#"["live"]"#);
    game.scratch.draw("game/art/a.png", &unique(4, 4, 0));
    game.scratch.draw("game/art/strip.png", &unique(4, 2, 1));
    for number in [1, 2] {
        let sprite = block(9, 9, spritebake::Rect::new(1, 1, 3 * number, 2));
        game.scratch
            .draw(format!("game/saves/{number}.png"), &sprite);
    }
    game.main(GAME);
    let expected = [
        "3x2 1.5 false",
        "a.png 3x2 1.5 false",
        "6x2 1.5 false",
        "spritebake.json 6x2 1.5 false",
        "9x9 1.5 true",
    ];
    assert_eq!(Vec::from_iter(game.succeed("run").output.lines()), expected);

    // Debug assertions are what tells a debug build from a release.
    let holds = |text: &str| {
        std::fs::read(game.program())
            .unwrap()
            .windows(text.len())
            .any(|it| it == text.as_bytes())
    };
    let traces = ["a thread to watch the art", "run the build script"];
    assert!(traces.into_iter().all(holds) && !holds("no sprites found"));
    let release = ["spritebake", "live"]
        .map(|it| format!("--config profile.dev.package.{it}.debug-assertions=false"));
    game.succeed(&format!(
        "build {} --config profile.dev.package.live.strip=true",
        release.join(" ")
    ));
    assert!(!traces.into_iter().any(holds));
}

/// It draws one sprite into `OUT_DIR` and one into the sprite folder, as wide as `width.txt` says.
/// Then it reads the pages of both its atlases.
const GENERATING_SCRIPT: &str = r#"
    println!("cargo:rerun-if-changed=width.txt");
    let width = std::fs::read_to_string("width.txt").unwrap();
    let width: u32 = width.parse().expect("a width");
    assert_eq!(std::env::var("PROFILE").unwrap(), "debug");
    let image = Image::from_rgba(Size::new(width, 1), vec![255; 4 * width as usize]).unwrap();
    let png = Packer::empty().sprite("a", image).pack().unwrap().file("sprites.png").unwrap().to_vec();
    let out_dir = std::path::PathBuf::from(std::env::var("OUT_DIR").unwrap());
    std::fs::create_dir_all(out_dir.join("drawn")).unwrap();
    std::fs::write(out_dir.join("drawn/hidden.png"), &png).unwrap();
    std::fs::write("art/shown.png", &png).unwrap();
    Packer::new("other").build();
    std::fs::read(out_dir.join("other.png")).unwrap();
    Packer::new("art").folder(out_dir.join("drawn")).build();
    let mut log = std::fs::File::options().create(true).append(true).open("runs.log").unwrap();
    std::io::Write::write_all(&mut log, b".").unwrap();"#;

/// It prints every line of its log, and the widths after each reload.
const LOGGING_GAME: &str = r#"
    use std::{fs, thread, time::Duration};
    mod art { spritebake::include_atlas!("art"); }

    fn main() {
        let package = std::path::PathBuf::from(std::env::var("CARGO_MANIFEST_DIR").unwrap());
        let runs = || fs::metadata(package.join("runs.log")).unwrap().len();
        let (built, mut supply) = (runs(), spritebake::PageSupply::new(art::baked()));
        static LINES: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
        let mut poll = || {
            thread::sleep(Duration::from_millis(10));
            let new = supply.poll(1.0, |level, line| LINES.lock().unwrap().push(format!("{level:?} {line}")));
            if let Some(atlas) = new.and_then(|new| new.atlas) {
                println!("{:?}", Vec::from_iter(atlas.atlas().frames().iter().map(|it| it.size().width)));
            }
            LINES.lock().unwrap().drain(..).inspect(|line| println!("{line}")).count() > 0
        };
        // The runs at the start find nothing new.
        assert!((0..3000).any(|_| !poll() && runs() > built + 1));
        for width in ["5", "wide", "7"] {
            fs::write(package.join("width.txt"), width).unwrap();
            assert!((0..3000).any(|_| poll()));
        }
        // What the script writes into its sprite folder does not keep it running.
        assert!((0..60).any(|_| {
            let before = runs();
            (0..50).for_each(|_| assert!(!poll()));
            runs() == before
        }));
    }"#;

#[test]
fn generated_art_reloads_with_one_line_for_each_change() {
    let game = Consumer::new("generating", GENERATING_SCRIPT);
    game.manifest("2024", r#"["live"]"#);
    game.scratch.draw("game/art/a.png", &unique(4, 4, 0));
    game.scratch.draw("game/other/b.png", &unique(4, 4, 1));
    game.scratch.write("game/width.txt", "3");
    game.main(LOGGING_GAME);
    let output = game.succeed("run").output;
    let lines = Vec::from_iter(output.lines());
    let [first, reloaded, failed, second, reloaded_again] = lines[..] else {
        panic!("{output}");
    };
    assert_eq!([first, second], ["[4, 5, 5]", "[4, 7, 7]"]);
    for line in [reloaded, reloaded_again] {
        assert_mentions(
            line,
            &["Info reloaded the atlas \"art\"", "3 sprites on 1 page"],
        );
    }
    assert_mentions(failed, &["Error the art stays as it is", "a width"]);
}

#[test]
fn the_users_own_variables_are_not_saved() {
    let script = r#"Packer::new("art").build(); println!("cargo::warning=in {} ", std::env::var("OUT_DIR").unwrap());"#;
    let game = Consumer::new("discreet", script);
    game.scratch.draw("game/art/a.png", &unique(4, 4, 0));
    game.main("fn main() {}");
    let variables = "--config env.CARGO_REGISTRY_TOKEN='hunter2' --config env.PASSWORD='hunter2'";
    let messages = game.succeed(&format!("build {variables}")).messages;
    let (_, out_dir) = messages.split_once(": in ").unwrap();
    let out_dir = std::path::Path::new(out_dir.lines().next().unwrap().trim_end());
    let recipe = std::fs::read(out_dir.join(".art.spritebake-reload/recipe")).unwrap();
    let recipe = String::from_utf8_lossy(&recipe);
    assert!(recipe.contains("CARGO_PKG_NAME") && !recipe.contains("hunter2"));
}

#[test]
fn a_repainted_map_reaches_the_engine_from_bundles_and_from_files() {
    const GAME: &str = r#"
        mod art { spritebake::include_atlas!("art"); }

        fn main() {
            let mut supply = spritebake::PageSupply::new(art::baked());
            assert_eq!(supply.poll(1.0, |_, _| {}).unwrap().maps[0].suffix, "_glow");
            std::fs::copy("game/new.png", "game/art/a_glow.png").unwrap();
            for _ in 0..3000 {
                std::thread::sleep(std::time::Duration::from_millis(10));
                if let Some(new) = supply.poll(1.0, |_, _| {})
                    && let spritebake::PageContent::Pixels(page) = new.maps[0].pages[0]
                {
                    return print!("{:?}", &page.rgba()[..4]);
                }
            }
        }"#;
    let game = Consumer::new("live_maps", "");
    game.manifest("2024", r#"["live"]"#);
    game.scratch.draw("game/art/a.png", &unique(4, 4, 0));
    game.scratch.draw("game/new.png", &solid(4, 4, BLUE));
    game.main(GAME);
    for options in ["", ".texture(Texture::Png)"] {
        game.scratch.draw("game/art/a_glow.png", &solid(4, 4, RED));
        game.script(&format!(
            r#"Packer::new("art").map("_glow"){options}.build();"#
        ));
        assert_eq!(game.succeed("run").output, format!("{BLUE:?}"), "{options}");
    }
}
