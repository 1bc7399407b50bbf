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
mod cargo;
#[cfg(feature = "build")]
mod codegen;
#[cfg(feature = "build")]
mod error;
#[cfg(feature = "build")]
mod identifier;
#[cfg(feature = "build")]
pub mod layout;
#[cfg(feature = "build")]
mod limits;
#[cfg(feature = "build")]
mod name;
#[cfg(feature = "build")]
mod output;
#[cfg(feature = "build")]
mod packer;
#[cfg(feature = "build")]
mod preview;
#[cfg(feature = "build")]
mod rules;
#[cfg(feature = "build")]
mod sheet;
#[cfg(feature = "build")]
mod source;
#[cfg(feature = "build")]
mod sprite;
#[cfg(feature = "build")]
pub mod texture;

#[cfg(feature = "build")]
use source::decode;

#[cfg(feature = "bundle")]
pub use bundle::{Bundle, BundleError, Compression};
#[cfg(feature = "formats")]
pub use format::Format;
pub use runtime::*;
#[cfg(feature = "build")]
pub use {
    error::{Error, ErrorKind},
    layout::{Effort, Strategy},
    limits::Limits,
    packer::{Packed, Packer, Progress, Stage, Summary},
    rules::{Anchor, Grid, Rule},
    sheet::{Report, Sheet},
    texture::{Device, Texture},
};
#[cfg(any(feature = "bundle", feature = "formats"))]
pub use {owned::OwnedAtlas, pixels::Image};
