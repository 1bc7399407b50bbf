//! The parts of a map. Their fields mean what the runtime's methods of the same names do.

use crate::runtime::map_lattice::{GridPoint, Lattice};
use crate::runtime::{RectF, Size, Vec2};

/// A tile that has been written: 1 more than its index among the map's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::input::level) struct TileId(pub(super) u32);

#[derive(Default)]
pub(in crate::input::level) struct Header {
    pub size: Size,
    /// Only its orientation and its shifts count.
    pub lattice: Lattice,
    pub draws_leftward: bool,
    pub draws_upward: bool,
    pub background: Option<[u8; 4]>,
    pub id: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub parallax_origin: Vec2,
    pub world_position: Vec2,
    pub world_depth: i32,
}

#[derive(Clone)]
pub(in crate::input::level) struct Layer {
    pub name: String,
    pub path: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub is_visible: bool,
    pub tint: [u8; 4],
    pub opacity: f32,
    pub parallax: Vec2,
    /// The distance at which it repeats along each axis, or 0.
    pub repeat: Vec2,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            name: String::new(),
            path: String::new(),
            class: String::new(),
            properties: Vec::new(),
            is_visible: true,
            tint: [255; 4],
            opacity: 1.0,
            parallax: Vec2::new(1.0, 1.0),
            repeat: Vec2::default(),
        }
    }
}

pub(in crate::input::level) struct CellGrid {
    pub lattice: Lattice,
    pub first: GridPoint,
    pub size: Size,
    /// For each cell, what [`MapWriter::look`](super::MapWriter::look) gave, or 0. It may be empty.
    pub looks: Vec<u32>,
    /// For each cell of an integer layer. It is empty for any other.
    pub values: Vec<u32>,
    pub value_names: Vec<(u32, String)>,
}

/// How a tile is shown.
#[derive(Clone, Copy)]
pub(in crate::input::level) struct Look {
    pub tile: TileId,
    /// What it fills before it is turned about the middle of that.
    pub area: RectF,
    pub radians: f32,
    pub flips_x: bool,
    pub flips_y: bool,
    pub flips_diagonally: bool,
    pub opacity: f32,
}

impl Look {
    pub(in crate::input::level) fn new(tile: TileId, area: RectF) -> Self {
        Self {
            tile,
            area,
            radians: 0.0,
            flips_x: false,
            flips_y: false,
            flips_diagonally: false,
            opacity: 1.0,
        }
    }

    pub(super) fn centre(&self) -> Vec2 {
        Vec2::new(
            self.area.x + self.area.width / 2.0,
            self.area.y + self.area.height / 2.0,
        )
    }

    /// Half the size of the box round it.
    pub(super) fn reach(&self) -> Vec2 {
        let (sin, cos) = (self.radians.sin().abs(), self.radians.cos().abs());
        let (width, height) = (self.area.width.abs(), self.area.height.abs());
        // The last bits of a sine differ between systems, so the size is rounded up.
        let half = |length: f32| (length - 0.01).ceil() / 2.0;
        Vec2::new(
            half(width * cos + height * sin),
            half(width * sin + height * cos),
        )
    }
}

#[derive(Default)]
pub(in crate::input::level) struct TileRecord {
    /// An index into the catalogue's pictures.
    pub picture: usize,
    /// An index into the catalogue's animations.
    pub animation: Option<usize>,
    pub id: u32,
    pub tileset: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub shapes: Vec<Object>,
}

#[derive(Default)]
pub(in crate::input::level) struct Object {
    pub id: String,
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub tile: Option<TileId>,
    pub shape: ShapeKind,
    pub is_hidden: bool,
    pub points: Vec<Vec2>,
    pub position: Vec2,
    pub radians: f32,
    pub area: RectF,
}

/// The numbers are those in the bytes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::input::level) enum ShapeKind {
    #[default]
    Rect = 0,
    Ellipse = 1,
    Point = 2,
    Polygon = 3,
    Polyline = 4,
}

#[derive(Clone)]
pub(in crate::input::level) struct Property {
    pub name: String,
    pub value: Value,
}

#[derive(Clone)]
pub(in crate::input::level) enum Value {
    Bool(bool),
    Int(i32),
    Float(f32),
    Text(String),
    Colour([u8; 4]),
    Object(String),
    Point(Vec2),
    Tile(TileId),
    List(Vec<Property>),
    Class(Vec<Property>),
}

/// About how much memory `properties` take.
pub(in crate::input::level) fn bytes_in(properties: &[Property]) -> usize {
    let held = |property: &Property| match &property.value {
        Value::Text(text) | Value::Object(text) => text.len(),
        Value::List(inner) | Value::Class(inner) => bytes_in(inner),
        _ => 0,
    };
    let each = properties.iter().map(|it| it.name.len() + held(it));
    size_of_val(properties) + each.sum::<usize>()
}
