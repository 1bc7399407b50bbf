//! Tilesets, which need no feature and no rule.

use std::time::Duration;

use spritebake::{Bundle, Grid, Rect, Rule};

use crate::make::*;
use crate::support::*;

const JSON: &str = r#"{ "image": "ground.png", "imageheight": 11, "margin": 2, "name": "Ground", "spacing": 1,
  "tileheight": 4, "tilewidth": 4, "type": "tileset", "tiles": [
    { "id": 1, "objectgroup": { "objects": [{ "x": 0, "y": 1, "width": 4, "height": 2.6 }, { "name": "top", "width": 4, "height": 1 },
                                            { "ellipse": true, "width": 2, "height": 2 }] } },
    { "id": 2, "animation": [{ "tileid": 2, "duration": 100 }, { "tileid": 5, "duration": 300 }] } ] }"#;

#[test]
fn a_tileset_is_cut_as_tiled_cuts_it_with_its_animations_and_boxes() {
    let embedded = format!(
        "<map tilewidth=\"4\">{}</map>",
        GROUND.split_once("?>").unwrap().1
    );
    for (file, text) in [
        ("a.tsx", GROUND),
        ("a.tsj", JSON),
        ("a.json", JSON),
        ("a.tmx", &embedded),
    ] {
        let scratch = Scratch::new();
        scratch.draw("art/ground.png", &ground());
        scratch.write(format!("art/{file}"), text);
        let packed = scratch.packer().pack().unwrap();
        assert_eq!(
            (names(&packed).len(), packed.warnings()),
            (6, &[][..]),
            "{file}"
        );
        assert_shows(
            packed.pages(),
            &frame(&packed, "ground/4"),
            &part_of(&ground(), Rect::new(7, 7, 4, 4)),
        );
        let [animation] = packed.atlas().animations() else {
            panic!("{file}")
        };
        assert_eq!(steps_of(&packed, "ground/2"), ["ground/2", "ground/5"]);
        assert_eq!(animation.durations(), [100, 300].map(Duration::from_millis));
        let boxes = frame(&packed, "ground/1")
            .boxes()
            .iter()
            .map(|it| (it.name(), it.y(), it.size().height));
        assert_eq!(Vec::from_iter(boxes), [("collision", 1, 3), ("top", 0, 1)]);
    }
}

