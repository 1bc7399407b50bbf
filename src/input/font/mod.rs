//! Turns each kind of font into a document, whose cels are the pictures of its glyphs.

mod bmfont;
mod cells;
mod coverage;
mod glyph_list;
mod sizing;
mod twins;
#[cfg_attr(not(feature = "ttf"), path = "without_ttf.rs")]
mod typeface;

pub(super) use bmfont::BmFont;
pub(super) use cells::{CellReading, cut_glyphs};
pub(super) use sizing::Sizing;
pub(super) use twins::{DrawnFont, share_boxes};
pub(super) use typeface::Typeface;
