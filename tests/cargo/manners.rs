//! When the script runs, what it writes and how it fails.

use std::fs;

use crate::consumer::{Consumer, INCLUDE};
use crate::support::*;

const PACK: &str = r#"Packer::new("assets/sprites").max_size(10, 4).build();"#;

#[test]
fn each_change_to_the_art_repacks_once_and_nothing_else_does() {
    let game = Consumer::new("changes", PACK);
    let art = |name: &str| game.scratch.path("game/assets/sprites").join(name);
    let main = r#"fn main() {
        for frame in sprites::frames() { print!("{} {} ", frame.name(), frame.rect().size()); }
        let pages = std::fs::read_dir(env!("OUT_DIR")).unwrap().flatten();
        print!("{}", pages.filter(|file| file.file_name().to_string_lossy().ends_with(".png")).count());
    }"#;
    game.main(&format!("{INCLUDE} {main}"));
    let assert_repacks_once = |expected: &str| {
        assert!(game.script_ran() && !game.script_ran(), "{expected}");
        assert_eq!(game.succeed("run").output, expected);
    };

    game.scratch.draw(art("deep/a.png"), &unique(4, 4, 0));
    assert_repacks_once("deep/a 4x4 1");
    game.scratch.draw(art("deep/a.png"), &unique(9, 4, 0));
    assert_repacks_once("deep/a 9x4 1");
    game.scratch.draw(art("deep/b.png"), &unique(4, 4, 1));
    assert_repacks_once("deep/a 9x4 deep/b 4x4 2");
    fs::rename(art("deep/b.png"), art("deep/c.png")).unwrap();
    assert_repacks_once("deep/a 9x4 deep/c 4x4 2");
    fs::remove_file(art("deep/a.png")).unwrap();
    assert_repacks_once("deep/c 4x4 1");
    for name in ["d", "e"] {
        game.scratch.write(
            art("spritebake.json"),
            format!(r#"{{"rules": [{{"match": "c", "name": "{name}"}}]}}"#),
        );
        assert_repacks_once(&format!("{name} 4x4 1"));
    }
    game.main(&format!("{INCLUDE}\n\n{main}"));
    assert!(!game.script_ran());
    assert_eq!(
        file_names(game.scratch.path("game")),
        ["Cargo.toml", "build.rs"]
    );
    assert_eq!(fs::read_dir(art("")).unwrap().count(), 2);
}