#[test]
fn ldtk_counts_a_partial_column_and_a_rule_that_does_not_is_told() {
    let scratch = Scratch::new();
    scratch.draw("art/tiles.png", &unique(10, 8, 0));
    scratch.draw("art/tiles@2x.png", &unique(20, 16, 1));
    scratch.write("art/world.ldtk", ldtk(r#"{ "this is never": parsed }"#));
    let packed = scratch.packer().scales([1.0, 2.0]).pack().unwrap();
    assert_shows(
        packed.pages(),
        &frame(&packed, "tiles/3"),
        &part_of(&unique(10, 8, 0), Rect::new(0, 4, 4, 4)),
    );
    let large = Bundle::decode(packed.file("art@2x.bin").unwrap()).unwrap();
    let partial = drawn(8, 8, |x, y| {
        if x < 4 {
            [16 + x as u8, y as u8, 1, 255]
        } else {
            CLEAR
        }
    });
    assert_shows(large.pages(), &large.get("tiles/2").unwrap(), &partial);

    let rule = Rule::new("tiles").grid(Grid::cell_size(4, 4).allow_spare(true));
    assert_mentions(
        scratch
            .packer()
            .rule(rule)
            .pack()
            .unwrap()
            .warnings()
            .concat(),
        &["tiles.png", "otherwise than \"world.ldtk\""],
    );
}

#[test]
fn a_collection_cuts_its_parts_and_animates_across_files() {
    let scratch = Scratch::with(&["art/lit.png", "art/unlit.png"]);
    scratch.draw("art/things.png", &unique(9, 9, 7));
    scratch.write("art/props.tsx", r#"<tileset name="Props">
        <tile id="0"><image source="LIT.png"/><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="50"/></animation></tile>
        <tile id="1"><image source="unlit.png"/></tile>
        <tile id="6" x="2" y="3" width="5" height="4"><image source="things.png"/></tile></tileset>"#);
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(names(&packed), ["lit", "things/6", "unlit"]);
    assert_eq!(steps_of(&packed, "props/0"), ["lit", "unlit"]);
    assert_shows(
        packed.pages(),
        &frame(&packed, "things/6"),
        &part_of(&unique(9, 9, 7), Rect::new(2, 3, 5, 4)),
    );
}

#[test]
fn a_rule_wins_and_a_failure_leaves_the_image_whole() {
    let scratch = with_ground();
    for rule in [
        Rule::new("ground.png").sheet(false),
        Rule::new("*.tsx").exclude(true),
    ] {
        let packed = scratch.packer().rule(rule).pack().unwrap();
        assert_eq!(
            (names(&packed), packed.warnings()),
            (vec!["tiles/ground"], &[][..])
        );
    }
    for (broken, expected) in [
        (
            GROUND.replace("\"4\" tileheight", "\"40\" tileheight"),
            "stays one sprite",
        ),
        (GROUND[..90].into(), "is passed over"),
    ] {
        scratch.write("art/tiles/ground.tsx", broken);
        let packed = scratch.packer().pack().unwrap();
        assert_eq!(names(&packed), ["tiles/ground"]);
        assert_mentions(packed.warnings().concat(), &["ground.tsx", expected]);
    }
}

#[test]
fn an_edited_tileset_is_noticed() {
    let scratch = with_ground();
    let packer = scratch.packer().cache(scratch.path("cache"));
    let bundle = || {
        packer.pack_to(scratch.path("out")).unwrap();
        scratch.read("out/art.bin")
    };
    let mut before = bundle();
    for (from, to) in [
        ("\"300\"", "\"200\""),
        ("\"top\"", "\"lid\""),
        ("ground.png\"", "ground.png\" trans=\"020201\""),
    ] {
        let text = String::from_utf8(scratch.read("art/tiles/ground.tsx")).unwrap();
        scratch.write("art/tiles/ground.tsx", text.replace(from, to));
        assert!(std::mem::replace(&mut before, bundle()) != before, "{to}");
    }
}

#[test]
fn a_path_is_found_wherever_the_map_lies() {
    let scratch = with_ground();
    for name in ["a/props/door", "a/key", "b/key"] {
        scratch.draw(format!("art/{name}.png"), &unique(2, 2, 0));
    }
    let packed = scratch.packer().pack().unwrap();
    let found = |path| packed.atlas().get_by_path(path).map(|it| it.name());
    assert_eq!(
        ["door.png", "..\\props\\door.png"].map(found),
        [Some("a/props/door"); 2]
    );
    assert_eq!(
        ["key.png", "other/door.png", "oor.png", ""].map(found),
        [None; 4]
    );
    assert_eq!(
        packed.atlas().grid_by_path("./ground.png").unwrap().name(),
        "tiles/ground"
    );
    assert_eq!(found("../tiles/ground.aseprite"), Some("tiles/ground/0"));
}

#[test]
fn an_image_that_moved_or_changed_its_columns_is_reported() {
    let scratch = with_ground();
    let with_columns = |count| GROUND.replace("margin", &format!("columns=\"{count}\" margin"));
    for (tileset, expected) in [
        (with_columns(3), &[][..]),
        (with_columns(2), &["ground.tsx", "2 columns", "now has 3"]),
        (
            GROUND.replace("ground.png", "old/ground.png"),
            &["ground.tsx", "is missing", "now \"tiles/ground\""],
        ),
    ] {
        scratch.write("art/tiles/ground.tsx", tileset);
        let warnings = scratch.packer().pack().unwrap().warnings().concat();
        assert_eq!(warnings.is_empty(), expected.is_empty(), "{warnings}");
        assert_mentions(warnings, expected);
    }
}
