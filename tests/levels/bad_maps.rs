//! Maps that cannot be baked.

use spritebake::Rule;

use crate::make::*;
use crate::support::*;

/// The start of a zstd stream of zeros, which is damaged only after a mebibyte.
const BOMB: &str = "KLUv/QA4AgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAA=";

#[test]
fn an_error_names_the_file_and_the_cause() {
    let (scratch, sound) = (with_ground(), tmx("", &layer("", "1,2,3,4,5,6")));
    let edited = |from: &str, to: &str| sound.replace(from, to);
    let packed = |data: &str| {
        edited(
            "\"csv\">1,2,3,4,5,6",
            &format!("\"base64\" compression=\"zstd\">{data}"),
        )
    };
    for (map, expected) in [
        (
            edited("ground.tsx", "gone.tsx"),
            "its tileset \"tiles/gone.tsx\" is missing",
        ),
        (
            edited(",6<", ",7<"),
            "line 3: <layer> uses tile 6 of the tileset \"Ground\"",
        ),
        (
            edited("firstgid=\"1\"", "firstgid=\"2\""),
            "the tile 1, which is in no tileset",
        ),
        (edited(",6<", "<"), "has 5 cells, but its size gives 6"),
        (edited(",6<", ",x<"), "no tile's id"),
        (edited(",6<", ",4294967296<"), "no tile's id"),
        (packed(BOMB), "more cells than the 6"),
        (packed("AAAA"), "damaged zstd data"),
        (
            edited(
                "width=\"3\" height=\"2\">",
                "width=\"90000\" height=\"90000\">",
            ),
            "more than the limit",
        ),
        (
            edited("tilewidth=\"4\"", "tilewidth=\"0\""),
            "tiles of no size",
        ),
        (
            edited("<map", "<map orientation=\"round\""),
            "unknown orientation",
        ),
        (
            tmx(
                "",
                r#"<objectgroup><object template="a.tx"/></objectgroup>"#,
            ),
            "its template \"a.tx\" is missing",
        ),
        (
            tmx(
                "",
                &format!(
                    r#"<group name="{}">{}</group>"#,
                    "a".repeat(1 << 16),
                    "<group/>".repeat(800)
                ),
            ),
            "hands its layers more than the limit",
        ),
        (sound[..120].into(), "XML"),
    ] {
        scratch.write("art/island.tmx", map);
        assert_fails(scratch.packer().levels(true), &["art/island.tmx", expected]);
    }
}

#[test]
fn a_tile_that_is_no_sprite_is_reported() {
    let scratch = with_ground();
    scratch.draw("art/hero.png", &unique(2, 2, 0));
    scratch.write("art/island.tmx", tmx("", &layer("", "1,2,3,4,5,6")));
    let packer = scratch.packer().levels(true);
    assert_fails(
        packer.clone().exclude("ground.png"),
        &["island.tmx", "\"ground.png\" is not among the sprites"],
    );
    let packed = packer
        .rule(Rule::new("tiles/ground/4").exclude(true))
        .pack()
        .unwrap();
    assert_mentions(
        packed.warnings().concat(),
        &["island.tmx: is baked without some tiles of \"tiles/ground\""],
    );
}

#[test]
fn a_damaged_project_names_its_file() {
    let scratch = Scratch::with(&["art/tiles.png"]);
    let level = |layer: &str| {
        format!(
            r#"{{ "identifier": "A", "pxWid": 4, "pxHei": 4, "layerInstances": [{{ "__identifier": "a", "__gridSize": 4, "__cWid": 1, "__cHei": 1, {layer} }}] }}"#
        )
    };
    for (level, expected) in [
        (
            level(r#""intGridCsv": [1, 2]"#),
            "has 2 values, but its size gives 1",
        ),
        (
            level(r#""__tilesetDefUid": 9, "gridTiles": [{}]"#),
            "a tileset that the project lacks",
        ),
        (
            level(r#""__tilesetDefUid": 1, "gridTiles": [{ "px": [0, 0], "src": [4, 0] }]"#),
            "past the end of the tileset \"Tiles\"",
        ),
        (
            r#"{ "identifier": "A", "pxWid": 400000, "pxHei": 1, "bgRelPath": "tiles.png", "bgPos": "Repeat" }"#.into(),
            "repeats its background more than the limit",
        ),
        (
            r#"{ "identifier": "A", "externalRelPath": "world/A.ldtkl" }"#.into(),
            "its level \"world/A.ldtkl\" is missing",
        ),
    ] {
        scratch.write("art/world.ldtk", ldtk(&level));
        assert_fails(scratch.packer().levels(true), &["world.ldtk", expected]);
    }
}
