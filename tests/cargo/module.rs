//! The generated module, compiled.

use crate::by_hand::with_every_section;
use crate::consumer::{Consumer, INCLUDE};
use crate::support::*;

const OTHERS: &str = r#"
    /// From a bundle with every section.
    pub mod every { include!(concat!(env!("OUT_DIR"), "/every.rs")); }
    /// With numbers that are too large to pack.
    pub mod wide { include!(concat!(env!("OUT_DIR"), "/wide.rs")); }"#;

/// Names and rules that reach every branch of the generator.
const AWKWARD: &str = r#"
    let names = [
        "1up", "01", "type/self", "self/super", "core/ops", "std/u8", "u8/usize", "hero/hero/idle", "sprites/a",
        "frames", "atlas", "page_bytes/page", "Frame", "None", "café/勇者", "bigBoss (2)", "+", "a`b", "x [0] <b x>",
        "q\"{}*/", "rtl\u{202e}", "spritebake/clippy", "__tables/pages", "walk_1", "walk_2", "walk_10",
        "+1", "-1", "case/a", "case/A", "Case/a", "cells/0", "cells/2", "Variant/id", "some/ok",
        "ids/err", "ids/self", "ids/a/b", "ids/a_b", "ids/9", "skin/type/name", "skin/type/1up", "skin/2/name", "skin/2/1up",
        "skin/2/go_left_1", "skin/2/go_up_1", "skin/type/go_left_1", "skin/type/go_up_1", "left", "right", "n/self", "s/self",
    ];
    Packer::from_sheet("every.bin").name("every").build();
    let wide = Image::from_rgba(Size::new(65_536, 1), vec![9; 262_144]).unwrap();
    Packer::empty().name("wide").sprite("a/wide", wide).max_image_side(65_536).max_size(65_536, 1).build();
    let sprite = |seed: u8| Image::from_rgba(Size::new(3, 5), [[0; 4], [seed, 1, 2, 255], [seed; 4]].concat().repeat(5)).unwrap();
    let packer = names.iter().zip(1..).fold(Packer::new("art").name("sprites"), |packer, (name, seed)| {
        packer.sprite(name.trim_end_matches('/'), sprite(seed))
    });
    packer.trim(true).rotate(true).max_size(50, 50).thumbnails(true)
        .ids(["/", "ids"]).variants(["skin"])
        .rule(Rule::new("walk").cues([(1, "\"}")]).hit_mask(true))
        .rule(Rule::new("1up").pivot(Anchor::Pixels { x: -31.4159, y: 271_828.0 }))
        .rule(Rule::new("walk").fps(1.0 / 60.0).direction(Direction::PingPong).repeat(Repeat::Times(1_000_000)))
        .rule(Rule::new("hero/mix").frames(["01", "hero/walk_1", "type/self"]).fps(3.0).points_on([1], &[NamedPoint::new("\"", 0.5, 1e6)]))
        .build();"#;

fn awkward(name: &'static str) -> Consumer {
    let game = Consumer::new(name, AWKWARD);
    game.scratch.write("game/every.bin", with_every_section());
    for file in [
        "hero/walk_1.png",
        "hero/walk_2.png",
        "ui/panel.9.png",
        "tiles/door.png",
    ] {
        game.scratch.write(
            format!("game/art/{file}"),
            std::fs::read(repository().join("test-assets/sprites").join(file)).unwrap(),
        );
    }
    game
}