#[test]
fn mistakes_stop_the_build_with_a_message_and_no_backtrace() {
    let game = Consumer::new("mistakes", PACK);
    game.main(&format!(
        "{INCLUDE} fn main() {{ println!(\"{{:?}}\", sprites::hero::IDEL); }}"
    ));
    let assert_stops = |parts: &[&str]| {
        let built = game.cargo("build");
        assert!(
            !built.succeeded
                && !built.messages.contains("panicked")
                && !built.messages.contains("--- stdout"),
            "{}",
            built.messages
        );
        assert_mentions(built.messages, parts);
    };
    assert_stops(&["error: mistakes@0.0.0: assets/sprites: cannot open"]);

    game.scratch.write("game/assets/sprites/a.png", "no image");
    game.scratch.write("game/assets/sprites/hero/idle.png", "");
    assert_stops(&[
        "0: assets/sprites/a.png: this is not",
        "0: assets/sprites/hero/idle.png: the file is empty",
    ]);

    game.scratch
        .draw("game/assets/sprites/a.png", &unique(11, 1, 0));
    game.scratch
        .draw("game/assets/sprites/hero/idle.png", &unique(2, 2, 0));
    assert_stops(&["a.png", "11x1", "10x4", "max_size"]);

    game.script(r#"Packer::new("assets/sprites").exclude("nothing").build();"#);
    assert_stops(&[
        "warning: mistakes@0.0.0: the pattern \"nothing\" matches nothing",
        "cannot find value `IDEL`",
    ]);

    game.script(r#"Packer::new("assets/sprites").build(); Packer::new("assets/sprites/hero").name("sprites").build();"#);
    assert_stops(&["two packers are both called \"sprites\"", "`name`"]);
}

#[test]
fn several_atlases_can_share_the_librarys_types() {
    let script = r#"
        Packer::new("sprites").shared_types(true).build();
        let summary = Packer::from_sheet("exported/ui.xml").shared_types(true).embed(false).try_build().unwrap();
        assert_eq!(summary.sprites, 1);"#;
    let game = Consumer::new("several", script);
    game.manifest("2021", r#"["bundle"]"#);
    game.scratch.draw("game/sprites/a.png", &unique(2, 2, 0));
    game.scratch.draw("game/exported/ui.png", &unique(4, 4, 0));
    game.scratch.write(
        "game/exported/ui.xml",
        "<TextureAtlas><SubTexture name='ok.png' x='1' y='0' width='3' height='2'/></TextureAtlas>",
    );
    game.main(&format!(
        r#"{INCLUDE} {}
        fn main() {{
            let both: [spritebake::Frame<'static>; 2] = [sprites::A, ui::OK];
            let bundle = spritebake::Bundle::decode(include_bytes!(concat!(env!("OUT_DIR"), "/ui.bin"))).unwrap();
            assert_eq!(bundle.atlas(), ui::atlas());
            print!("{{}} {{}}", both[1].rect().x, ui::atlas().pages()[0].file_name());
        }}"#,
        INCLUDE.replace("sprites", "ui")
    ));
    assert_eq!(game.succeed("run").output, "1 ui.png");
}

#[test]
fn a_copy_never_makes_the_next_build_dirty_even_among_the_art() {
    let game = Consumer::new(
        "copies",
        r#"Packer::new("assets").copy_to("assets/made/here").build();"#,
    );
    game.main(&format!("{INCLUDE} fn main() {{}}").replace("sprites.rs", "assets.rs"));
    let page = "game/assets/made/here/assets.png";
    let assert_copies_once = |side: u32| {
        assert!(game.script_ran() && !game.script_ran());
        assert_eq!(decode_png(&game.scratch.read(page)).size().width, side);
    };
    for side in [4, 6] {
        game.scratch
            .draw("game/assets/a.png", &unique(side, side, 0));
        assert_copies_once(side);
    }
    fs::remove_file(game.scratch.path(page)).unwrap();
    assert_copies_once(6);
}

#[test]
fn the_macro_gives_several_atlases_the_librarys_types() {
    let game = Consumer::new(
        "included",
        r#"Packer::new("hud").build();
        Packer::new("world").shared_types(true).build();
        Packer::new("hud").name("raw").texture(Texture::RawRgb565Le).build();"#,
    );
    game.manifest("2021", r#"["bundle"]"#);
    game.scratch.draw("game/hud/a.png", &unique(2, 2, 0));
    game.scratch.draw("game/world/a.png", &unique(2, 2, 0));
    game.main(
        r#"mod hud { spritebake::include_atlas!("hud"); }
        mod world { spritebake::include_atlas!("world"); }
        mod raw { spritebake::include_atlas!("raw"); }
        mod plain { include!(concat!(env!("OUT_DIR"), "/world.rs")); }
        fn main() {
            let pages: &[spritebake::RawPage<'static>] = raw::raw_pages();
            assert_eq!(pages[0].format(), spritebake::RawFormat::Rgb565Le);
            let [hud, world]: [spritebake::Frame<'static>; 2] = [hud::A, world::A];
            assert!(hud.atlas_id() != world.atlas_id() && hud.atlas_id() == hud::baked().atlas().id());
            assert_eq!(world.atlas_id(), spritebake::AtlasId::from_name("world"));
            assert_eq!(plain::A, world::A);
            let bundle = spritebake::Bundle::decode(include_bytes!(concat!(env!("OUT_DIR"), "/hud.bin"))).unwrap();
            assert_eq!(bundle.get("a"), Some(hud::A));
            assert_eq!(world::baked().atlas(), world::atlas());
        }"#,
    );
    game.succeed("run");
}

#[test]
fn art_that_the_script_writes_does_not_make_every_build_dirty() {
    let script = r#"
        let art = std::path::Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("drawn");
        std::fs::create_dir_all(&art).unwrap();
        std::fs::write(art.join("b.png"), std::fs::read("assets/sprites/a.png").unwrap()).unwrap();
        Packer::new("assets/sprites").folder(art).build();"#;
    let game = Consumer::new("drawn", script);
    game.scratch
        .draw("game/assets/sprites/a.png", &unique(4, 4, 0));
    game.main(&format!("{INCLUDE} fn main() {{ let _ = sprites::B; }}"));
    assert!(game.script_ran() && !game.script_ran());
}

#[test]
fn mending_a_sheets_image_reruns_a_script_that_went_on_without_it() {
    let game = Consumer::new(
        "mended",
        r#"println!("cargo::rustc-env=BUILT={}", Packer::from_sheet("data/ui.xml").try_build().is_ok());"#,
    );
    let frame = r#"<SubTexture name="a" x="0" y="0" width="2" height="2"/>"#;
    game.scratch.write(
        "game/data/ui.xml",
        format!(r#"<TextureAtlas imagePath="../img/ui.png">{frame}</TextureAtlas>"#),
    );
    game.scratch.write("game/img/ui.png", "half saved");
    game.main(r#"fn main() { print!("{}", env!("BUILT")); }"#);
    assert_eq!(game.succeed("run").output, "false");
    game.scratch.draw("game/img/ui.png", &unique(4, 4, 0));
    assert_eq!(game.succeed("run").output, "true");
}
