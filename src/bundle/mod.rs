//! One file that holds a whole atlas: pages, frames and animations.
//!
//! The decoder is `no_std` + `alloc`. `spec/bundle.md` describes the bytes.
//!
//! - A *subimage* is a rectangle that is coded as one image: a cutout, or a tile of a page.
//! - A *chunk* is some subimages in a row, which are coded and cached apart from the others.
//! - A *block* is a byte string that may be deflated.
//! - A *residual* is the difference between a channel and its prediction.
//! - In `small`, a *run* is pixels that are blank or copied, and a *literal* is any other pixel.
//! - In `smallest`, a *reference* is an earlier subimage with a similar drawing, and a *context* is
//!   the facts that select which learnt probability codes an answer.

mod bleed;
mod chunks;
mod container;
mod decode;
#[cfg(feature = "build")]
mod encode;
mod error;
mod fast;
#[cfg(feature = "jpeg")]
mod jpeg;
mod limits;
mod sections;
mod small;
mod smallest;
mod subimages;
mod table;
mod version;
mod wire;

pub use self::decode::Bundle;
#[cfg(feature = "build")]
pub(crate) use self::decode::jpeg_pages;
#[cfg(feature = "engine")]
pub(crate) use self::decode::{Embedded, StoredPage};
#[cfg(feature = "build")]
pub(crate) use self::encode::{
    Composition, Input, PixelCodec, encode, encode_without_pixels, limits_warning,
};
pub use self::error::{BundleError, Limit};
#[cfg(feature = "build")]
pub(crate) use self::jpeg::JPEG_SIGNATURE;
#[cfg(all(feature = "jpeg", any(feature = "build", feature = "engine")))]
pub(crate) use self::jpeg::decode_jpeg;
pub use self::limits::Limits;
pub use self::sections::BundledMap;