#[test]
fn the_constants_agree_with_the_atlas_and_the_bundle() {
    let game = awkward("agreeing");
    game.manifest("2024", r#"["bundle"]"#);
    game.main(&format!(
        r#"{INCLUDE} {OTHERS}
        use std::time::Duration;
        fn assert_bundle_is(bytes: &[u8], atlas: impl std::fmt::Debug) {{
            assert_eq!(format!("{{atlas:?}}"), format!("{{:?}}", spritebake::Bundle::decode(bytes).unwrap().atlas()));
        }}
        const WIDTH: u32 = sprites::tiles::DOOR.rect().width;
        const _: (f32, f32, usize) = (sprites::_01.uv().x, sprites::_01.pivot().x, sprites::_01.index_in_page());
        fn main() {{
            let atlas = sprites::atlas();
            assert_bundle_is(include_bytes!(concat!(env!("OUT_DIR"), "/sprites.bin")), atlas);
            assert_bundle_is(include_bytes!(concat!(env!("OUT_DIR"), "/every.bin")), every::atlas());
            assert_bundle_is(include_bytes!(concat!(env!("OUT_DIR"), "/wide.bin")), wide::atlas());
            assert!(matches!(every::frames(), [every::A, every::B, every::C]));
            assert!(matches!((every::animations(), every::atlas().fonts()), ([every::A_ANIM], [every::UI_FONT])));
            let clashing = [sprites::PLUS_1, sprites::case_lower::A_UPPER, sprites::case_mixed::A];
            assert_eq!(clashing.map(|frame| frame.name()), ["+1", "case/A", "Case/a"]);
            assert_eq!([1, 2].map(sprites::cells::cell), [None, Some(sprites::cells::_2)]);
            assert_eq!(sprites::hero::animations(), [sprites::hero::MIX_ANIM, sprites::hero::WALK_ANIM]);
            use sprites::ids::Id;
            assert_eq!(Id::ALL, [Id::_9, Id::ASlashB, Id::AB, Id::Err, Id::Self_]);
            assert!(sprites::Id::ALL.iter().all(|id| id.name().parse() == Ok(*id) && atlas.get(id.name()) == Some(id.frame())));
            assert_eq!("err".parse::<Id>().unwrap_err().to_string(), "no sprite in the folder \"ids\" has this name");
            let skin = sprites::skin::variants()[1];
            assert_eq!((skin.name(), skin.name, skin._1up), ("type", sprites::skin::type_::NAME, sprites::skin::type_::_1UP));
            assert!(atlas.pages().len() > 1 && WIDTH > 0);
            assert_eq!(atlas.get("type/self"), Some(sprites::type_::SELF));
            assert_eq!(atlas.get("1up"), Some(sprites::_1UP));
            assert_eq!(sprites::WALK_ANIM.frame_at(Duration::from_secs(130)), sprites::WALK_10);
            assert_eq!(atlas.animation("hero/mix"), Some(sprites::hero::MIX_ANIM));
            assert_eq!(sprites::hero::frames(), [sprites::hero::hero::IDLE, sprites::hero::WALK_1, sprites::hero::WALK_2]);
            assert_eq!(std::collections::HashSet::<_>::from_iter(sprites::frames()).len(), atlas.frames().len());
            assert!(matches!(atlas.get("01"), Some(sprites::_01)));
            assert!(sprites::page_bytes(atlas.pages().len() - 1).starts_with(b"\x89PNG"));
            assert!(sprites::page_bytes(atlas.pages().len()).is_empty());
        }}"#
    ));
    game.succeed("run");
}

#[test]
#[ignore = "needs Clippy"]
fn it_is_clean_under_pedantic_clippy_in_programs_and_no_std_libraries() {
    let game = awkward("pedantic");
    game.scratch.write(
        "game/build.rs",
        format!(
            "#![allow(clippy::all, clippy::pedantic)]\nfn main() {{ use spritebake::*; {AWKWARD} }}"
        ),
    );
    game.main(&format!("{INCLUDE}\nfn main() {{}}"));
    let library = format!(
        "//! Art.\n#![no_std]\n#![forbid(unsafe_code)]\n#![deny(warnings, missing_docs)]\n/// Sprites.\npub {INCLUDE}{OTHERS}"
    );
    game.scratch.write("game/src/lib.rs", library);
    for edition in ["2018", "2021", "2024"] {
        game.manifest(edition, "");
        game.succeed("clippy -- -D warnings -D clippy::pedantic");
    }
    assert_mentions(
        game.documentation("sprites/tiles/constant.DOOR.html"),
        &["tiles/door.png", "<img src=\"data:image/png;base64,"],
    );
}

#[test]
fn a_release_binary_holds_only_the_pixels_that_it_uses() {
    let game = awkward("released");
    game.manifest("2024", r#"["bundle"]"#);
    let holds =
        |binary: &[u8], text: &[u8]| binary.windows(text.len()).any(|window| window == text);
    let build = |statement: &str| {
        game.main(&format!(
            r#"{INCLUDE}
            fn main() {{
                let time = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
                let atlas = std::hint::black_box(sprites::atlas());
                let frame = atlas.get(&format!("{{time:?}}")).unwrap_or(atlas.animations()[0].frame_at(time));
                println!("{{frame:?}} {{:?}} {{:?}}", frame.patches(frame.uv()), sprites::hero::frames());
                {statement}
            }}"#
        ));
        game.release_binary()
    };
    let bundled = build(
        r#"println!("{:?}", spritebake::Bundle::decode(include_bytes!(concat!(env!("OUT_DIR"), "/sprites.bin"))));"#,
    );
    assert!(!holds(&bundled, b"IHDR") && !holds(&bundled, b"sprites.rs"));
    assert!(holds(
        &build(r#"println!("{:?}", sprites::page_bytes(frame.page()));"#),
        b"IHDR"
    ));
}
