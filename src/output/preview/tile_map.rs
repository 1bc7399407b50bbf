//! A tile map as the page's script reads it.
//!
//! The runtime works out where each tile goes, so the script knows nothing of orientations or flips.
//! A layer is a list of numbers, two for each tile: which of the map's **stamps** it shows, and
//! which of its **moves** leads there from the last tile. Both repeat, so the list compresses well.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::runtime::{MapLayer, MapObject, MapShape, PlacedTile, RectF, TileMap, Vec2};

/// Places are whole numbers of these, so that equal moves are equal and add up without error.
const UNITS_PER_PIXEL: f32 = 16.0;

/// A frame as a tile shows it.
#[derive(PartialEq, Eq, Hash)]
struct Stamp {
    frame: usize,
    /// The untrimmed sprite's top edge and its left edge, each from its top-left corner.
    edges: [[i32; 2]; 2],
    colour: [u8; 4],
}

/// Distinct values, numbered in the order in which they first came.
struct Numbered<T> {
    numbers: HashMap<T, u32>,
    listed: Vec<Value>,
}

impl<T: Eq + Hash> Numbered<T> {
    fn new() -> Self {
        Self {
            numbers: HashMap::new(),
            listed: Vec::new(),
        }
    }

    fn number(&mut self, value: T, to_json: fn(&T) -> Value) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.listed.push(to_json(value));
            self.listed.len() as u32 - 1
        })
    }
}

pub(super) fn tile_map(map: TileMap<'_>, constant: &str) -> Value {
    let (mut stamps, mut moves) = (Numbered::new(), Numbered::new());
    let size = map.size();
    let view = RectF::new(0.0, 0.0, size.width as f32, size.height as f32);
    let layer = |layer: MapLayer<'_>| {
        let (mut numbers, mut last) = (Vec::new(), [0; 2]);
        for tile in layer.tiles_moved_by(Vec2::default(), view, Duration::ZERO) {
            let (stamp, corner) = stamp_of(&tile);
            let stamp = stamps.number(
                stamp,
                |it| json!({"frame": it.frame, "edges": it.edges, "colour": it.colour}),
            );
            push_number(&mut numbers, stamp);
            push_number(
                &mut numbers,
                moves.number(way(last, corner), |it| json!(it)),
            );
            last = corner;
        }
        json!({
            "name": layer.path(),
            "isVisible": layer.is_visible(),
            "tiles": BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&numbers, 3)),
            "objects": layer.objects().map(object).collect::<Value>(),
        })
    };
    let layers: Value = map.layers().map(layer).collect();
    json!({
        "name": map.name(),
        "constant": constant,
        "size": [size.width, size.height],
        "background": map.background(),
        "unitsPerPixel": UNITS_PER_PIXEL,
        "layers": layers,
        "stamps": stamps.listed,
        "moves": moves.listed,
    })
}

/// The tile's stamp, and where the top-left of that goes.
fn stamp_of(tile: &PlacedTile<'_>) -> (Stamp, [i32; 2]) {
    let place = |x: u32, y: u32| {
        let Vec2 { x, y } = tile.frame.place_point(tile.transform, [x as f32, y as f32]);
        [
            (x * UNITS_PER_PIXEL).round() as i32,
            (y * UNITS_PER_PIXEL).round() as i32,
        ]
    };
    let (corner, size) = (place(0, 0), tile.frame.source_size());
    let stamp = Stamp {
        frame: tile.frame.index(),
        edges: [
            way(corner, place(size.width, 0)),
            way(corner, place(0, size.height)),
        ],
        colour: tile.colour,
    };
    (stamp, corner)
}

fn way(from: [i32; 2], to: [i32; 2]) -> [i32; 2] {
    [to[0].wrapping_sub(from[0]), to[1].wrapping_sub(from[1])]
}

/// Seven bits in each byte, the lowest first. The top bit says that more follow.
fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn object(object: MapObject<'_>) -> Value {
    let point = |Vec2 { x, y }| json!([x, y]);
    let (shape, points) = match object.shape() {
        MapShape::Rect(_) => ("rect", Value::Null),
        MapShape::Ellipse(_) => ("ellipse", Value::Null),
        MapShape::Point(_) => ("point", Value::Null),
        MapShape::Polygon(points) => ("polygon", points.map(point).collect()),
        MapShape::Polyline(points) => ("polyline", points.map(point).collect()),
    };
    let area = object.area();
    json!({
        "name": object.name(),
        "class": object.class(),
        "shape": shape,
        "points": points,
        "rect": [area.x, area.y, area.width, area.height],
        "position": point(object.position()),
        "radians": object.rotation(),
    })
}
