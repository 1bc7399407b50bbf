//! Maps in a game that has no library.

use crate::consumer::*;
use crate::support::*;

fn with_a_map(name: &'static str, edition: &str) -> Consumer {
    let game = Consumer::new(
        name,
        r#"Packer::new("art").name("sprites").levels(true).build();"#,
    );
    game.manifest(edition, "");
    let manifest = String::from_utf8(game.scratch.read("game/Cargo.toml")).unwrap();
    game.scratch.write(
        "game/Cargo.toml",
        manifest + "spritebake.features = [\"levels\"]\n",
    );
    for file in ["level.tmx", "tiles.tsx", "tiles.png"] {
        let bytes = std::fs::read(repository().join("test-assets/platformer").join(file)).unwrap();
        game.scratch.write(format!("game/art/world/{file}"), bytes);
    }
    game
}

#[test]
#[ignore = "needs Clippy"]
fn the_code_for_maps_is_clean_under_pedantic_clippy() {
    let game = with_a_map("pedantic_levels", "2018");
    let script = String::from_utf8(game.scratch.read("game/build.rs")).unwrap();
    game.scratch.write(
        "game/build.rs",
        format!("#![allow(clippy::pedantic)]\n{script}"),
    );
    game.main(&format!("{INCLUDE}\nfn main() {{}}"));
    game.succeed("clippy -- -D warnings -D clippy::pedantic");
}

#[test]
fn a_map_needs_no_library() {
    let game = with_a_map("levels", "2024");
    game.main(&format!(
        r#"{INCLUDE}
        use sprites::*;
        fn main() {{
            let map: TileMap = world::LEVEL_MAP;
            assert_eq!((atlas().tile_maps(), map.size()), (&[map][..], Size::new(256, 144)));
            let walls: MapLayer = map.layer("walls").unwrap();
            assert_eq!(walls.cell(0, 8).unwrap().frame(), Some(world::tiles::_1));
            assert_eq!(walls.tiles(RectF::new(0.0, 120.0, 20.0, 20.0), std::time::Duration::ZERO).count(), 4);
            assert_eq!(map.objects().filter(|it| it.class() == "coin").count(), 8);
        }}"#
    ));
    game.succeed("run");
}
