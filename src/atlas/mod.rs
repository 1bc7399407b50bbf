//! An atlas that is made or loaded at run time: its plain data, and the owner that lends it out.

mod data;
mod meta;
mod owned;

pub use data::AnimationData;
#[cfg(feature = "formats")]
pub(crate) use data::DEFAULT_DURATION;
pub(crate) use data::{AtlasData, FrameData, PageData};
pub(crate) use meta::{BoxData, FrameMeta};
pub use owned::OwnedAtlas;
