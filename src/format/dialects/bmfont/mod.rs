//! Reads AngelCode's BMFont files. The text, XML, JSON and binary forms all become the same records.

mod binary;
mod charset;
mod fields;
mod font_file;
mod records;

pub(crate) use font_file::{FontFile, GlyphPicture};
pub(crate) use records::{lists_glyphs, starts_like_a_font};
