//! A frame in parts: one that the game cuts out, and those that it is drawn from.

use super::attributes::{Pivot, Rotation};
use super::frame::Frame;
use super::geometry::{Point, Rect};
use super::marks::Marks;
use super::shape::FramePiece;
use super::transform::Transform;

impl Frame<'_> {
    /// The part of the untrimmed, upright sprite that lies in `rect`, as a frame of its own.
    ///
    /// The pivot stays on the same pixel of the art, so under [`Transform::at`] the part is drawn
    /// where it is in the whole. It keeps the hit mask, but no boxes, points, nine-slice or outline.
    #[must_use]
    pub const fn sub(&self, rect: Rect) -> Self {
        let window = rect.clipped_to(Rect::at(Point::new(0, 0), self.source_size));
        let mut part = self.seen_through(window);
        part.source_size = window.size();
        part.pivot.x = (self.pivot.x).saturating_sub(window.x as i64 * Pivot::UNITS_PER_PIXEL);
        part.pivot.y = (self.pivot.y).saturating_sub(window.y as i64 * Pivot::UNITS_PER_PIXEL);
        part.nine_slice = None;
        part.marks = Marks::Boxes(&[]);
        (part.is_part, part.origin) = (true, self.in_whole(window.position()));
        part
    }

    /// For a frame from [`sub`](Self::sub), what it shows of the whole sprite.
    #[must_use]
    pub const fn sub_rect(&self) -> Option<Rect> {
        if self.is_part {
            Some(Rect::at(self.origin, self.source_size))
        } else {
            None
        }
    }

    /// What to draw: frames that are each one rectangle of a page, with a transform for each.
    ///
    /// - A diced frame gives its pieces.
    /// - A nine-slice under [`Transform::filling`] gives its patches, which keep the borders.
    /// - Under [`Transform::tiling`], any frame gives the parts of all its copies.
    /// - Anything else gives itself, so every frame can be drawn through this.
    pub fn pieces(self, transform: Transform) -> impl Iterator<Item = (Self, Transform)> {
        let tiled = self.tiled_by(transform);
        let stretched = self.stretched_by(transform).filter(|_| tiled.is_none());
        let stored = (stretched.is_none() && tiled.is_none()).then(|| self.stored_pieces());
        let patches = stretched.into_iter().flat_map(move |stretched| {
            let mapping = transform.unstretched(stretched.middle);
            IntoIterator::into_iter(stretched.patches(self.rect))
                .filter(|patch| patch.destination.width * patch.destination.height > 0.0)
                .filter(|patch| patch.source.size().area() > 0)
                .map(move |patch| {
                    let placed = transform.of_part(&mapping, patch.destination);
                    (self.plain(patch.source), placed)
                })
        });
        let copies = tiled.into_iter().flat_map(move |tiled| {
            let mapping = transform.unstretched(tiled.middle);
            tiled.parts().flat_map(move |(part, drawn)| {
                let placed = transform.of_part(&mapping, drawn);
                let pieces = self.sub(part).stored_pieces();
                let pieces = pieces.filter(|piece| piece.rect.size().area() > 0);
                pieces.map(move |piece| (piece, placed))
            })
        });
        let stored = stored.into_iter().flatten();
        let stored = stored.map(move |piece| (piece, transform));
        stored.chain(patches).chain(copies)
    }

    /// The rectangles that hold its pixels: a diced frame's pieces, or else the frame itself.
    ///
    /// Each is a frame with the whole sprite's source size and pivot, whose [`offset`](Self::offset)
    /// says where it belongs. Unlike [`pieces`](Self::pieces), this needs no floats.
    pub fn stored_pieces(self) -> impl Iterator<Item = Self> {
        let stored = self.shape.map_or(&[][..], |shape| shape.pieces);
        let pieces = stored.iter().map(move |piece| self.piece(piece));
        let whole = stored.is_empty().then_some(self);
        (whole.into_iter()).chain(pieces.filter(|piece| piece.rect.size().area() > 0))
    }

    /// This sprite with nothing but the pixels of `piece`.
    const fn piece(&self, piece: &FramePiece) -> Self {
        let mut frame = self
            .plain(piece.rect)
            .with_source(piece.rotation, self.source_size, piece.offset)
            .with_pivot(self.pivot);
        frame.page = piece.page;
        frame.page_size = piece.page_size;
        frame.seen_through(Rect::at(self.origin, self.source_size))
    }

    /// Where a point of this frame is in the sprite that it is a [`sub`](Self::sub) of, if any.
    pub(super) const fn in_whole(&self, point: Point) -> Point {
        let Point { x, y } = self.origin;
        Point::new(point.x.saturating_add(x), point.y.saturating_add(y))
    }

    /// The frame with only the pixels inside `window`, and with its offset counted from there.
    const fn seen_through(&self, window: Rect) -> Self {
        let stored = Rect::at(self.offset, self.size());
        let kept = window.clipped_to(stored);
        let (left, top) = (kept.x - stored.x, kept.y - stored.y);
        let (x, y) = match self.rotation {
            Rotation::None => (left, top),
            Rotation::Clockwise => (stored.bottom() - kept.bottom(), left),
            Rotation::CounterClockwise => (top, stored.right() - kept.right()),
        };
        let corner = Point::new(self.rect.x.saturating_add(x), self.rect.y.saturating_add(y));
        let in_window = stored.clipped_to(window);
        let mut frame = *self;
        frame.rect = Rect::at(corner, self.rotation.apply(kept.size()));
        frame.offset = Point::new(in_window.x - window.x, in_window.y - window.y);
        frame
    }
}
