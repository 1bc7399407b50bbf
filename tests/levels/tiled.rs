//! What a game learns of a Tiled map.

use std::time::Duration;

use spritebake::{
    Bundle, Grid, MapShape, MapValue, Packed, Packer, Rect, RectF, Rule, Size, TileMap, Vec2,
};

use crate::make::*;
use crate::picture::picture;
use crate::support::*;

const CELLS: &str = "2,2,0,\n2,2147483650,3";

fn bake(map: &str) -> Packed {
    let scratch = with_ground();
    scratch.write("art/island.tmx", map);
    scratch.packer().levels(true).pack().unwrap()
}

fn island(packed: &Packed) -> TileMap<'_> {
    packed.atlas().tile_map("island").unwrap()
}

#[test]
fn every_encoding_and_form_gives_the_same_map() {
    let expected = bake(&tmx("", &layer(r#"name="a""#, CELLS)));
    let xml = |data: &str| {
        tmx(
            "",
            &format!(r#"<layer name="a" width="3" height="2"><data {data}</data></layer>"#),
        )
    };
    let json = |data: &str| {
        format!(
            r#"{{ "width": 3, "height": 2, "tilewidth": 4, "tileheight": 4, "type": "map", "tilesets": [{{ "firstgid": 1, "source": "tiles\/ground.tsx" }}],
            "layers": [{{ "type": "tilelayer", "name": "a", "width": 3, "height": 2, "visible": true, {data} }}] }}"#
        )
    };
    for map in [
        xml(
            r#"><tile gid="2"/><tile gid="2"/><tile/><tile gid="2"/><tile gid="2147483650"/><tile gid="3"/>"#,
        ),
        xml("encoding=\"base64\">\n  AgAAAAIAAAAAAAAAAgAAAAIAAIADAAAA\n"),
        xml(r#"encoding="base64" compression="zlib">eJxjYmBgYGKAACYIbmAG0gADJACM"#),
        xml(r#"encoding="base64" compression="gzip">H4sIAAAAAAACA2NiYGBgYoAAJghuYAbSAD32eb0YAAAA"#),
        xml(r#"encoding="base64" compression="zstd">KLUv/SAYwQAAAgAAAAIAAAAAAAAAAgAAAAIAAIADAAAA"#),
        json(&format!(r#""data": [{CELLS}]"#)),
        json(
            r#""data": "eJxjYmBgYGKAACYIbmAG0gADJACM", "encoding": "base64", "compression": "zlib""#,
        ),
    ] {
        assert!(bake(&map).atlas() == expected.atlas(), "{map}");
    }
}

#[test]
fn cells_give_their_tiles_and_merge_into_solids() {
    let packed = bake(&tmx("", &layer(r#"name="walls""#, CELLS)));
    let walls = island(&packed).layer("walls").unwrap();
    assert_eq!(
        [(2, 0), (3, 0), (-1, 1), (0, 2)].map(|(x, y)| walls.cell(x, y)),
        [None; 4]
    );
    let (cell, tile) = (
        walls.cell(1, 1).unwrap(),
        walls.cell(1, 1).unwrap().tile().unwrap(),
    );
    assert_eq!(
        (
            cell.class(),
            cell.frame().unwrap().name(),
            tile.id(),
            tile.tileset()
        ),
        ("wall", "tiles/ground/1", 1, "Ground")
    );
    assert_eq!(
        (tile.property("hard"), tile.shapes().count()),
        (Some(MapValue::Bool(true)), 3)
    );
    assert_eq!(
        (walls.cell_at(Vec2::new(-0.5, 4.0)), walls.cell_area(2, 1)),
        ((-1, 1), RectF::new(8.0, 4.0, 4.0, 4.0))
    );
    assert_eq!(
        Vec::from_iter(walls.solids()),
        [
            RectF::new(0.0, 0.0, 8.0, 4.0),
            RectF::new(0.0, 4.0, 12.0, 4.0)
        ]
    );
    assert_eq!(
        Vec::from_iter(walls.solids_where(|it| it.class() == "wall")),
        [RectF::new(0.0, 0.0, 8.0, 8.0)]
    );
}

#[test]
fn a_view_gets_the_tiles_that_touch_it_as_they_are_at_the_time() {
    let group = format!(
        r##"<group name="far" opacity="0.5" parallaxx="0.5" tintcolor="#ff8000">{}</group>"##,
        layer(r#"name="a" opacity="0.5""#, CELLS)
    );
    let packed = bake(&tmx(
        "",
        &(group + &layer(r#"name="b" visible="0""#, CELLS)),
    ));
    let (map, view) = (island(&packed), RectF::new(8.0, 3.0, 8.0, 2.0));
    let far = map.layer("far/a").unwrap();
    let shown = |milliseconds| {
        Vec::from_iter(
            far.tiles(view, Duration::from_millis(milliseconds))
                .map(|(frame, _)| frame.name()),
        )
    };
    assert_eq!(
        [0, 150, 400].map(shown),
        [["tiles/ground/2"], ["tiles/ground/5"], ["tiles/ground/2"]]
    );
    assert_eq!(far.parallax_shift(view), Vec2::new(6.0, 0.0));
    let seen = Vec::from_iter(map.tiles(view, Duration::ZERO));
    assert_eq!(
        (seen.len(), seen[0].colour, seen[4].is_animated),
        (5, [255, 128, 0, 64], true)
    );
    assert_eq!(
        seen[0].frame.quad(seen[0].transform).positions[0],
        Vec2::new(6.0, 0.0)
    );
    for odd in [f32::NAN, f32::INFINITY, -1e30] {
        assert!(
            map.tiles(RectF::new(odd, odd, odd, odd), Duration::MAX)
                .count()
                <= 5
        );
    }
}

#[test]
fn in_any_orientation_a_view_misses_no_tile_and_a_point_finds_its_cell() {
    let mut random = fastrand::Rng::with_seed(3);
    for orientation in ["orthogonal", "isometric", "staggered", "hexagonal"] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            let attributes = format!(
                r#"orientation="{orientation}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="2" infinite="1""#
            );
            let chunk = r#"<layer><data encoding="csv"><chunk x="-3" y="-1" width="3" height="2">1,2,4,5,6,1</chunk></data></layer>"#;
            let packed = bake(&tmx(&attributes, chunk));
            let layer = island(&packed).layers().next().unwrap();
            let areas = Vec::from_iter(layer.rows().flat_map(|y| {
                layer
                    .columns()
                    .map(move |x| ((x, y), layer.cell_area(x, y)))
            }));
            for &(cell, area) in &areas {
                assert_eq!(
                    layer.cell_at(Vec2::new(area.x + 2.4, area.y + 1.3)),
                    cell,
                    "{attributes}"
                );
            }
            for _ in 0..50 {
                let view = RectF::new(
                    random.f32() * 16.0 - 3.0,
                    random.f32() * 14.0 - 3.0,
                    3.0,
                    2.0,
                );
                let touches = |it: &RectF| {
                    it.x < view.x + 3.0
                        && it.x + 4.0 > view.x
                        && it.y < view.y + 2.0
                        && it.y + 4.0 > view.y
                };
                assert_eq!(
                    layer.tiles(view, Duration::ZERO).count(),
                    areas.iter().filter(|it| touches(&it.1)).count(),
                    "{attributes}"
                );
            }
        }
    }
}

#[test]
fn objects_have_shapes_and_typed_properties_with_those_of_their_templates() {
    let scratch = with_ground();
    scratch.write("art/kinds/crate.tx", r#"<template><tileset firstgid="1" source="../tiles/ground.tsx"/>
        <object name="crate" gid="2" width="8" height="6"><properties><property name="gold" type="int" value="1"/>
        <property name="note" value="old"/></properties></object></template>"#);
    scratch.write("art/island.tmx", tmx("", r##"<objectgroup name="things" offsetx="1">
        <object id="4" template="kinds/crate.tx" x="2" y="7"><properties><property name="gold" type="int" value="-5"/>
          <property name="key" type="object" value="9"/><property name="glow" type="color" value="#80102030"/>
          <property name="body" type="class"><properties><property name="mass" type="float" value="0.5"/></properties></property>
          <property name="tale">one
two</property></properties></object>
        <object id="9" class="path" x="1" y="1" rotation="90"><polyline points="0,0 2,-1"/></object>
        <object id="10" x="1" y="2" width="3" height="4"><text>Hello</text></object></objectgroup>"##));
    let packed = scratch.packer().levels(true).pack().unwrap();
    assert_mentions(
        packed.warnings().concat(),
        &["island.tmx: is baked without the text \"Hello\""],
    );
    let map = island(&packed);
    let chest = map.objects().next().unwrap();
    assert_eq!(
        (chest.name(), chest.class(), chest.frame().unwrap().name()),
        ("crate", "wall", "tiles/ground/1")
    );
    assert_eq!(
        (chest.shape(), map.size()),
        (
            MapShape::Rect(RectF::new(3.0, 1.0, 8.0, 6.0)),
            Size::new(13, 8)
        )
    );
    let expected = [
        MapValue::Bool(true),
        MapValue::Text("old"),
        MapValue::Int(-5),
        MapValue::Colour([16, 32, 48, 128]),
        MapValue::Text("one\ntwo"),
    ];
    assert_eq!(
        ["hard", "note", "gold", "glow", "tale"].map(|name| chest.property(name).unwrap()),
        expected
    );
    let Some(MapValue::Class(body)) = chest.property("body") else {
        panic!()
    };
    assert_eq!(body.get("mass").unwrap().as_float(), Some(0.5));
    let path = map
        .object(chest.property("key").unwrap().as_str().unwrap())
        .unwrap();
    let MapShape::Polyline(points) = path.shape() else {
        panic!()
    };
    assert_eq!(
        Vec::from_iter(points),
        [Vec2::new(2.0, 1.0), Vec2::new(4.0, 0.0)]
    );
    assert_eq!(
        (path.class(), path.rotation()),
        ("path", std::f32::consts::FRAC_PI_2)
    );
}

#[test]
fn a_map_looks_the_same_however_its_sprites_are_cut_and_packed() {
    let scratch = with_ground();
    let image = r#"<imagelayer name="sky" repeatx="1" offsetx="-9" offsety="-6"><image source="tiles/ground.png"/></imagelayer>"#;
    scratch.write(
        "art/island.tmx",
        tmx("", &(image.to_owned() + &layer("", CELLS))),
    );
    let packer = scratch.packer().levels(true);
    let plain = packer.pack().unwrap();
    let expected = picture(island(&plain), plain.pages());
    assert_eq!(
        (pixel(&expected, 20, 0), pixel(&expected, 13, 10)),
        ([0, 0, 1, 255], [10, 2, 1, 255])
    );
    scratch.write("art.bin", plain.file("art.bin").unwrap());
    for other in [
        packer
            .clone()
            .trim(true)
            .rotate(true)
            .dice(true)
            .dice_price(1)
            .max_size(24, 16)
            .scales([1.0, 0.5]),
        packer.clone().rule(Rule::new("ground.png").sheet(false)),
        packer.clone().rule(
            Rule::new("ground.png")
                .grid(Grid::count(2, 1))
                .name("renamed"),
        ),
        packer
            .clone()
            .rule(Rule::new("ground.png").regions([("corner", Rect::new(0, 0, 3, 3))])),
        Packer::empty()
            .name("art")
            .sprite("a", unique(2, 2, 9))
            .repack_sheet(scratch.path("art.bin")),
        Packer::from_sheet(scratch.path("art.bin")),
    ] {
        let packed = other.pack().unwrap();
        let bundle = Bundle::decode(packed.file("art.bin").unwrap()).unwrap();
        let map = bundle.atlas().tile_maps()[0];
        assert!(
            map == island(&packed) && picture(map, bundle.pages()) == expected,
            "{other:?}"
        );
        let tile = map
            .layers()
            .last()
            .unwrap()
            .cell(2, 1)
            .unwrap()
            .tile()
            .unwrap();
        assert_eq!(tile.animation().unwrap().frames()[0], tile.frame().unwrap());
    }
}

#[test]
fn a_saved_map_takes_the_place_of_its_constant() {
    let built = Box::leak(Box::new(bake(&tmx("", &layer("", CELLS)))));
    let saved = bake(&tmx("", &layer("", "6,0,0,0,0,0")));
    let mut live = spritebake::LiveAtlas::new(built.atlas());
    live.replace(Bundle::decode_atlas(saved.file("art.bin").unwrap()).unwrap());
    let layer = live
        .tile_map(island(built))
        .unwrap()
        .layers()
        .next()
        .unwrap();
    assert_eq!(
        layer.cell(0, 0).unwrap().frame().unwrap().name(),
        "tiles/ground/5"
    );
}

#[test]
fn an_export_beside_its_map_is_reported_only_if_it_differs() {
    let scratch = with_ground();
    scratch.write("art/island.tmx", tmx("", &layer("", "1,2,3,4,5,6")));
    for (last, is_reported) in [("6.0", false), ("1", true)] {
        let export = format!(
            r#"// Exported.
            {{ "width": 3, "height": 2, "tilewidth": 4, "tileheight": 4, "type": "Map",
              "tilesets": [{{ "firstgid": 1, "source": "tiles/ground.tsx" }}],
              "layers": [{{ "width": 3, "height": 2, "data": [1, 2, 3, 4, "5", {last}] }}] }}"#
        );
        scratch.write("art/island.json", export);
        let packed = scratch.packer().levels(true).pack().unwrap();
        assert_eq!(packed.atlas().tile_maps().len(), 1);
        let warnings = packed.warnings().concat();
        assert_eq!(warnings.contains("differs from island.tmx"), is_reported);
        assert_eq!(warnings.is_empty(), !is_reported, "{warnings}");
    }
}
