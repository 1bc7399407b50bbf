//! The `small` codec: copies of earlier pixels, a rolling palette and prediction, then deflate.
//!
//! Copies reach across the whole chunk, which deflate's own 32 KiB window cannot. They also
//! leave deflate little to do, and deflate is the slow part of an unoptimised build.

mod decode;
#[cfg(feature = "build")]
mod encode;
#[cfg(feature = "build")]
mod matcher;
mod palette;
mod predict;
mod spans;
mod streams;

pub(super) use self::decode::decode;
#[cfg(feature = "build")]
pub(super) use self::encode::encode;
