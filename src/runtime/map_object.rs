//! The objects of a map, and its tiles as their tilesets describe them.

use super::animation::Animation;
use super::frame::Frame;
use super::geometry::{RectF, Vec2};
use super::map_properties::{MapProperties, MapValue};
use super::map_records::{Records, Word};
use super::tile_map::TileMap;

pub(crate) const TILE_WORDS: usize = 9;

/// An object of Tiled, or an entity of `LDtk`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapObject<'a> {
    map: TileMap<'a>,
    id: Word,
    name: Word,
    class: Word,
    properties: Word,
    tile: Word,
    /// The kind of its shape, and whether it is visible.
    flags: [u8; 4],
    points: Word,
    position: Vec2,
    radians: f32,
    area: RectF,
}

/// The outline of an object, before it is turned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MapShape<'a> {
    /// A rectangle. Tiles, entities and text have one too.
    Rect(RectF),
    /// The ellipse that fills this rectangle.
    Ellipse(RectF),
    /// A point.
    Point(Vec2),
    /// A closed figure.
    Polygon(MapPoints<'a>),
    /// An open line.
    Polyline(MapPoints<'a>),
}

/// An iterator over the corners of a [`MapShape`].
#[derive(Clone, Debug, PartialEq)]
pub struct MapPoints<'a>(Records<'a, 2>);

impl Iterator for MapPoints<'_> {
    type Item = Vec2;

    fn next(&mut self) -> Option<Vec2> {
        self.0.next().map(|[x, y]| x.with_y(y))
    }
}

impl<'a> MapObject<'a> {
    pub(super) fn list(map: TileMap<'a>, place: Word) -> impl Iterator<Item = Self> {
        map.list::<14>(place).map(move |record| {
            let [id, name, class, properties, tile, flags, points, rest @ ..] = record;
            let [x, y, radians, left, top, width, height] = rest;
            Self {
                map,
                id,
                name,
                class,
                properties,
                tile,
                flags: flags.0,
                points,
                position: x.with_y(y),
                radians: radians.float(),
                area: RectF::new(left.float(), top.float(), width.float(), height.float()),
            }
        })
    }

    /// Tiled's number for it, or its `iid` in `LDtk`.
    #[must_use]
    pub fn id(&self) -> &'a str {
        self.map.text(self.id)
    }

    /// Its name in Tiled. For `LDtk` it is its class.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.map.text(self.name)
    }

    /// Its class, or else that of its tile. For `LDtk` it is the kind of entity.
    #[must_use]
    pub fn class(&self) -> &'a str {
        self.map.text(self.class)
    }

    /// Its custom properties with those of its template and its tile, or its fields.
    #[must_use]
    pub fn properties(&self) -> MapProperties<'a> {
        MapProperties::new(self.map, self.properties)
    }

    /// The value of one of its [`properties`](Self::properties).
    #[must_use]
    pub fn property(&self, name: &str) -> Option<MapValue<'a>> {
        self.properties().get(name)
    }

    /// The point that the editor places it by, and turns it about.
    #[must_use]
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// How far it is turned clockwise about its position, in radians.
    #[must_use]
    pub const fn rotation(&self) -> f32 {
        self.radians
    }

    /// The box round its shape, before it is turned.
    #[must_use]
    pub const fn area(&self) -> RectF {
        self.area
    }

    /// Its shape, before it is turned.
    #[must_use]
    pub fn shape(&self) -> MapShape<'a> {
        match self.flags {
            [1, ..] => MapShape::Ellipse(self.area),
            [2, ..] => MapShape::Point(self.position),
            [3, ..] => MapShape::Polygon(MapPoints(self.map.list(self.points))),
            [4, ..] => MapShape::Polyline(MapPoints(self.map.list(self.points))),
            _ => MapShape::Rect(self.area),
        }
    }

    /// Whether it is shown in the editor, if its layer is.
    #[must_use]
    pub const fn is_visible(&self) -> bool {
        self.flags[1] != 0
    }

    /// The tile that stands for it.
    #[must_use]
    pub fn tile(&self) -> Option<MapTile<'a>> {
        MapTile::new(self.map, self.tile)
    }

    /// The frame of its tile.
    #[must_use]
    pub fn frame(&self) -> Option<Frame<'a>> {
        self.tile()?.frame()
    }
}

/// A tile of a tileset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapTile<'a> {
    map: TileMap<'a>,
    frame: Word,
    animation: Word,
    id: u32,
    tileset: Word,
    class: Word,
    properties: Word,
    shapes: Word,
}

impl<'a> MapTile<'a> {
    /// `number` is 1 more than its index among the map's tiles.
    pub(super) fn new(map: TileMap<'a>, number: Word) -> Option<Self> {
        let record = map
            .list::<TILE_WORDS>(map.header().tiles)
            .get(number.index().checked_sub(1)?)?;
        let [frame, animation, id, tileset, class, properties, shapes, ..] = record;
        Some(Self {
            map,
            frame,
            animation,
            id: id.number(),
            tileset,
            class,
            properties,
            shapes,
        })
    }

    /// Its picture, unless a rule has left that out.
    #[must_use]
    pub fn frame(&self) -> Option<Frame<'a>> {
        self.map
            .frames
            .get(self.frame.index().checked_sub(1)?)
            .copied()
    }

    /// Its animation, if it has one.
    #[must_use]
    pub fn animation(&self) -> Option<Animation<'a>> {
        self.map
            .animations
            .get(self.animation.index().checked_sub(1)?)
            .copied()
    }

    /// Its number in its tileset.
    #[must_use]
    pub const fn id(&self) -> u32 {
        self.id
    }

    /// The name of its tileset in the editor.
    #[must_use]
    pub fn tileset(&self) -> &'a str {
        self.map.text(self.tileset)
    }

    /// Its class in Tiled, or its first tag in `LDtk`.
    #[must_use]
    pub fn class(&self) -> &'a str {
        self.map.text(self.class)
    }

    /// Its custom properties. For `LDtk` they are `tags` and `data`.
    #[must_use]
    pub fn properties(&self) -> MapProperties<'a> {
        MapProperties::new(self.map, self.properties)
    }

    /// The value of one of its [`properties`](Self::properties).
    #[must_use]
    pub fn property(&self, name: &str) -> Option<MapValue<'a>> {
        self.properties().get(name)
    }

    /// Its collision shapes, measured from its top-left.
    pub fn shapes(self) -> impl Iterator<Item = MapObject<'a>> {
        MapObject::list(self.map, self.shapes)
    }
}
