//! A frame as four corners, placed by a transform.

use super::frame::{Frame, Rotation};
use super::geometry::{RectF, Vec2, float};

/// Which ways a sprite is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left and right change places.
    pub x: bool,
    /// Top and bottom change places.
    pub y: bool,
}

/// Where and how to draw a sprite, as if it had never been trimmed or rotated.
///
/// The sprite is flipped, then scaled, then rotated, whatever the order of the calls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub(super) position: Vec2,
    pub(super) radians: f32,
    /// The size to stretch to. With one, `position` is the sprite's centre and not its pivot.
    stretch: Option<Vec2>,
    scale: Vec2,
    flip: Flip,
    is_y_up: bool,
}

impl Transform {
    /// Puts the sprite's pivot at `x`, `y`. It flips, scales and rotates about that point.
    #[must_use]
    pub const fn at(x: f32, y: f32) -> Self {
        Self {
            position: Vec2::new(x, y),
            radians: 0.0,
            stretch: None,
            scale: Vec2::new(1.0, 1.0),
            flip: Flip { x: false, y: false },
            is_y_up: false,
        }
    }

    /// Stretches the untrimmed sprite over `target`, whatever its pivot. It flips, scales and
    /// rotates about the middle of `target`.
    #[must_use]
    pub const fn filling(target: RectF) -> Self {
        let centre = centre_of(target);
        let mut transform = Self::at(centre.x, centre.y);
        transform.stretch = Some(Vec2::new(target.width, target.height));
        transform
    }

    /// Sets the angle from the x axis towards the y axis: clockwise with y down,
    /// counter-clockwise with y up.
    #[must_use]
    pub const fn rotate(mut self, radians: f32) -> Self {
        self.radians = radians;
        self
    }

    /// Sets the scale of both axes.
    #[must_use]
    pub const fn scale(self, factor: f32) -> Self {
        self.scale_xy(factor, factor)
    }

    /// Sets the scale along the sprite's own width and height. A negative one mirrors.
    #[must_use]
    pub const fn scale_xy(mut self, x: f32, y: f32) -> Self {
        self.scale = Vec2::new(x, y);
        self
    }

    /// Sets whether left and right change places.
    #[must_use]
    pub const fn flip_x(mut self, flip: bool) -> Self {
        self.flip.x = flip;
        self
    }

    /// Sets whether top and bottom change places.
    #[must_use]
    pub const fn flip_y(mut self, flip: bool) -> Self {
        self.flip.y = flip;
        self
    }

    /// Keeps the sprite upright in a world whose y points up. A rectangle's `y` is then its bottom.
    #[must_use]
    pub const fn y_up(mut self) -> Self {
        self.is_y_up = true;
        self
    }

    /// The scale, negative along a mirrored axis.
    const fn signed_scale(&self) -> Vec2 {
        let Vec2 { x, y } = self.scale;
        Vec2::new(
            if self.flip.x { -x } else { x },
            if self.flip.y == self.is_y_up { y } else { -y },
        )
    }

    /// What the transform does to the pixels that `frame` kept.
    pub(super) const fn upright(&self, frame: &Frame<'_>) -> Mapping {
        let source = frame.source_size().to_vec2();
        let (mut pivot, mut scale) = (frame.pivot(), self.signed_scale());
        if let Some(size) = self.stretch {
            pivot = Vec2::new(source.x / 2.0, source.y / 2.0);
            scale.x *= size.x / source.x.max(1.0);
            scale.y *= size.y / source.y.max(1.0);
        }
        let offset = frame.offset();
        Mapping {
            origin: Vec2::new(pivot.x - float(offset.x), pivot.y - float(offset.y)),
            scale,
        }
    }

    /// Where a point ends up that lies at `point` from the pivot once it is scaled by `scale`.
    const fn place(&self, point: Vec2, scale: Vec2, heading: Vec2) -> Vec2 {
        let (x, y) = (point.x * scale.x, point.y * scale.y);
        Vec2::new(
            self.position.x + x * heading.x - y * heading.y,
            self.position.y + x * heading.y + y * heading.x,
        )
    }
}

/// How a rectangle of pixels is laid over a transform's position, before it is rotated.
pub(super) struct Mapping {
    /// The point that lands on the position, in pixels from the rectangle's top-left.
    pub(super) origin: Vec2,
    /// Negative along a mirrored axis.
    pub(super) scale: Vec2,
}

