//! The files of the level editors Tiled and LDtk.
//!
//! Their tilesets say how images are cut, in any build. Their maps are baked with the feature `levels`.

#[cfg(feature = "levels")]
mod baking;
mod catalogue;
mod cutting;
mod ldtk;
mod level_format;
mod picture;
mod reader;
mod tiled;
mod tileset;

pub(crate) use catalogue::{Catalogue, ImageFile, TileAnimation};
pub(crate) use cutting::{ImageUses, Slot, TileCut};
pub(crate) use level_format::LevelFormat;
pub(crate) use picture::Picture;
pub(crate) use reader::{LevelReader, Levels};
