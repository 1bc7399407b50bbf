//! An atlas that is made or loaded at run time: its plain data, and the owner that lends it out.

mod check;
mod data;
mod font;
#[cfg(feature = "bundle")]
mod live;
mod meta;
mod owned;
#[cfg(feature = "build")]
mod scaled;

pub use data::AnimationEntry;
#[cfg(feature = "formats")]
pub(crate) use data::DEFAULT_DURATION;
pub(crate) use data::{AtlasData, CueData, FrameData, OutlineData, PageData, PieceData};
#[cfg(feature = "bundle")]
pub(crate) use font::{FontData, GlyphData};
#[cfg(feature = "bundle")]
pub use live::LiveAtlas;
#[cfg(feature = "bundle")]
pub(crate) use meta::MaskData;
pub(crate) use meta::{BoxData, FrameMeta};
pub use owned::OwnedAtlas;
#[cfg(feature = "build")]
pub(crate) use scaled::{PageSetFiles, Scaling};
