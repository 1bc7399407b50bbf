//! Collects a font's glyphs and their pictures.

use crate::atlas::{FontData, FrameMeta, GlyphData};
use crate::host::Warning;
use crate::input::decode::{Cel, Document};
use crate::runtime::Pivot;

#[derive(Default)]
pub(super) struct GlyphList {
    glyphs: Vec<GlyphData>,
    cels: Vec<Cel>,
    pub warnings: Vec<Warning>,
}

impl GlyphList {
    /// The picture is named after its code point, and has its pivot at the top-left.
    pub(super) fn push(&mut self, glyph: GlyphData, picture: Option<Cel>) {
        let frame = picture.as_ref().map(|_| self.cels.len());
        self.glyphs.push(GlyphData { frame, ..glyph });
        self.cels.extend(picture.map(|cel| Cel {
            name: Some(u32::from(glyph.character).to_string()),
            meta: FrameMeta {
                pivot: Some(Pivot::default()),
                ..FrameMeta::default()
            },
            ..cel
        }));
    }

    /// `font` gives all but the glyphs.
    pub(super) fn into_document(mut self, font: FontData) -> Document {
        if !self.glyphs.iter().any(|glyph| glyph.character == ' ') {
            self.glyphs
                .push(GlyphData::blank(' ', self.width_of_space()));
        }
        Document {
            cels: self.cels,
            animations: Vec::new(),
            timelines: Vec::new(),
            font: Some(FontData {
                glyphs: self.glyphs,
                ..font
            }),
            warnings: self.warnings,
        }
    }

    /// The one width of all glyphs, or else half their mean.
    fn width_of_space(&self) -> i32 {
        let drawn = self.glyphs.iter().filter(|glyph| glyph.frame.is_some());
        let advances = drawn.map(|glyph| i64::from(glyph.advance));
        let mean = advances.clone().sum::<i64>() / self.cels.len().max(1) as i64;
        let is_even = advances.clone().all(|advance| advance == mean);
        (if is_even { mean } else { (mean + 1) / 2 }).max(1) as i32
    }
}
