//! Frames that repeat to fill a rectangle.

use super::frame::Frame;
use super::geometry::{Insets, Rect, RectF, Vec2, float};
use super::nine_slice::{Axis, Span};
use super::transform::Transform;

/// A frame that repeats over some size, with its top-left at the origin.
#[derive(Clone, Copy)]
pub(super) struct Tiled {
    pub(super) middle: Vec2,
    across: TiledAxis,
    down: TiledAxis,
}

/// One direction of it: two borders, which may be empty, and the part that repeats between them.
#[derive(Clone, Copy)]
struct TiledAxis {
    /// The borders, and the middle as if it were stretched.
    spans: [Span; 3],
    scale: f64,
    /// The pixel of the middle that is drawn first, with its fraction.
    first: f64,
}

impl Frame<'_> {
    /// How `transform` repeats the frame, if it does.
    pub(super) fn tiled_by(&self, transform: Transform) -> Option<Tiled> {
        let (scroll, size) = (transform.scroll?, transform.stretch()?);
        let borders = (self.nine_slice).map_or(Insets::new(0, 0, 0, 0), |it| it.borders());
        let (source, scale) = (self.source_size, transform.border_scale);
        let across = Axis::new(source.width, [borders.left, borders.right], size.x, scale);
        let down = Axis::new(source.height, [borders.top, borders.bottom], size.y, scale);
        Some(Tiled {
            middle: Vec2::new(size.x / 2.0, size.y / 2.0),
            across: TiledAxis::new(across.spans(), scale, scroll.x),
            down: TiledAxis::new(down.spans(), scale, scroll.y),
        })
    }
}

impl Tiled {
    /// Each part of the untrimmed sprite that is drawn, and where, row by row.
    pub(super) fn parts(self) -> impl Iterator<Item = (Rect, RectF)> {
        self.down.spans().flat_map(move |y| {
            self.across.spans().map(move |x| {
                let drawn =
                    RectF::new(x.drawn_start, y.drawn_start, x.drawn_length, y.drawn_length);
                (Rect::new(x.start, y.start, x.length, y.length), drawn)
            })
        })
    }

    /// The point of the sprite that is drawn at `point`.
    pub(super) fn source(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.across.source(point.x), self.down.source(point.y))
    }
}

// Positions are at least 0, where a cast to an integer rounds down, which `core` has no call for.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
impl TiledAxis {
    fn new(spans: [Span; 3], scale: f32, scroll: f32) -> Self {
        let (scale, period) = (f64::from(scale), f64::from(spans[1].length));
        let first = (period - f64::from(scroll) / scale % period) % period;
        Self {
            spans,
            scale,
            first,
        }
    }

    fn spans(self) -> impl Iterator<Item = Span> {
        let [near, middle, far] = self.spans;
        let end = self.first + f64::from(middle.drawn_length) / self.scale;
        // A single pixel looks the same stretched. Numbers that make no pattern stretch too.
        let repeats = middle.length > 1 && self.scale > 0.0 && end < f64::from(u32::MAX);
        let mut position = self.first;
        let copies = ::core::iter::from_fn(move || {
            let start = position;
            (repeats && start < end).then(|| {
                position = self.end_of_span(start, end);
                self.span(start, position)
            })
        });
        let all = ::core::iter::once(near).chain(copies);
        all.chain((!repeats).then_some(middle))
            .chain([far])
            .filter(|span| span.length > 0 && span.drawn_length > 0.0)
    }

    /// A span is whole pixels of one copy, or what shows of one pixel at an edge of the target.
    fn end_of_span(&self, start: f64, end: f64) -> f64 {
        let pixel = f64::from(start as u32);
        let period = f64::from(self.spans[1].length);
        let last_whole = (pixel - pixel % period + period).min(f64::from(end as u32));
        if start > pixel || last_whole <= pixel {
            end.min(pixel + 1.0)
        } else {
            last_whole
        }
    }

    fn span(&self, start: f64, end: f64) -> Span {
        let middle = self.spans[1];
        let in_copy = start % f64::from(middle.length);
        Span {
            start: middle.start.saturating_add(in_copy as u32),
            length: ((end - start) as u32).max(1),
            drawn_start: middle.drawn_start + ((start - self.first) * self.scale) as f32,
            drawn_length: ((end - start) * self.scale) as f32,
        }
    }

    fn source(&self, drawn: f32) -> f32 {
        let [near, middle, far] = self.spans;
        if (middle.drawn_start..far.drawn_start).contains(&drawn) {
            let position = self.first + f64::from(drawn - middle.drawn_start) / self.scale;
            return float(middle.start) + (position % f64::from(middle.length)) as f32;
        }
        // Beyond a border that is empty this is not a number, which lies on no sprite.
        let border = if drawn < middle.drawn_start {
            near
        } else {
            far
        };
        let share = (drawn - border.drawn_start) / border.drawn_length;
        float(border.start) + share * float(border.length)
    }
}
