//! An atlas at another scale.

use alloc::vec;
use core::ops::Range;

use super::collect::CollectVec;
use super::data::{AtlasData, FrameData, PieceData};
use super::font::FontData;
use super::marks::{BoxData, MarkList, PointData};
use super::meta::{FrameMeta, MaskData};
#[cfg(feature = "build")]
use super::scale::Scale;
use super::scale::{Ratio, round, round_up};
use crate::runtime::{Insets, NineSlice, Pivot, Rect, Size};

impl AtlasData {
    /// Every rectangle on a page, and every sprite's size, is whole once scaled, since the layout
    /// was made so. The numbers that the artist gave are rounded.
    pub(crate) fn scale_by(&mut self, ratio: Ratio) {
        for page in &mut self.pages {
            page.size = ratio.of_size(page.size);
        }
        for frame in &mut self.frames {
            frame.scale(ratio);
        }
        for marks in self.animations.iter_mut().flat_map(|it| &mut it.marks) {
            *marks = marks.scaled(ratio.value());
        }
        for font in &mut self.fonts {
            font.scale(ratio.value());
        }
    }
}

impl FontData {
    pub(crate) fn scale(&mut self, factor: f64) {
        let rounded = |number: i32| round(f64::from(number) * factor) as i32;
        [self.line_height, self.baseline] = [self.line_height, self.baseline]
            .map(|number| round(f64::from(number) * factor) as u32);
        for glyph in &mut self.glyphs {
            [glyph.x, glyph.y, glyph.advance] = [glyph.x, glyph.y, glyph.advance].map(rounded);
        }
        for pair in &mut self.kerning {
            pair.amount = rounded(pair.amount);
        }
    }
}

impl FrameData {
    fn scale(&mut self, ratio: Ratio) {
        (self.rect, self.offset) = (ratio.of_rect(self.rect), ratio.of_point(self.offset));
        let scaling = Scaling {
            from: self.source_size,
            to: ratio.of_size(self.source_size),
            factor: ratio.value(),
            unit: 1,
        };
        (self.source_size, self.meta) = (scaling.to, self.meta.scaled(scaling));
        for PieceData { rect, offset, .. } in &mut self.pieces {
            (*rect, *offset) = (ratio.of_rect(*rect), ratio.of_point(*offset));
        }
        for vertex in self
            .outline
            .iter_mut()
            .flat_map(|outline| &mut outline.vertices)
        {
            *vertex = vertex.map(|coordinate| ratio.of(coordinate));
        }
    }
}

/// How a sprite goes from one size to another.
#[derive(Clone, Copy)]
pub(crate) struct Scaling {
    pub from: Size,
    /// It includes any transparent pixels that are added at the right and bottom edges.
    pub to: Size,
    pub factor: f64,
    /// Borders become multiples of this if they can, so that they are equal at every scale.
    pub unit: u32,
}

impl FrameMeta {
    pub(crate) fn scaled(&self, scaling: Scaling) -> Self {
        let Self {
            pivot,
            nine_slice,
            marks,
            hit_mask,
        } = self;
        let Scaling { factor, to, .. } = scaling;
        Self {
            pivot: pivot.map(|pivot| scaled_point(pivot, factor)),
            nine_slice: nine_slice.map(|nine_slice| scaling.nine_slice(nine_slice)),
            marks: marks.scaled(factor),
            hit_mask: hit_mask.as_ref().map(|mask| mask.scaled(factor, to)),
        }
    }
}

impl Scaling {
    fn nine_slice(self, nine_slice: NineSlice) -> NineSlice {
        let scaled = NineSlice::new(self.insets(nine_slice.borders()));
        let padding = nine_slice.padding().map(|padding| self.insets(padding));
        padding.map_or(scaled, |padding| scaled.with_padding(padding))
    }

    fn insets(self, sides: Insets) -> Insets {
        let Self { from, to, .. } = self;
        let across = self.middle(sides.left..from.width.saturating_sub(sides.right), to.width);
        let down = self.middle(
            sides.top..from.height.saturating_sub(sides.bottom),
            to.height,
        );
        Insets::new(
            across.start,
            down.start,
            to.width - across.end,
            to.height - down.end,
        )
    }

