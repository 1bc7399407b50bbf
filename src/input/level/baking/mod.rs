//! Writes a map as the bytes that the runtime reads, whichever editor it is from.

mod budget;
mod model;
mod shown;
mod writer;

pub(super) use budget::MOST_BYTES;
pub(super) use model::{
    CellGrid, Header, Layer, Look, Object, Property, ShapeKind, TileId, TileRecord, Value, bytes_in,
};
pub(super) use shown::lack_of;
pub(super) use writer::MapWriter;
