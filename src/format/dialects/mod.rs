//! The reader and the writer of each format.

#[cfg(feature = "build")]
pub(crate) mod bmfont;
pub(crate) mod bytesprite;
pub(crate) mod css;
pub(crate) mod json;
pub(crate) mod libgdx;
pub(crate) mod monogame;
pub(crate) mod plist;
pub(crate) mod sparrow;
pub(crate) mod spr;