/// Two triangles that show a frame.
///
/// The corners are the sprite's own top-left, top-right, bottom-right and bottom-left.
/// A flip reverses their winding, so draw without back-face culling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quad {
    /// Where each corner goes.
    pub positions: [Vec2; 4],
    /// Where each corner is on the page, as fractions from its top-left.
    pub uvs: [Vec2; 4],
}

impl Quad {
    /// The corners of the two triangles.
    pub const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
}

impl Frame<'_> {
    /// The corners that draw this frame as `transform` would draw the loose sprite.
    #[must_use]
    pub const fn quad(&self, transform: Transform) -> Quad {
        let Mapping { origin, scale } = transform.upright(self);
        let (size, heading) = (self.size().to_vec2(), heading(transform.radians));
        let (left, right) = (-origin.x, size.x - origin.x);
        let (top, bottom) = (-origin.y, size.y - origin.y);
        Quad {
            positions: [
                transform.place(Vec2::new(left, top), scale, heading),
                transform.place(Vec2::new(right, top), scale, heading),
                transform.place(Vec2::new(right, bottom), scale, heading),
                transform.place(Vec2::new(left, bottom), scale, heading),
            ],
            uvs: self.corner_uvs(),
        }
    }

    const fn corner_uvs(&self) -> [Vec2; 4] {
        let (rect, page) = (self.rect(), self.page_size().to_vec2());
        let (left, right) = (float(rect.x) / page.x, float(rect.right()) / page.x);
        let (top, bottom) = (float(rect.y) / page.y, float(rect.bottom()) / page.y);
        let (top_left, top_right) = (Vec2::new(left, top), Vec2::new(right, top));
        let (bottom_left, bottom_right) = (Vec2::new(left, bottom), Vec2::new(right, bottom));
        match self.rotation() {
            Rotation::None => [top_left, top_right, bottom_right, bottom_left],
            Rotation::Clockwise => [top_right, bottom_right, bottom_left, top_left],
            Rotation::CounterClockwise => [bottom_left, top_left, top_right, bottom_right],
        }
    }

    /// What to draw so that a nine-slice keeps its borders under [`Transform::filling`]: each of
    /// its [`patches`](Self::patches) that is not empty, as a frame with its own transform.
    ///
    /// Any other frame or transform is one piece, itself, so everything can be drawn through this.
    pub fn pieces(self, transform: Transform) -> impl Iterator<Item = (Self, Transform)> {
        let patches = transform.stretch.and_then(|size| {
            self.patches(RectF::new(-size.x / 2.0, -size.y / 2.0, size.x, size.y))
        });
        let whole = patches.is_none().then_some((self, transform));
        let heading = heading(transform.radians);
        let parts = patches.into_iter().flatten().filter_map(move |patch| {
            let target = patch.destination;
            let placed = Transform {
                position: transform.place(centre_of(target), transform.signed_scale(), heading),
                stretch: Some(Vec2::new(target.width, target.height)),
                ..transform
            };
            let shows = patch.source.size().area() > 0 && target.width * target.height > 0.0;
            shows.then_some((self.part(patch.source), placed))
        });
        whole.into_iter().chain(parts)
    }
}

const fn centre_of(rect: RectF) -> Vec2 {
    Vec2::new(rect.x + rect.width / 2.0, rect.y + rect.height / 2.0)
}

/// The cosine and sine of an angle, which `core` does not have.
// The series are summed in `f64` and the count of quarters is at most 4, so the casts lose nothing.
#[allow(clippy::cast_possible_truncation)]
const fn heading(radians: f32) -> Vec2 {
    // Measured in `f32`'s own quarter turn, so that `FRAC_PI_2` and `PI` keep pixels on the grid.
    const QUARTER: f64 = ::core::f32::consts::FRAC_PI_2 as f64;
    let angle = radians as f64 % (4.0 * QUARTER);
    let quarters = (angle / QUARTER + 0.5_f64.copysign(angle)) as i8;
    let rest = angle - quarters as f64 * QUARTER;
    let square = rest * rest;
    let cos =
        1.0 - square / 2.0 * (1.0 - square / 12.0 * (1.0 - square / 30.0 * (1.0 - square / 56.0)));
    let sin =
        1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0)));
    let (cos, sin) = (cos as f32, (sin * rest) as f32);
    match quarters & 3 {
        0 => Vec2::new(cos, sin),
        1 => Vec2::new(-sin, cos),
        2 => Vec2::new(-cos, -sin),
        _ => Vec2::new(sin, -cos),
    }
}
