//! What a frame says besides its rectangles: its turn and its pivot.

use super::geometry::{Size, Vec2};

/// How a frame's pixels were turned when they were put on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// Stored upright.
    #[default]
    None,
    /// The sprite's top edge lies along the rectangle's right edge.
    Clockwise,
    /// The sprite's top edge lies along the rectangle's left edge, as `libGDX` stores it.
    CounterClockwise,
}

impl Rotation {
    /// The size of a `size` rectangle after this turn, or before it.
    #[must_use]
    pub const fn apply(self, size: Size) -> Size {
        match self {
            Self::None => size,
            Self::Clockwise | Self::CounterClockwise => size.turned(),
        }
    }
}

/// A point in the untrimmed sprite, in fixed point so that frames are `Eq` and `Hash`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pivot {
    /// Ten-thousandths of a pixel from the left.
    pub x: i64,
    /// Ten-thousandths of a pixel from the top.
    pub y: i64,
}

// Pivots are a few million units at most, which floats hold exactly enough.
#[allow(clippy::cast_precision_loss, clippy::cast_possible_truncation)]
impl Pivot {
    /// Units in one pixel. Decimal, so that a fraction such as 0.3 of any size is exact.
    pub const UNITS_PER_PIXEL: i64 = 10_000;
    pub(super) const HALF_PIXEL: i64 = Self::UNITS_PER_PIXEL / 2;

    /// The middle of a sprite of `size`.
    #[must_use]
    pub const fn centre_of(size: Size) -> Self {
        Self {
            x: size.width as i64 * Self::HALF_PIXEL,
            y: size.height as i64 * Self::HALF_PIXEL,
        }
    }

    /// The nearest pivot to a point given in pixels.
    #[must_use]
    pub const fn from_pixels(x: f64, y: f64) -> Self {
        let scale = Self::UNITS_PER_PIXEL as f64;
        Self {
            x: (x * scale + 0.5_f64.copysign(x)) as i64,
            y: (y * scale + 0.5_f64.copysign(y)) as i64,
        }
    }

    /// The x and y in pixels, as exactly as they are stored.
    #[allow(dead_code)] // Only the writers of descriptors ask.
    pub(crate) const fn to_exact_pixels(self) -> [f64; 2] {
        let scale = Self::UNITS_PER_PIXEL as f64;
        [self.x as f64 / scale, self.y as f64 / scale]
    }

    /// The point in pixels.
    #[must_use]
    pub const fn to_pixels(self) -> Vec2 {
        let scale = Self::UNITS_PER_PIXEL as f64;
        Vec2::new(
            (self.x as f64 / scale) as f32,
            (self.y as f64 / scale) as f32,
        )
    }
}
