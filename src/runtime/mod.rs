//! The types a game uses as it runs: `no_std`, with no dependency and no need of an allocator.
//!
//! These files are copied into generated modules, which compile on edition 2018
//! under the user's lints. So they hold no `cfg`, `crate::` path, let chain or
//! doctest, import `TryFrom`, call no `.into_iter()` on an array, and write
//! `::core::` in case a sprite folder is called `core`. They
//! also hold nothing that can panic in a release build (indexing, integer division
//! by a variable), since a panic site puts the path of `OUT_DIR` into the game.

mod animation;
mod atlas;
mod atlas_id;
mod attributes;
mod baked;
mod engines;
mod facing;
mod font;
mod frame;
mod frame_or_animation;
mod geometry;
mod grid;
mod hit;
mod id;
mod lineup;
mod lookup;
mod map_cells;
pub(crate) mod map_lattice;
mod map_layer;
mod map_level;
pub(crate) mod map_object;
mod map_properties;
pub(crate) mod map_records;
mod map_tiles;
pub(crate) mod marks;
mod nine_slice;
mod order;
mod packed;
mod page_set;
mod parts;
pub(crate) mod pen;
mod play_events;
mod playhead;
mod quad;
mod raw;
mod shape;
// This list is not copied, so a generated module always has the storage that needs no allocator.
#[cfg_attr(feature = "bundle", path = "boxed_storage.rs")]
mod storage;
mod text;
mod tile_map;
mod tiling;
pub(crate) mod timeline;
mod transform;
pub(crate) mod words;

pub use self::animation::{Animation, AnimationCue, Direction, Repeat};
pub use self::atlas::{AlphaMode, Atlas, Page};
pub use self::atlas_id::AtlasId;
pub use self::attributes::{Pivot, Rotation};
pub use self::baked::BakedAtlas;
pub use self::engines::{BevyParams, GgezParams, MacroquadParams, SpriteBatchParams};
pub use self::facing::{Facing, Facings};
pub use self::font::{BitmapFont, BitmapGlyph, KerningPair};
pub use self::frame::Frame;
pub use self::frame_or_animation::FrameOrAnimation;
pub use self::geometry::{Insets, Point, Rect, RectF, Size, Vec2};
pub use self::grid::FrameGrid;
pub use self::hit::PlacedBox;
pub use self::id::UnknownSpriteName;
pub use self::map_cells::MapCell;
pub use self::map_lattice::MapOrientation;
pub use self::map_layer::MapLayer;
pub use self::map_object::{MapObject, MapPoints, MapShape, MapTile};
pub use self::map_properties::{MapProperties, MapValue};
pub use self::map_tiles::PlacedTile;
pub use self::marks::{FrameMarks, NamedBox, NamedPoint};
pub use self::nine_slice::{NineSlice, Patch};
pub use self::order::natural_order;
pub use self::packed::packed_frame;
pub use self::page_set::PageSet;
pub use self::play_events::{PlayEvent, PlayEvents};
pub use self::playhead::Playhead;
pub use self::quad::{FrameMesh, FrameVertex, Quad};
pub use self::raw::{RawFormat, RawPage};
pub use self::shape::{FrameMask, FrameOutline, FramePiece, FrameShape};
pub use self::text::{BitmapText, LineAlign, TextAnchor};
pub use self::tile_map::TileMap;
pub use self::transform::{Flip, Transform};
