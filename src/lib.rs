//! Packs a sprite folder from `build.rs`.

#![cfg_attr(not(any(feature = "formats", test)), no_std)]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(any(feature = "bundle", feature = "formats"))]
extern crate alloc;

mod runtime;

#[cfg(any(feature = "bundle", feature = "formats"))]
mod owned;
#[cfg(any(feature = "bundle", feature = "formats"))]
mod pixels;

#[cfg(feature = "bundle")]
pub mod bundle;
#[cfg(feature = "bundle")]
mod compose;

#[cfg(feature = "formats")]
pub mod format;

#[cfg(feature = "build")]
mod cache;
#[cfg(feature = "build")]
pub mod layout;
#[cfg(feature = "build")]
mod preview;
#[cfg(feature = "build")]
mod source;
#[cfg(feature = "build")]
pub mod texture;

pub use runtime::*;
#[cfg(any(feature = "bundle", feature = "formats"))]
pub use {owned::OwnedAtlas, pixels::Image};
