//! What version 2 adds between the table and the pixels: tagged sections, which hold whatever the
//! table cannot.
//!
//! To add one, give it a file with its `SECTION`, list that in `known.rs`, and describe it in
//! `spec/bundle.md`. Older readers skip it if its tag starts with a small letter.

mod cues;
mod fonts;
mod jpegs;
mod known;
mod maps;
mod marks;
mod masks;
mod name;
mod outlines;
mod pieces;
mod scale;
mod section;
mod tile_maps;

#[cfg(feature = "build")]
pub(super) use self::known::write;
pub(super) use self::known::{Attached, read};
pub use self::maps::BundledMap;
