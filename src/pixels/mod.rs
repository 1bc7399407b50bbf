//! Images in memory, and what is done to their pixels.
//!
//! `Image` and `compose` are `no_std`, since the bundle decoder uses them too.

#[cfg(feature = "bundle")]
pub(crate) mod compose;
mod image;
#[cfg(feature = "build")]
pub(crate) mod normals;
#[cfg(feature = "build")]
mod premultiply;
#[cfg(feature = "build")]
mod resample;
#[cfg(feature = "build")]
pub(crate) mod srgb;
#[cfg(feature = "build")]
mod visible;

pub use self::image::Image;
#[cfg(feature = "gpu")]
pub(crate) use self::premultiply::divide;
#[cfg(feature = "build")]
pub(crate) use self::premultiply::{premultiply, unpremultiply};
#[cfg(feature = "build")]
pub(crate) use self::resample::{Mixing, Original, resample};
#[cfg(feature = "build")]
pub(crate) use self::visible::visible_box;
