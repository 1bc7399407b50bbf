//! One layer of a map.

use ::core::time::Duration;

use super::frame::Frame;
use super::geometry::{RectF, Vec2};
use super::map_object::MapObject;
use super::map_properties::{MapProperties, MapValue};
use super::map_records::Word;
use super::tile_map::TileMap;
use super::transform::Transform;

/// A layer of tiles, of integers or of objects, or an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapLayer<'a> {
    pub(super) map: TileMap<'a>,
    name: Word,
    path: Word,
    class: Word,
    properties: Word,
    is_visible: bool,
    tint: [u8; 4],
    opacity: f32,
    parallax: Vec2,
    /// The distance at which its placed tiles repeat along each axis, or 0.
    pub(super) repeat: Vec2,
    objects: Word,
    /// The tiles that lie in no cell.
    pub(super) placed: Word,
    /// The record of its cells, or 0.
    pub(super) cells: Word,
}

impl<'a> MapLayer<'a> {
    pub(super) fn new(map: TileMap<'a>, record: [Word; 14]) -> Self {
        let [
            name,
            path,
            class,
            properties,
            is_visible,
            tint,
            opacity,
            rest @ ..,
        ] = record;
        let [
            parallax_x,
            parallax_y,
            repeat_x,
            repeat_y,
            objects,
            placed,
            cells,
        ] = rest;
        Self {
            map,
            name,
            path,
            class,
            properties,
            is_visible: is_visible.number() != 0,
            tint: tint.0,
            opacity: opacity.float(),
            parallax: parallax_x.with_y(parallax_y),
            repeat: repeat_x.with_y(repeat_y),
            objects,
            placed,
            cells,
        }
    }

    /// Its name in the editor.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.map.text(self.name)
    }

    /// Its name after those of its groups, such as `house/roof`.
    #[must_use]
    pub fn path(&self) -> &'a str {
        self.map.text(self.path)
    }

    /// Its class in Tiled.
    #[must_use]
    pub fn class(&self) -> &'a str {
        self.map.text(self.class)
    }

    /// Its custom properties, and those of its groups.
    #[must_use]
    pub fn properties(&self) -> MapProperties<'a> {
        MapProperties::new(self.map, self.properties)
    }

    /// The value of one of its [`properties`](Self::properties).
    #[must_use]
    pub fn property(&self, name: &str) -> Option<MapValue<'a>> {
        self.properties().get(name)
    }

    /// Whether it and all its groups are shown in the editor.
    #[must_use]
    pub const fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// From 0 to 1, with that of its groups.
    #[must_use]
    pub const fn opacity(&self) -> f32 {
        self.opacity
    }

    /// The RGBA colour that its tiles are multiplied by, with that of its groups.
    #[must_use]
    pub const fn tint(&self) -> [u8; 4] {
        self.tint
    }

    /// How fast it scrolls along each axis: 1 with the map, and 0 not at all.
    #[must_use]
    pub const fn parallax(&self) -> Vec2 {
        self.parallax
    }

    /// How far its parallax moves it when a camera sees `view`.
    #[must_use]
    pub fn parallax_shift(&self, view: RectF) -> Vec2 {
        let origin = self.map.header().parallax_origin;
        let shift = |factor: f32, distance: f32| match 1.0 - factor {
            // An endless view has no middle.
            0.0 => 0.0,
            lag => lag * distance,
        };
        Vec2::new(
            shift(self.parallax.x, view.x + view.width / 2.0 - origin.x),
            shift(self.parallax.y, view.y + view.height / 2.0 - origin.y),
        )
    }

    /// Its objects, or entities, in the editor's order.
    pub fn objects(self) -> impl Iterator<Item = MapObject<'a>> {
        MapObject::list(self.map, self.objects)
    }

    /// The tiles that touch `view` at `time`, in drawing order, whether or not the layer is visible.
    /// They lack parallax, tint and opacity, which [`tiles_moved_by`](Self::tiles_moved_by) gives.
    pub fn tiles(
        self,
        view: RectF,
        time: Duration,
    ) -> impl Iterator<Item = (Frame<'a>, Transform)> {
        let tiles = self.tiles_moved_by(Vec2::default(), view, time);
        tiles.map(|tile| (tile.frame, tile.transform))
    }
}
