//! The values that a designer gives to maps, layers, objects and tiles.

use ::core::fmt;

use super::geometry::Vec2;
use super::map_object::MapTile;
use super::map_records::{Records, Word};
use super::tile_map::TileMap;

/// The value of a property or a field. One that is null is left out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MapValue<'a> {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// Text, the path of a file, or the name of a value of an enum.
    Text(&'a str),
    /// Red, green, blue and alpha.
    Colour([u8; 4]),
    /// The `id` of an object. In `LDtk` that may be in another level.
    Object(&'a str),
    /// The middle of a cell.
    Point(Vec2),
    /// A tile.
    Tile(MapTile<'a>),
    /// The items of a list, whose names are empty.
    List(MapProperties<'a>),
    /// The members of a class.
    Class(MapProperties<'a>),
}

impl<'a> MapValue<'a> {
    /// The value of a `Bool`.
    #[must_use]
    pub const fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self {
            Some(value)
        } else {
            None
        }
    }

    /// The value of an `Int`.
    #[must_use]
    pub const fn as_int(&self) -> Option<i32> {
        if let Self::Int(value) = *self {
            Some(value)
        } else {
            None
        }
    }

    /// The value of a `Float` or an `Int`.
    #[must_use]
    pub const fn as_float(&self) -> Option<f32> {
        match *self {
            Self::Float(value) => Some(value),
            Self::Int(value) => Some(super::geometry::signed_float(value)),
            _ => None,
        }
    }

    /// The value of a `Text`, or the id of an `Object`.
    #[must_use]
    pub const fn as_str(&self) -> Option<&'a str> {
        if let Self::Text(value) | Self::Object(value) = *self {
            Some(value)
        } else {
            None
        }
    }
}

/// An iterator over names and their values.
#[derive(Clone, PartialEq)]
pub struct MapProperties<'a> {
    map: TileMap<'a>,
    records: Records<'a, 4>,
}

impl<'a> MapProperties<'a> {
    pub(super) fn new(map: TileMap<'a>, place: Word) -> Self {
        Self {
            map,
            records: map.list(place),
        }
    }

    /// The value called `name`.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<MapValue<'a>> {
        self.clone()
            .find(|(own, _)| *own == name)
            .map(|(_, value)| value)
    }
}

impl<'a> Iterator for MapProperties<'a> {
    type Item = (&'a str, MapValue<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let map = self.map;
        self.records.find_map(|[name, kind, first, second]| {
            let value = match kind.number() {
                0 => MapValue::Bool(first.number() != 0),
                1 => MapValue::Int(first.signed()),
                2 => MapValue::Float(first.float()),
                3 => MapValue::Text(map.text(first)),
                4 => MapValue::Colour(first.0),
                5 => MapValue::Object(map.text(first)),
                6 => MapValue::Point(first.with_y(second)),
                7 => MapValue::Tile(MapTile::new(map, first)?),
                8 => MapValue::List(Self::new(map, first)),
                9 => MapValue::Class(Self::new(map, first)),
                _ => return None,
            };
            Some((map.text(name), value))
        })
    }
}

/// It leaves out what lies in a nested list or class, which in a damaged map could hold itself.
impl fmt::Debug for MapProperties<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = f.debug_map();
        for (name, value) in self.clone() {
            match value {
                MapValue::List(_) => entries.entry(&name, &format_args!("List(..)")),
                MapValue::Class(_) => entries.entry(&name, &format_args!("Class(..)")),
                _ => entries.entry(&name, &value),
            };
        }
        entries.finish()
    }
}
