//! Fits together the files of one BMFont font, such as `ui.fnt` and `ui@2x.fnt`.
//!
//! Each size was rasterised by itself, so a glyph's rectangles do not match. But all scales share
//! one layout, and so each glyph gets a box that holds it at every scale.

use std::collections::HashMap;

use super::bmfont::{BmFont, Canvas};
use crate::runtime::{Point, Size};

pub(crate) struct DrawnFont {
    pub font: BmFont,
    /// How much larger it is than the first of its fellows.
    pub zoom: f64,
}

/// Where something starts and ends along one axis, from the pen.
#[derive(Clone, Copy)]
struct Extent {
    start: f64,
    end: f64,
}

pub(crate) fn share_boxes(fonts: &mut [DrawnFont]) {
    // In whole pixels of the first font.
    let mut boxes = HashMap::<char, [Extent; 2]>::new();
    for DrawnFont { font, zoom } in &*fonts {
        for glyph in &font.file.font.glyphs {
            let Some(index) = glyph.frame else { continue };
            let size = font.canvases[index].size;
            let own = [
                Extent::of(glyph.x, size.width),
                Extent::of(glyph.y, size.height),
            ];
            let own = own.map(|extent| extent.shrunk(*zoom));
            let known = boxes.entry(glyph.character).or_insert(own);
            *known = [known[0].union(own[0]), known[1].union(own[1])];
        }
    }
    for DrawnFont { font, zoom } in fonts {
        for glyph in &mut font.file.font.glyphs {
            let Some(index) = glyph.frame else { continue };
            let ([across, down], size) = (boxes[&glyph.character], font.canvases[index].size);
            let (width, left) = across.place(glyph.x, size.width, *zoom);
            let (height, top) = down.place(glyph.y, size.height, *zoom);
            font.canvases[index] = Canvas {
                size: Size::new(width, height),
                offset: Point::new(left, top),
            };
            (glyph.x, glyph.y) = (glyph.x - left as i32, glyph.y - top as i32);
        }
        font.digest = font.digest.value(&font.canvases);
    }
}

impl Extent {
    fn of(start: i32, length: u32) -> Self {
        Self {
            start: start.into(),
            end: f64::from(start) + f64::from(length),
        }
    }

    /// Rounded outward.
    fn shrunk(self, zoom: f64) -> Self {
        Self {
            start: (self.start / zoom).floor(),
            end: (self.end / zoom).ceil(),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    /// Its length at `zoom`, and how far into that lies a picture from `start` that has `length`.
    fn place(self, start: i32, length: u32, zoom: f64) -> (u32, u32) {
        let whole = (((self.end - self.start) * zoom).round() as u32).max(length);
        let offset = (f64::from(start) - self.start * zoom).round() as u32;
        (whole, offset.min(whole - length))
    }
}
