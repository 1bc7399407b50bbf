//! Ways to say where a pivot is.

use std::hash::{Hash, Hasher};

use crate::runtime::{Pivot, Size};

/// Where a sprite's pivot is, before trimming.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Anchor {
    /// The top-left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top-right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The middle.
    #[default]
    Centre,
    /// The middle of the right edge.
    Right,
    /// The bottom-left corner.
    BottomLeft,
    /// The middle of the bottom edge, where a character's feet are.
    Bottom,
    /// The bottom-right corner.
    BottomRight,
    /// Fractions of the width and height.
    Fraction {
        /// 0 is the left edge and 1 the right.
        x: f64,
        /// 0 is the top edge and 1 the bottom.
        y: f64,
    },
    /// Pixels from the top-left corner.
    Pixels {
        /// Pixels to the right.
        x: f64,
        /// Pixels down.
        y: f64,
    },
}

impl Anchor {
    pub(super) const NAMED: &[(&str, Self)] = &[
        ("top-left", Self::TopLeft),
        ("top", Self::Top),
        ("top-right", Self::TopRight),
        ("left", Self::Left),
        ("centre", Self::Centre),
        ("center", Self::Centre),
        ("right", Self::Right),
        ("bottom-left", Self::BottomLeft),
        ("bottom", Self::Bottom),
        ("bottom-right", Self::BottomRight),
    ];

    pub(crate) fn on(self, size: Size) -> Pivot {
        let (x, y) = match self {
            Self::TopLeft => (0.0, 0.0),
            Self::Top => (0.5, 0.0),
            Self::TopRight => (1.0, 0.0),
            Self::Left => (0.0, 0.5),
            Self::Centre => (0.5, 0.5),
            Self::Right => (1.0, 0.5),
            Self::BottomLeft => (0.0, 1.0),
            Self::Bottom => (0.5, 1.0),
            Self::BottomRight => (1.0, 1.0),
            Self::Fraction { x, y } => (x, y),
            Self::Pixels { x, y } => return Pivot::from_pixels(x, y),
        };
        Pivot::from_pixels(x * f64::from(size.width), y * f64::from(size.height))
    }

    pub(super) fn check(self) -> Result<(), String> {
        const FARTHEST: f64 = 1e6;
        match self {
            Self::Fraction { x, y } | Self::Pixels { x, y }
                if !(x.abs() <= FARTHEST && y.abs() <= FARTHEST) =>
            {
                Err(format!("the pivot {x}, {y} must be within {FARTHEST} of 0"))
            }
            _ => Ok(()),
        }
    }
}

impl Hash for Anchor {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        if let Self::Fraction { x, y } | Self::Pixels { x, y } = self {
            // Adding zero turns -0 into 0, which it equals.
            [x, y].map(|number| (number + 0.0).to_bits()).hash(state);
        }
    }
}
