//! A bitmap font as plain data.

use alloc::string::String;
use alloc::vec::Vec;

use crate::runtime::KerningPair;

/// The fields mean what those of a `BitmapFont` do.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct FontData {
    pub name: String,
    pub line_height: u32,
    pub baseline: u32,
    pub glyphs: Vec<GlyphData>,
    pub kerning: Vec<KerningPair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct GlyphData {
    pub character: char,
    /// Its index in the list of frames or sprites that the font comes with. A space has none.
    pub frame: Option<usize>,
    pub x: i32,
    pub y: i32,
    pub advance: i32,
}

impl FontData {
    /// Gives each glyph the frame that `new_index` finds for its old one, if any.
    pub(crate) fn renumber(&mut self, new_index: impl Fn(usize) -> Option<usize>) {
        for glyph in &mut self.glyphs {
            glyph.frame = glyph.frame.and_then(&new_index);
        }
    }
}

#[cfg(feature = "build")]
impl GlyphData {
    /// A glyph without a picture.
    pub(crate) fn blank(character: char, advance: i32) -> Self {
        Self {
            character,
            frame: None,
            x: 0,
            y: 0,
            advance,
        }
    }
}
