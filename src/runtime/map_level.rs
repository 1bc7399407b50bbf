//! What a whole map has.

use ::core::time::Duration;

use super::geometry::{RectF, Size, Vec2};
use super::map_lattice::MapOrientation;
use super::map_layer::MapLayer;
use super::map_object::MapObject;
use super::map_properties::{MapProperties, MapValue};
use super::map_records::Word;
use super::map_tiles::PlacedTile;
use super::tile_map::TileMap;

/// The record at the start of a map.
pub(super) struct Header {
    pub tiles: Word,
    pub looks: Word,
    pub parallax_origin: Vec2,
    /// Its bytes are the orientation, the shift, and the order of drawing across and down.
    pub arrangement: [u8; 4],
    layers: Word,
    size: Size,
    background: [u8; 4],
    id: Word,
    class: Word,
    properties: Word,
    world_position: Vec2,
    world_depth: i32,
}

impl Header {
    pub(super) const fn orientation(&self) -> MapOrientation {
        match self.arrangement {
            [1, ..] => MapOrientation::Isometric,
            [2, ..] => MapOrientation::Staggered,
            [3, ..] => MapOrientation::Hexagonal,
            _ => MapOrientation::Orthogonal,
        }
    }
}

impl<'a> TileMap<'a> {
    pub(super) fn header(&self) -> Header {
        let [
            tiles,
            looks,
            layers,
            width,
            height,
            arrangement,
            background,
            id,
            class,
            properties,
        ] = self.record(1);
        let [origin_x, origin_y, world_x, world_y, world_depth] = self.record(11);
        Header {
            tiles,
            looks,
            parallax_origin: origin_x.with_y(origin_y),
            arrangement: arrangement.0,
            layers,
            size: Size::new(width.number(), height.number()),
            background: background.0,
            id,
            class,
            properties,
            world_position: world_x.with_y(world_y),
            world_depth: world_depth.signed(),
        }
    }

    /// The size of the picture that the editor would export.
    #[must_use]
    pub fn size(&self) -> Size {
        self.header().size
    }

    /// How its cells are arranged.
    #[must_use]
    pub fn orientation(&self) -> MapOrientation {
        self.header().orientation()
    }

    /// The RGBA colour that the editor shows behind it, if it has one.
    #[must_use]
    pub fn background(&self) -> Option<[u8; 4]> {
        Some(self.header().background).filter(|&[.., alpha]| alpha > 0)
    }

    /// The `iid` of an `LDtk` level. It is empty for Tiled.
    #[must_use]
    pub fn id(&self) -> &'a str {
        self.text(self.header().id)
    }

    /// Its class in Tiled.
    #[must_use]
    pub fn class(&self) -> &'a str {
        self.text(self.header().class)
    }

    /// Its custom properties, or its fields.
    #[must_use]
    pub fn properties(&self) -> MapProperties<'a> {
        MapProperties::new(*self, self.header().properties)
    }

    /// The value of one of its [`properties`](Self::properties).
    #[must_use]
    pub fn property(&self, name: &str) -> Option<MapValue<'a>> {
        self.properties().get(name)
    }

    /// Where its top-left lies in its `LDtk` world.
    #[must_use]
    pub fn world_position(&self) -> Vec2 {
        self.header().world_position
    }

    /// The floor of its `LDtk` world that it is on.
    #[must_use]
    pub fn world_depth(&self) -> i32 {
        self.header().world_depth
    }

    /// Its layers from back to front, hidden ones too. A group's layers take its place.
    pub fn layers(self) -> impl Iterator<Item = MapLayer<'a>> {
        self.list(self.header().layers)
            .map(move |record| MapLayer::new(self, record))
    }

    /// The first layer called `name`. One in a group also goes by `group/name`.
    #[must_use]
    pub fn layer(&self, name: &str) -> Option<MapLayer<'a>> {
        self.layers()
            .find(|layer| layer.name() == name || layer.path() == name)
    }

    /// The objects, or entities, of all its layers.
    pub fn objects(self) -> impl Iterator<Item = MapObject<'a>> {
        self.layers().flat_map(MapLayer::objects)
    }

    /// The object with this [`id`](MapObject::id), such as a property refers to.
    #[must_use]
    pub fn object(&self, id: &str) -> Option<MapObject<'a>> {
        self.objects().find(|object| object.id() == id)
    }

    /// All that a camera sees in `view` at `time`, in drawing order: the tiles of each visible
    /// layer, moved by its parallax.
    pub fn tiles(self, view: RectF, time: Duration) -> impl Iterator<Item = PlacedTile<'a>> {
        let visible = self.layers().filter(MapLayer::is_visible);
        visible.flat_map(move |layer| layer.tiles_moved_by(layer.parallax_shift(view), view, time))
    }
}
