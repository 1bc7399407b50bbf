//! Frames that stretch in the middle and keep their corners.

use super::frame::Frame;
use super::geometry::{Insets, Rect, RectF, Vec2, float};
use super::transform::Transform;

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
        let stretched = self.stretched_to(Vec2::new(target.width, target.height), 1.0)?;
        let mut patches = stretched.patches(self.rect());
        for patch in &mut patches {
            patch.destination.x += target.x;
            patch.destination.y += target.y;
        }
        Some(patches)
    }

    /// How `transform` stretches the frame, if it does so as a nine-slice.
    pub(super) fn stretched_by(&self, transform: Transform) -> Option<Stretched> {
        self.stretched_to(transform.stretch()?, transform.border_scale)
    }

    fn stretched_to(&self, size: Vec2, border_scale: f32) -> Option<Stretched> {
        let is_one_upright_rectangle = !self.is_rotated() && !self.is_diced();
        let borders = self
            .nine_slice
            .filter(|_| is_one_upright_rectangle)?
            .borders;
        let (kept, offset, source) = (self.size(), self.offset(), self.source_size());
        let across = Axis::new(
            source.width,
            [borders.left, borders.right],
            size.x,
            border_scale,
        );
        let down = Axis::new(
            source.height,
            [borders.top, borders.bottom],
            size.y,
            border_scale,
        );
        Some(Stretched {
            middle: Vec2::new(size.x / 2.0, size.y / 2.0),
            across: across.trimmed(offset.x, kept.width),
            down: down.trimmed(offset.y, kept.height),
        })
    }
}

/// A nine-slice at some size, with its top-left at the origin.
pub(super) struct Stretched {
    pub(super) middle: Vec2,
    across: Axis,
    down: Axis,
}

impl Stretched {
    /// The patches of a frame that lies at `rect` on its page.
    pub(super) fn patches(&self, rect: Rect) -> [Patch; 9] {
        let (columns, rows) = (self.across.spans(), self.down.spans());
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
                column.drawn_start,
                row.drawn_start,
                column.drawn_length,
                row.drawn_length,
            );
        }
        patches
    }

    /// Where a point of the sprite is drawn.
    pub(super) fn drawn(&self, point: Vec2) -> Vec2 {
        let along = |axis: &Axis, at| remap(at, axis.edges.map(float), axis.drawn_edges);
        Vec2::new(along(&self.across, point.x), along(&self.down, point.y))
    }

    /// The point of the sprite that is drawn at `point`.
    pub(super) fn source(&self, point: Vec2) -> Vec2 {
        let along = |axis: &Axis, at| remap(at, axis.drawn_edges, axis.edges.map(float));
        Vec2::new(along(&self.across, point.x), along(&self.down, point.y))
    }
}

/// Takes `value` from between two of the edges `from` to the same place between the edges `to`.
fn remap(value: f32, from: [f32; 4], to: [f32; 4]) -> f32 {
    let ([from_start, from_end], [to_start, to_end]) = if value < from[1] {
        ([from[0], from[1]], [to[0], to[1]])
    } else if value < from[2] {
        ([from[1], from[2]], [to[1], to[2]])
    } else {
        ([from[2], from[3]], [to[2], to[3]])
    };
    if from_start < from_end {
        to_start + (value - from_start) * (to_end - to_start) / (from_end - from_start)
    } else {
        to_start + value - from_start
    }
}

/// One direction of a stretched frame. The packer never trims a nine-slice, but other tools do.
pub(super) struct Axis {
    /// Where the near border, the middle and the far border start in the sprite, and where it ends.
    edges: [u32; 4],
    drawn_edges: [f32; 4],
    trimmed: u32,
    kept: u32,
}

/// A border or the middle, from the frame's edge and from the target's.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) length: u32,
    pub(super) drawn_start: f32,
    pub(super) drawn_length: f32,
}

impl Axis {
    /// A side of `length` pixels with these borders, drawn as long as `target`.
    pub(super) fn new(length: u32, [near, far]: [u32; 2], target: f32, border_scale: f32) -> Self {
        let target = target.max(0.0);
        let fitting = target / (float(near) + float(far)).max(1.0);
        let scale = border_scale.max(0.0).min(fitting);
        Self {
            edges: [0, near, length.saturating_sub(far), length],
            drawn_edges: [
                0.0,
                float(near) * scale,
                target - float(far) * scale,
                target,
            ],
            trimmed: 0,
            kept: length,
        }
    }

    const fn trimmed(self, trimmed: u32, kept: u32) -> Self {
        Self {
            trimmed,
            kept,
            ..self
        }
    }

    pub(super) fn spans(&self) -> [Span; 3] {
        let (edges, drawn) = (self.edges, self.drawn_edges);
        [
            self.span(edges[0], edges[1], drawn[0], drawn[1]),
            self.span(edges[1], edges[2], drawn[1], drawn[2]),
            self.span(edges[2], edges[3], drawn[2], drawn[3]),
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
