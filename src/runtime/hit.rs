//! Points and boxes under a transform.

use super::frame::Frame;
use super::geometry::{Point, RectF, Vec2, signed_float};
use super::transform::Transform;

/// A [`NamedBox`](super::marks::NamedBox) in the world. It may be turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedBox {
    corners: [Vec2; 4],
}

impl PlacedBox {
    /// Where the box's own top-left, top-right, bottom-right and bottom-left went.
    #[must_use]
    pub const fn corners(&self) -> [Vec2; 4] {
        self.corners
    }

    /// The smallest upright rectangle round it, which is the box itself unless it is turned.
    #[must_use]
    pub fn bounds(&self) -> RectF {
        let (left, right) = self.extent_along(Vec2::new(1.0, 0.0));
        let (top, bottom) = self.extent_along(Vec2::new(0.0, 1.0));
        RectF::new(left, top, right - left, bottom - top)
    }

    /// Whether `point` lies in it. A point is a [`Vec2`], `[x, y]`, `(x, y)` or glam's `Vec2`.
    #[must_use]
    pub fn contains(&self, point: impl Into<[f32; 2]>) -> bool {
        let [x, y] = point.into();
        self.sides().iter().all(|&side| {
            let (least, most) = self.extent_along(side);
            (least..most).contains(&(x * side.x + y * side.y))
        })
    }

    /// Whether the two share more than an edge.
    #[must_use]
    pub fn overlaps(&self, other: &Self) -> bool {
        // Two rectangles that are apart are so along a side of one of them.
        self.sides().iter().chain(&other.sides()).all(|&side| {
            let (ours, theirs) = (self.extent_along(side), other.extent_along(side));
            ours.0 < theirs.1 && theirs.0 < ours.1
        })
    }

    fn sides(&self) -> [Vec2; 2] {
        let [origin, across, _, down] = self.corners;
        [across, down].map(|end| Vec2::new(end.x - origin.x, end.y - origin.y))
    }

    /// The least and the most that its corners reach in `direction`.
    fn extent_along(&self, direction: Vec2) -> (f32, f32) {
        let reaches = self
            .corners
            .map(|at| at.x * direction.x + at.y * direction.y);
        (
            reaches.iter().copied().fold(f32::INFINITY, f32::min),
            reaches.iter().copied().fold(f32::NEG_INFINITY, f32::max),
        )
    }
}

impl Frame<'_> {
    /// Whether `point` lies on the sprite when `transform` draws it: on a visible pixel if it has a
    /// hit mask, or else anywhere in the untrimmed sprite.
    ///
    /// A point is a [`Vec2`], `[x, y]`, `(x, y)` or glam's `Vec2`.
    #[must_use]
    pub fn hit(&self, transform: Transform, point: impl Into<[f32; 2]>) -> bool {
        let [x, y] = point.into();
        let point = Vec2::new(x, y);
        let about = |middle| transform.unstretched(middle).to_sprite(point);
        let Vec2 { x, y } = match (self.tiled_by(transform), self.stretched_by(transform)) {
            (Some(tiled), _) => tiled.source(about(tiled.middle)),
            (None, Some(stretched)) => stretched.source(about(stretched.middle)),
            (None, None) => self.mapping(transform).to_sprite(point),
        };
        let size = self.source_size.to_vec2();
        if !((0.0..size.x).contains(&x) && (0.0..size.y).contains(&y)) {
            return false;
        }
        // Both are in range, and dropping their fractions gives the pixel.
        #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
        let pixel = self.in_whole(Point::new(x as u32, y as u32));
        let mask = self.shape.and_then(|shape| shape.mask);
        mask.is_none_or(|mask| mask.covers(pixel))
    }

    /// Where `transform` draws a `point` of the untrimmed sprite, such as the muzzle of a gun.
    #[must_use]
    pub fn place_point(&self, transform: Transform, point: impl Into<[f32; 2]>) -> Vec2 {
        let [x, y] = point.into();
        match self.stretched_by(transform) {
            Some(stretched) => {
                let mapping = transform.unstretched(stretched.middle);
                mapping.to_world(stretched.drawn(Vec2::new(x, y)))
            }
            None => self.mapping(transform).to_world(Vec2::new(x, y)),
        }
    }

    /// Where `transform` puts the point called `name`, if the frame has one.
    #[must_use]
    pub fn placed_point(&self, transform: Transform, name: &str) -> Option<Vec2> {
        let Vec2 { x, y } = self.named_point(name)?;
        Some(self.place_point(transform, [x, y]))
    }

    /// Where `transform` puts the box called `name`, if the frame has one.
    #[must_use]
    pub fn placed_box(&self, transform: Transform, name: &str) -> Option<PlacedBox> {
        let named = self.named_box(name)?;
        let (left, top) = (signed_float(named.x()), signed_float(named.y()));
        let size = named.size().to_vec2();
        let (right, bottom) = (left + size.x, top + size.y);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        Some(PlacedBox {
            corners: corners.map(|corner| self.place_point(transform, corner)),
        })
    }
}
