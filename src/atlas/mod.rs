//! An atlas that is made or loaded at run time: its plain data, and the owner that lends it out.

mod check;
mod collect;
#[cfg(feature = "bundle")]
mod compression;
mod data;
#[cfg(feature = "build")]
pub(crate) mod direction_words;
mod font;
#[cfg(feature = "bundle")]
mod live;
mod marks;
mod meta;
#[cfg(feature = "formats")]
#[cfg_attr(not(feature = "build"), allow(dead_code))]
pub(crate) mod name;
mod owned;
#[cfg(feature = "bundle")]
mod piece_mesh;
#[cfg(feature = "bundle")]
mod remeasured;
#[cfg_attr(not(feature = "build"), allow(dead_code))]
mod scale;
#[cfg(feature = "bundle")]
mod scaled;
pub(crate) mod sort;
#[cfg(feature = "bundle")]
mod static_copies;
mod tile_map;

pub(crate) use collect::CollectVec;
#[cfg(feature = "bundle")]
pub use compression::Compression;
#[cfg(feature = "formats")]
pub(crate) use data::DEFAULT_DURATION;
#[cfg(feature = "build")]
pub(crate) use data::sort_by_name;
pub use data::{AnimationEntry, CueData, PieceData};
pub(crate) use data::{AtlasData, FrameData, OutlineData, PageData};
pub(crate) use font::{FontData, GlyphData};
#[cfg(feature = "bundle")]
pub use live::LiveAtlas;
#[cfg(feature = "build")]
pub(crate) use marks::cost_of_name;
#[cfg(feature = "formats")]
pub(crate) use marks::names_the_pivot;
pub(crate) use marks::{BoxData, MarkList, PointData};
pub(crate) use meta::{FrameMeta, MaskData};
pub use owned::OwnedAtlas;
#[cfg(feature = "bundle")]
pub use piece_mesh::PieceMesh;
#[cfg(feature = "build")]
pub use scale::Resample;
pub(crate) use scale::Scale;
#[cfg(feature = "build")]
pub(crate) use scale::{Ratio, common_multiple};
#[cfg(feature = "build")]
pub(crate) use scaled::{PageSetFiles, Scaling};
#[cfg(feature = "bundle")]
pub(crate) use tile_map::TileMapData;
