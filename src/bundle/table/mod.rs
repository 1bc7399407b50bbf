//! The table: the atlas without its pixels. Values of one kind are stored together in a column, so
//! that they deflate well.

mod columns;
mod read;
#[cfg(feature = "build")]
mod write;

pub(super) use self::columns::ROTATIONS;
pub(super) use self::read::read;
#[cfg(feature = "build")]
pub(super) use self::write::write;
