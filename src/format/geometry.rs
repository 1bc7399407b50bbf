//! Points, sizes and rectangles as descriptors give them, which may be fractional.

use crate::runtime::{Rotation, Size};

/// How far from a whole number a coordinate may be and still count as one.
pub(super) const ROUNDING_NOISE: f64 = 1e-3;

/// A point that may be fractional or negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// Pixels from the left.
    pub x: f64,
    /// Pixels from the top.
    pub y: f64,
}

/// A size that may be fractional.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// Pixels across.
    pub width: f64,
    /// Pixels down.
    pub height: f64,
}

/// A rectangle that may be fractional.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// Pixels across.
    pub width: f64,
    /// Pixels down.
    pub height: f64,
}

impl Position {
    /// The point `x` pixels from the left and `y` from the top.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

impl Extent {
    /// A size of `width` by `height` pixels.
    pub const fn new(width: f64, height: f64) -> Self {
        Self { width, height }
    }

    /// The size after `rotation`, or before it.
    pub(super) const fn turned_by(self, rotation: Rotation) -> Self {
        match rotation {
            Rotation::None => self,
            _ => Self::new(self.height, self.width),
        }
    }

    /// The size rounded up, or `None` if it is empty. Tools write 0 for an unknown size.
    pub(super) fn to_page_size(self) -> Option<Size> {
        (self.width > 0.0 && self.height > 0.0)
            .then(|| Size::new(self.width.ceil() as u32, self.height.ceil() as u32))
    }

    /// The point that lies `fraction` of the way across and down.
    pub(super) const fn point_at(self, fraction: Position) -> Position {
        Position::new(fraction.x * self.width, fraction.y * self.height)
    }
}

impl Region {
    /// The rectangle whose top-left corner is `x`, `y`.
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::at(Position::new(x, y), Extent::new(width, height))
    }

    pub(super) const fn at(Position { x, y }: Position, Extent { width, height }: Extent) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub(super) const fn position(self) -> Position {
        Position::new(self.x, self.y)
    }

    pub(super) const fn size(self) -> Extent {
        Extent::new(self.width, self.height)
    }
}
