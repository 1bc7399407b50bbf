//! One file that holds a whole atlas: pages, frames and animations.
//!
//! The decoder is `no_std` + `alloc`. `docs/bundle-format.md` describes the bytes.

mod chunks;
mod container;
mod decode;
#[cfg(feature = "build")]
mod encode;
mod error;
mod fast;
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
pub(crate) use self::encode::{Composition, Input, PixelCodec, encode, limits_warning};
pub use self::error::{BundleError, Limit};
pub use self::limits::Limits;
pub use self::sections::BundledMap;