    /// Where the part between two borders lies in a side that now has `length`. It is rounded
    /// inward, since stretching any of a border would smear it, but it never vanishes, since there
    /// would be nothing to fill a panel with.
    fn middle(self, old: Range<u32>, length: u32) -> Range<u32> {
        let [start, end] = [old.start, old.end].map(|edge| f64::from(edge) * self.factor);
        let inward = |step: u32| {
            let start = (round_up(start - 1e-3) as u32).min(length);
            let end = ((end + 1e-3) as u32).min(length);
            start.next_multiple_of(step)..end - end % step
        };
        let mut exact = [self.unit, 1].into_iter().map(inward);
        exact.find(|middle| !middle.is_empty()).unwrap_or_else(|| {
            let width = u32::from(!old.is_empty()).min(length);
            let start = (start.midpoint(end) as u32).min(length - width);
            start..start + width
        })
    }
}

fn scaled_point(Pivot { x, y }: Pivot, factor: f64) -> Pivot {
    let [x, y] = [x, y].map(|units| round(units as f64 * factor) as i64);
    Pivot { x, y }
}

impl MarkList {
    pub(crate) fn scaled(&self, factor: f64) -> Self {
        let point = |named: &PointData| PointData {
            name: named.name.clone(),
            position: scaled_point(named.position, factor),
        };
        Self {
            boxes: self.boxes.iter().map(|it| it.scaled(factor)).collect_vec(),
            points: self.points.iter().map(point).collect_vec(),
        }
    }
}

impl BoxData {
    /// Its edges are rounded, so that boxes that touch still do.
    fn scaled(&self, factor: f64) -> Self {
        let edge = |edge: f64| round(edge * factor);
        let (x, y) = (f64::from(self.x), f64::from(self.y));
        let length = |start: f64, length: u32| {
            ((edge(start + f64::from(length)) - edge(start)) as u32).max(length.min(1))
        };
        Self {
            name: self.name.clone(),
            x: edge(x) as i32,
            y: edge(y) as i32,
            size: Size::new(length(x, self.size.width), length(y, self.size.height)),
        }
    }
}

impl MaskData {
    /// Each new pixel takes the bit of the old one under its centre.
    fn scaled(&self, factor: f64, sprite: Size) -> Self {
        let edge = |edge: u32, side: u32| (round(f64::from(edge) * factor) as u32).min(side);
        let old = self.area;
        let (x, y) = (edge(old.x, sprite.width), edge(old.y, sprite.height));
        let area = Rect::new(
            x,
            y,
            edge(old.right(), sprite.width) - x,
            edge(old.bottom(), sprite.height) - y,
        );
        let under = |new: u32, new_length: u32, length: u32| {
            ((f64::from(new) + 0.5) * f64::from(length) / f64::from(new_length)) as usize
        };
        let (old_stride, stride) = (
            old.width.div_ceil(8) as usize,
            area.width.div_ceil(8) as usize,
        );
        let columns = (0..area.width)
            .map(|x| under(x, area.width, old.width))
            .collect_vec();
        let mut bits = vec![0; Self::length_for(area.size()) as usize];
        for (y, row) in (0..).zip(bits.chunks_mut(stride.max(1))) {
            let old_row = &self.bits[under(y, area.height, old.height) * old_stride..];
            for (x, &column) in columns.iter().enumerate() {
                row[x / 8] |= (old_row[column / 8] << (column % 8) & 0x80) >> (x % 8);
            }
        }
        Self { area, bits }
    }
}

/// The files of an atlas's colours, or of one of its maps, at one scale.
#[cfg(feature = "build")]
pub(crate) struct PageSetFiles<'a> {
    pub scale: Scale,
    /// The map's suffix.
    pub map: Option<&'a str>,
    /// One for each page.
    pub file_names: Vec<&'a str>,
}
