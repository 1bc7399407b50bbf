//! What a game learns of an LDtk project.

use spritebake::{MapValue, Rect, RectF, Vec2};

use crate::make::*;
use crate::picture::picture;
use crate::support::*;

const FIRST: &str = r##"{ "identifier": "Level_0", "iid": "abc", "pxWid": 8, "pxHei": 8, "__bgColor": "#102030",
  "fieldInstances": [{ "__identifier": "dark", "__type": "Bool", "__value": true }],
  "layerInstances": [
    { "__identifier": "Things", "__gridSize": 4, "__cWid": 2, "__cHei": 2, "__pxTotalOffsetX": 1, "entityInstances": [
      { "__identifier": "Door", "iid": "d", "px": [4, 8], "__pivot": [0.5, 1], "width": 4, "height": 8,
        "__tile": { "tilesetUid": 1, "x": 4, "y": 0, "w": 4, "h": 8 }, "fieldInstances": [
          { "__identifier": "none", "__type": "Int", "__value": null },
          { "__identifier": "key", "__type": "LocalEnum.Key", "__value": "Gold" },
          { "__identifier": "icon", "__type": "Tile", "__value": { "tilesetUid": 2, "x": 0, "y": 0, "w": 16, "h": 16 } },
          { "__identifier": "way", "__type": "Array<Point>", "__value": [{ "cx": 1, "cy": 0 }] } ] } ] },
    { "__identifier": "Walls", "layerDefUid": 7, "__gridSize": 4, "__cWid": 2, "__cHei": 2, "__tilesetDefUid": 1, "intGridCsv": [1, 0, 1, 2],
      "autoLayerTiles": [{ "px": [0, 0], "src": [0, 4], "f": 1 }, { "px": [2, 4], "src": [0, 0] }, { "px": [4, 4], "src": [4, 0] },
                         { "px": [4, 0], "src": [4, 4], "a": 0.2 }] } ] }"##;

#[test]
fn levels_have_their_layers_entities_and_places() {
    let (scratch, sheet) = (Scratch::new(), unique(10, 8, 0));
    scratch.draw("art/tiles.png", &sheet);
    scratch.write(
        "art/world.ldtk",
        ldtk(&format!(
            r#"{FIRST}, {{ "identifier": "Cave", "externalRelPath": "world/Cave.ldtkl" }}"#
        )),
    );
    scratch.write("art/world/backups/world.ldtk", "{");
    scratch.write("art/world/Cave.ldtkl", r#"{ "pxWid": 12, "pxHei": 8, "bgRelPath": "tiles.png", "bgPos": "Repeat", "bgPivotX": 1 }"#);
    let packed = scratch.packer().levels(true).pack().unwrap();
    assert_mentions(
        packed.warnings().concat(),
        &["world.ldtk: is baked without LDtk's built-in icons"],
    );
    assert_mentions(
        String::from_utf8_lossy(packed.file("art.rs").unwrap()),
        &["pub const LEVEL_0_MAP: TileMap"],
    );
    let &[cave, map] = packed.atlas().tile_maps() else {
        panic!()
    };
    assert_eq!(
        (cave.name(), cave.world_position()),
        ("world/Cave", Vec2::new(8.0, 0.0))
    );
    assert!(picture(cave, packed.pages()) == drawn(12, 8, |x, y| pixel(&sheet, (x + 8) % 10, y)));
    assert_eq!(
        (map.id(), map.background(), map.property("dark")),
        ("abc", Some([16, 32, 48, 255]), Some(MapValue::Bool(true)))
    );

    let walls = map.layers().next().unwrap();
    let cell = |x, y| walls.cell(x, y).map(|it| (it.value(), it.class()));
    assert_eq!(
        [cell(0, 0), cell(1, 0), cell(1, 1)],
        [Some((1, "wall")), None, Some((2, "water"))]
    );
    assert_eq!(
        Vec::from_iter(walls.solids_where(|it| it.value() == 1)),
        [RectF::new(0.0, 0.0, 4.0, 8.0)]
    );
    let tile = walls.cell(0, 0).unwrap().tile().unwrap();
    assert_eq!(
        (tile.id(), tile.class(), tile.property("data")),
        (3, "Stone", Some(MapValue::Text("cold")))
    );
    let shown = picture(map, packed.pages());
    let expected = [
        [3, 4, 0, 255],
        [1, 0, 0, 255],
        [4, 0, 0, 255],
        [4, 4, 0, 51],
    ];
    assert_eq!(
        [(0, 0), (3, 4), (4, 4), (4, 0)].map(|(x, y)| pixel(&shown, x, y)),
        expected
    );

    let door = map.object("d").unwrap();
    assert_eq!(
        (door.class(), door.area()),
        ("Door", RectF::new(3.0, 0.0, 4.0, 8.0))
    );
    assert_shows(
        packed.pages(),
        &door.frame().unwrap(),
        &part_of(&sheet, Rect::new(4, 0, 4, 8)),
    );
    assert_eq!(
        Vec::from_iter(door.properties().map(|(name, _)| name)),
        ["key", "way"]
    );
    let Some(MapValue::List(way)) = door.property("way") else {
        panic!()
    };
    assert_eq!(
        Vec::from_iter(way),
        [("", MapValue::Point(Vec2::new(7.0, 2.0)))]
    );
}
