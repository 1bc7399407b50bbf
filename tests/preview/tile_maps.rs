//! The Maps tab.

use std::fs;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use spritebake::{Packed, Packer};
use tempfile::TempDir;

use crate::atlases::{html, pack};
use crate::browser::Browser;

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

/// A pixel of one of four tiles of 4x4. No two are alike.
fn tile_pixel(tile: u32, x: u32, y: u32) -> Rgba<u8> {
    Rgba([60 * x as u8, 60 * y as u8, 50 * tile as u8 + 20, 255])
}

fn layer(name: &str, side: u32, tiles: &[u32]) -> Value {
    json!({"type": "tilelayer", "name": name, "width": side, "height": side, "data": tiles, "opacity": 1, "visible": true})
}

/// Square maps of Tiled, each with its name, its number of cells along a side, and its layers.
fn packed(maps: &[(&str, u32, Vec<Value>)]) -> Packed {
    let folder = TempDir::new().unwrap();
    let tiles = RgbaImage::from_fn(16, 4, |x, y| tile_pixel(x / 4, x % 4, y));
    tiles.save(folder.path().join("tiles.png")).unwrap();
    for (name, side, layers) in maps {
        let tileset = json!({"firstgid": 1, "name": "tiles", "image": "tiles.png", "imagewidth": 16, "imageheight": 4,
            "tilewidth": 4, "tileheight": 4, "columns": 4, "tilecount": 4});
        let map = json!({"type": "map", "orientation": "orthogonal", "width": side, "height": side,
            "tilewidth": 4, "tileheight": 4, "tilesets": [tileset], "layers": layers});
        fs::write(folder.path().join(format!("{name}.tmj")), map.to_string()).unwrap();
    }
    pack(Packer::new(folder.path()).levels(true))
}

/// The colour that the page shows for each of `points` of a map whose side is `side` pixels.
fn colours(browser: &mut Browser, side: u32, points: &[[u32; 2]]) -> Vec<Rgba<u8>> {
    let canvas = browser.canvas("#level");
    let zoom = browser
        .text("#level-zoom")
        .trim_end_matches('%')
        .parse::<f64>()
        .unwrap()
        / 100.0;
    let on_canvas = |at: u32, length: u32| {
        (f64::from(length) / 2.0 + (f64::from(at) + 0.5 - f64::from(side) / 2.0) * zoom) as u32
    };
    let colour =
        |&[x, y]: &[u32; 2]| canvas[(on_canvas(x, canvas.width()), on_canvas(y, canvas.height()))];
    points.iter().map(colour).collect()
}

#[test]
#[ignore = "needs Chromium"]
fn each_map_shows_its_tiles_layers_and_objects() {
    let ground = layer(
        "ground",
        2,
        &[1, 2 | FLIPPED_ACROSS, 3 | FLIPPED_DIAGONALLY, 4],
    );
    let (mut roof, mut hidden) = (
        layer("<roof>", 2, &[0, 0, 0, 1]),
        layer("hidden", 2, &[4; 4]),
    );
    (roof["tintcolor"], hidden["visible"]) = ("#00ff00".into(), false.into());
    let door = json!({"id": 1, "name": "door", "type": "exit", "x": 0, "y": 0, "width": 4, "height": 4, "visible": true});
    let things = json!({"type": "objectgroup", "name": "things", "objects": [door], "opacity": 1, "visible": true});
    let packed = packed(&[
        ("cave", 2, vec![ground, roof, hidden, things]),
        ("yard", 1, vec![layer("grass", 1, &[3])]),
    ]);
    let mut browser = Browser::open(html(&packed), 1.0);
    browser.click("label:has(#maps-tab)");
    browser.wait_for("$('#layers label')");
    assert_eq!(browser.texts("#maps code"), ["CAVE_MAP"]);
    assert_eq!(
        browser.texts("#layers label:has(:checked)"),
        ["ground", "<roof>", "things"]
    );

    let points = Vec::from_iter((0..64).map(|at| [at % 8, at / 8]));
    let expected = |&[x, y]: &[u32; 2]| match (x / 4, y / 4, x % 4, y % 4) {
        (0, 0, x, y) => tile_pixel(0, x, y),
        (1, 0, x, y) => tile_pixel(1, 3 - x, y),
        (0, 1, x, y) => tile_pixel(2, y, x),
        (.., x, y) => Rgba([0, tile_pixel(0, x, y)[1], 0, 255]),
    };
    assert_eq!(
        colours(&mut browser, 8, &points),
        Vec::from_iter(points.iter().map(expected))
    );
    browser.click("#layers :nth-child(2) input");
    assert_eq!(colours(&mut browser, 8, &[[5, 6]]), [tile_pixel(3, 1, 2)]);

    let on_door = browser.place_in("#level", [8, 8], [1.5, 2.5]);
    browser.hover(on_door);
    assert_eq!(browser.text("#level-point"), "1, 2 · door · exit");
    let outlined = browser.canvas("#level");
    browser.press("o");
    assert!(browser.canvas("#level") != outlined);

    browser.choose("#tile-map", "yard");
    browser.wait_for("$('#maps code').textContent === 'YARD_MAP'");
    assert_eq!(colours(&mut browser, 4, &[[3, 0]]), [tile_pixel(2, 3, 0)]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_large_map_adds_little_to_the_page_and_is_drawn_to_its_last_tile() {
    const SIDE: u32 = 150;
    let mut random = fastrand::Rng::with_seed(1);
    let mut tiles = Vec::from_iter((0..SIDE * SIDE).map(|_| random.u32(1..=3)));
    *tiles.last_mut().unwrap() = 4;
    let large = packed(&[("world", SIDE, vec![layer("ground", SIDE, &tiles)])]);
    let small = packed(&[("world", 1, vec![layer("ground", 1, &[1])])]);
    assert!(html(&large).len() - html(&small).len() < tiles.len());

    let mut browser = Browser::open(html(&large), 1.0);
    browser.resize(1280, 1000);
    browser.click("label:has(#maps-tab)");
    let last = "$('#level').getContext('2d').getImageData($('#level').width / 2 + 298, $('#level').height / 2 + 298, 1, 1).data[2]";
    browser.wait_for(&format!("{last} === {}", tile_pixel(3, 0, 0)[2]));
}
