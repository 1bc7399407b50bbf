//! A bitmap font in a descriptor.

use std::collections::HashMap;

use crate::atlas::{CollectVec, FontData, GlyphData};
use crate::runtime::BitmapFont;

/// A font that knows its glyphs' frames only by name, since related files may hold some of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct FontEntry {
    /// A glyph's `frame` is an index into `frame_names`.
    pub font: FontData,
    pub frame_names: Vec<String>,
}

impl FontEntry {
    pub fn of(font: &BitmapFont<'_>) -> Self {
        let mut frame_names = Vec::new();
        let glyphs = font.glyphs().iter().map(|glyph| GlyphData {
            character: glyph.character,
            frame: glyph.frame.map(|frame| {
                frame_names.push(frame.name().to_owned());
                frame_names.len() - 1
            }),
            x: glyph.x,
            y: glyph.y,
            advance: glyph.advance,
        });
        let font = FontData {
            name: font.name().to_owned(),
            line_height: font.line_height(),
            baseline: font.baseline(),
            glyphs: glyphs.collect_vec(),
            kerning: font.kerning_pairs().to_vec(),
        };
        Self { font, frame_names }
    }

    /// What it counts towards the limit on entries.
    pub fn entries(&self) -> usize {
        1 + self.font.glyphs.len() + self.font.kerning.len()
    }

    /// The font with each glyph's frame as `index_of` gives it, unless one is missing.
    pub fn resolved(&self, index_of: &HashMap<&str, usize>) -> Option<FontData> {
        let mut font = self.font.clone();
        for frame in font.glyphs.iter_mut().flat_map(|glyph| &mut glyph.frame) {
            *frame = *index_of.get(self.frame_names[*frame].as_str())?;
        }
        Some(font)
    }
}
