//! Where a sprite is drawn, and the mapping between its pixels and the world.

use ::core::f32::consts::FRAC_PI_2;

use super::geometry::{RectF, Vec2};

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
    radians: f32,
    /// The size to stretch to. With one, `position` is the sprite's centre and not its pivot.
    stretch: Option<Vec2>,
    scale: Vec2,
    pub(super) border_scale: f32,
    /// How far the pattern has moved, if the sprite repeats in `stretch` instead of growing.
    pub(super) scroll: Option<Vec2>,
    flip: Flip,
    is_flipped_diagonally: bool,
    is_y_up: bool,
}

impl Transform {
    /// Puts the sprite's pivot at `x`, `y`. It flips, scales and rotates about that point.
    #[must_use]
    #[inline]
    pub const fn at(x: f32, y: f32) -> Self {
        Self {
            position: Vec2::new(x, y),
            radians: 0.0,
            stretch: None,
            scale: Vec2::new(1.0, 1.0),
            border_scale: 1.0,
            scroll: None,
            flip: Flip { x: false, y: false },
            is_flipped_diagonally: false,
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

    /// Like [`filling`](Self::filling), but the sprite repeats from the top-left instead of
    /// stretching. A nine-slice keeps its corners, and repeats its edges and its middle.
    ///
    /// Only [`Frame::pieces`](super::frame::Frame::pieces) can draw that, as the engine crates do.
    #[must_use]
    pub const fn tiling(target: RectF) -> Self {
        Self::filling(target).scroll(0.0, 0.0)
    }

    /// Moves the pattern of [`tiling`](Self::tiling) right and down, in the target's units. The
    /// target stays where it is.
    #[must_use]
    pub const fn scroll(mut self, x: f32, y: f32) -> Self {
        self.scroll = Some(Vec2::new(x, y));
        self
    }

    /// Sets the scale of each copy under [`tiling`](Self::tiling), and of a nine-slice's borders
    /// with them. The whole keeps its size.
    #[must_use]
    pub const fn tile_scale(self, factor: f32) -> Self {
        self.border_scale(factor)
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

    /// Sets the scale of a nine-slice's borders under [`filling`](Self::filling). The whole keeps
    /// its size, and the middle takes what is left.
    #[must_use]
    pub const fn border_scale(mut self, factor: f32) -> Self {
        self.border_scale = factor;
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

    /// Sets whether rows and columns change places, before the other two flips.
    #[must_use]
    pub const fn flip_diagonally(mut self, flip: bool) -> Self {
        self.is_flipped_diagonally = flip;
        self
    }

    /// Sets all three flips from the top bits of a global tile ID in an orthogonal or isometric
    /// Tiled map. Start from [`filling`](Self::filling), so that the tile stays in its cell.
    #[must_use]
    pub const fn tiled_flips(self, gid: u32) -> Self {
        self.flip_x(gid & (1 << 31) != 0)
            .flip_y(gid & (1 << 30) != 0)
            .flip_diagonally(gid & (1 << 29) != 0)
    }

    /// Sets the flips from the field `f` of a tile in an `LDtk` level.
    #[must_use]
    pub const fn ldtk_flips(self, bits: u32) -> Self {
        self.flip_x(bits & 1 != 0).flip_y(bits & 2 != 0)
    }

    /// Keeps the sprite upright in a world whose y points up. A rectangle's `y` is then its bottom.
    #[must_use]
    pub const fn y_up(mut self) -> Self {
        self.is_y_up = true;
        self
    }

    // Engines have no diagonal flip, so the next three give it as a mirror and a quarter turn.

    /// The angle to draw at.
    pub(super) const fn angle(&self) -> f32 {
        match (self.is_flipped_diagonally, self.is_y_up) {
            (false, _) => self.radians,
            (true, false) => self.radians + FRAC_PI_2,
            (true, true) => self.radians - FRAC_PI_2,
        }
    }

    /// The scale along the sprite's own axes, negative along a mirrored one.
    #[inline]
    const fn signed_scale(&self) -> Vec2 {
        let (flip_x, flip_y) = if self.is_flipped_diagonally {
            (self.flip.y, !self.flip.x)
        } else {
            (self.flip.x, self.flip.y)
        };
        let Vec2 { x, y } = self.scale;
        Vec2::new(
            if flip_x { -x } else { x },
            if flip_y == self.is_y_up { y } else { -y },
        )
    }

    /// The size to stretch to, along the sprite's own axes.
    pub(super) const fn stretch(&self) -> Option<Vec2> {
        match self.stretch {
            Some(size) => Some(self.swapped_if_diagonal(size)),
            None => None,
        }
    }

    const fn swapped_if_diagonal(&self, size: Vec2) -> Vec2 {
        if self.is_flipped_diagonally {
            Vec2::new(size.y, size.x)
        } else {
            size
        }
    }

    /// What the transform does to a sprite of `size` with this `pivot`.
    #[inline]
    pub(super) const fn mapping(&self, size: Vec2, pivot: Vec2) -> Mapping {
        let mut mapping = self.unstretched(pivot);
        if let Some(target) = self.stretch() {
            mapping.pivot = Vec2::new(size.x / 2.0, size.y / 2.0);
            mapping.scale.x *= target.x / size.x.max(1.0);
            mapping.scale.y *= target.y / size.y.max(1.0);
        }
        mapping
    }

    /// What the transform does to something that has been stretched already.
    #[inline]
    pub(super) const fn unstretched(&self, pivot: Vec2) -> Mapping {
        Mapping {
            pivot,
            scale: self.signed_scale(),
            heading: heading(self.angle()),
            position: self.position,
        }
    }

    /// The transform for one part of a larger picture, such as a patch or a glyph: it stretches
    /// the part over `area`, which `whole` then takes into the world.
    pub(super) const fn of_part(&self, whole: &Mapping, area: RectF) -> Self {
        let own = self.signed_scale();
        let mut part = *self;
        part.scroll = None;
        part.position = whole.to_world(centre_of(area));
        part.stretch = Some(self.swapped_if_diagonal(Vec2::new(area.width, area.height)));
        // Whatever `whole` stretches by is passed on as a scale.
        part.scale.x = whole.scale.x * own.x.signum() * self.scale.x.signum();
        part.scale.y = whole.scale.y * own.y.signum() * self.scale.y.signum();
        part
    }
}

/// Takes the points of an untrimmed sprite into the world and back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mapping {
    /// The point of the sprite that lands on `position`.
    pub(super) pivot: Vec2,
    /// Negative along a mirrored axis.
    pub(super) scale: Vec2,
    heading: Vec2,
    position: Vec2,
}

impl Mapping {
    #[inline]
    pub(super) const fn to_world(self, point: Vec2) -> Vec2 {
        let heading = self.heading;
        let x = (point.x - self.pivot.x) * self.scale.x;
        let y = (point.y - self.pivot.y) * self.scale.y;
        Vec2::new(
            self.position.x + x * heading.x - y * heading.y,
            self.position.y + x * heading.y + y * heading.x,
        )
    }

    /// The result is not finite if the scale is zero.
    pub(super) const fn to_sprite(self, point: Vec2) -> Vec2 {
        let (x, y) = (point.x - self.position.x, point.y - self.position.y);
        let heading = self.heading;
        Vec2::new(
            self.pivot.x + (x * heading.x + y * heading.y) / self.scale.x,
            self.pivot.y + (y * heading.x - x * heading.y) / self.scale.y,
        )
    }
}

const fn centre_of(rect: RectF) -> Vec2 {
    Vec2::new(rect.x + rect.width / 2.0, rect.y + rect.height / 2.0)
}

/// The cosine and sine of an angle, which `core` does not have.
// The series are summed in `f64` and the count of quarters is at most 4, so the casts lose nothing.
#[allow(clippy::cast_possible_truncation)]
#[inline]
const fn heading(radians: f32) -> Vec2 {
    // Measured in `f32`'s own quarter turn, so that `FRAC_PI_2` and `PI` keep pixels on the grid.
    const QUARTER: f64 = FRAC_PI_2 as f64;

    // Most sprites are not turned.
    if radians == 0.0 {
        return Vec2::new(1.0, 0.0);
    }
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
