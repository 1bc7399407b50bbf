//! Frames that stretch in the middle and keep their corners.

use super::frame::Frame;
use super::geometry::{Insets, Rect, RectF, float};

/// The borders of a frame that keep their thickness when it is stretched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NineSlice {
    borders: Insets,
    padding: Option<Insets>,
}

impl NineSlice {
    /// A nine-slice with these borders and no content padding of its own.
    #[must_use]
    pub const fn new(borders: Insets) -> Self {
        Self {
            borders,
            padding: None,
        }
    }

    /// Sets the content padding.
    #[must_use]
    pub const fn with_padding(mut self, padding: Insets) -> Self {
        self.padding = Some(padding);
        self
    }

    /// The thickness of each border.
    #[must_use]
    pub const fn borders(&self) -> Insets {
        self.borders
    }

    /// How far text or other content should stay from each edge, if the artist said.
    #[must_use]
    pub const fn padding(&self) -> Option<Insets> {
        self.padding
    }
}

/// One ninth of a stretched frame. Either rectangle may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// The pixels on the page.
    pub source: Rect,
    /// Where to draw them.
    pub destination: RectF,
}

impl Frame<'_> {
    /// The nine patches that fill `target`, row by row from the top-left, with y down.
    ///
    /// Borders shrink in proportion where `target` is too small for them. Gives `None`
    /// unless the frame is an upright nine-slice.
    #[must_use]
    pub fn patches(&self, target: RectF) -> Option<[Patch; 9]> {
        let borders = self.nine_slice().filter(|_| !self.is_rotated())?.borders;
        let (rect, offset, source) = (self.rect(), self.offset(), self.source_size());
        let columns = Axis {
            source: source.width,
            trimmed: offset.x,
            kept: rect.width,
            target: target.width,
        }
        .spans(borders.left, borders.right);
        let rows = Axis {
            source: source.height,
            trimmed: offset.y,
            kept: rect.height,
            target: target.height,
        }
        .spans(borders.top, borders.bottom);

        let mut patches = [Patch::default(); 9];
        let cells = rows
            .iter()
            .flat_map(|row| columns.iter().map(move |column| (row, column)));
        for (patch, (row, column)) in patches.iter_mut().zip(cells) {
            patch.source = Rect::new(
                rect.x.saturating_add(column.start),
                rect.y.saturating_add(row.start),
                column.length,
                row.length,
            );
            patch.destination = RectF::new(
                target.x + column.drawn_start,
                target.y + row.drawn_start,
                column.drawn_length,
                row.drawn_length,
            );
        }
        Some(patches)
    }
}

/// One direction of a stretched frame. The packer never trims a nine-slice, but other tools do.
struct Axis {
    source: u32,
    trimmed: u32,
    kept: u32,
    target: f32,
}

/// A border or the middle, from the frame's edge and from the target's.
struct Span {
    start: u32,
    length: u32,
    drawn_start: f32,
    drawn_length: f32,
}

impl Axis {
    fn spans(&self, near: u32, far: u32) -> [Span; 3] {
        let fixed = float(near) + float(far);
        let target = self.target.max(0.0);
        let shrink = if fixed > target { target / fixed } else { 1.0 };
        let (drawn_near, drawn_far) = (float(near) * shrink, target - float(far) * shrink);
        let far = self.source.saturating_sub(far);
        [
            self.span(0, near, 0.0, drawn_near),
            self.span(near, far, drawn_near, drawn_far),
            self.span(far, self.source, drawn_far, target),
        ]
    }

    fn span(&self, from: u32, to: u32, drawn_from: f32, drawn_to: f32) -> Span {
        let start = from.saturating_sub(self.trimmed).min(self.kept);
        let length = to
            .saturating_sub(self.trimmed)
            .min(self.kept)
            .saturating_sub(start);
        let scale = (drawn_to - drawn_from) / float(to.saturating_sub(from).max(1));
        Span {
            start,
            length,
            drawn_start: drawn_from + float(self.trimmed.min(to).saturating_sub(from)) * scale,
            drawn_length: float(length) * scale,
        }
    }
}
