//! An atlas that is made or loaded at run time: its plain data, and the owner that lends it out.

mod check;
mod data;
mod font;
#[cfg(feature = "bundle")]
mod lasting;
#[cfg(feature = "bundle")]
mod live;
mod meta;
mod owned;
#[cfg(feature = "bundle")]
mod remeasured;
#[cfg(feature = "bundle")]
mod scaled;

#[cfg(feature = "formats")]
pub(crate) use data::DEFAULT_DURATION;
#[cfg(feature = "build")]
pub(crate) use data::sort_by_name;
pub use data::{AnimationEntry, CueData, PieceData};
pub(crate) use data::{AtlasData, FrameData, OutlineData, PageData};
pub(crate) use font::{FontData, GlyphData};
#[cfg(feature = "bundle")]
pub use live::LiveAtlas;
pub(crate) use meta::{BoxData, FrameMeta, MaskData};
pub use owned::OwnedAtlas;
#[cfg(feature = "build")]
pub(crate) use scaled::{PageSetFiles, Scaling};
