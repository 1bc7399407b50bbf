//! Factors by which art is scaled.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::hash::{Hash, Hasher};

use crate::runtime::{Point, Rect, Size};

/// How a sprite's pixels are computed at another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resample {
    /// Each new pixel is a mean of the old ones, in linear light and weighted by alpha.
    #[default]
    Smooth,
    /// Each new pixel is a copy of the nearest old one, as pixel art needs.
    Nearest,
}

impl Resample {
    /// Every way to resample.
    pub const ALL: &[Self] = &[Self::Smooth, Self::Nearest];

    /// The name used on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Smooth => "smooth",
            Self::Nearest => "nearest",
        }
    }
}

/// A scale as the user wrote it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale(pub f64);

impl Scale {
    pub(crate) const ONE: Self = Self(1.0);

    pub(crate) fn is_in_range(self) -> bool {
        (1.0 / 64.0..=64.0).contains(&self.0)
    }

    /// The error is a whole message about the option or rule `key`.
    pub(crate) fn check(self, key: &str) -> Result<(), String> {
        if self.is_in_range() {
            return Ok(());
        }
        Err(format!(
            "`{key}` has {self}, but a scale must be from 1/64 to 64"
        ))
    }

    /// Whether the two differ by no more than a third does from `0.333`.
    pub(crate) fn is_near(self, other: Self) -> bool {
        (self.0 / other.0 - 1.0).abs() < 0.0015
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::ONE
    }
}

impl Hash for Scale {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The size of one resolution's pages over that of the first resolution's, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ratio {
    pub numerator: u32,
    pub denominator: u32,
}

impl Ratio {
    pub(crate) fn new(numerator: u32, denominator: u32) -> Self {
        let divisor = common_divisor(numerator, denominator).max(1);
        Self {
            numerator: numerator / divisor,
            denominator: denominator / divisor,
        }
    }

    /// The simplest one that is near `factor`.
    pub(crate) fn near(factor: f64) -> Option<Self> {
        (1..=64)
            .map(|denominator| {
                Self::new(round(factor * f64::from(denominator)) as u32, denominator)
            })
            .find(|ratio| Scale(ratio.value()).is_near(Scale(factor)))
    }

    pub(crate) fn value(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }

    pub(crate) fn inverse(self) -> Self {
        Self {
            numerator: self.denominator,
            denominator: self.numerator,
        }
    }

    /// `length` times this, rounded down.
    pub(crate) fn of(self, length: u32) -> u32 {
        let scaled = u64::from(length) * u64::from(self.numerator) / u64::from(self.denominator);
        scaled.try_into().unwrap_or(u32::MAX)
    }

    /// `length` times this, rounded up.
    pub(crate) fn of_at_least(self, length: u32) -> u32 {
        let scaled =
            (u64::from(length) * u64::from(self.numerator)).div_ceil(self.denominator.into());
        scaled.try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn of_point(self, point: Point) -> Point {
        Point::new(self.of(point.x), self.of(point.y))
    }

    pub(crate) fn of_size(self, size: Size) -> Size {
        Size::new(self.of(size.width), self.of(size.height))
    }

    pub(crate) fn of_rect(self, rect: Rect) -> Rect {
        Rect::at(self.of_point(rect.position()), self.of_size(rect.size()))
    }
}

/// `f64::round`, which `core` does not have, for numbers that fit an `i64`.
pub(crate) fn round(number: f64) -> f64 {
    let whole = number as i64 as f64;
    match (number - whole).abs() >= 0.5 {
        true => whole + number.signum(),
        false => whole,
    }
}

/// `f64::ceil`, likewise.
pub(crate) fn round_up(number: f64) -> f64 {
    let whole = number as i64 as f64;
    whole + f64::from(u8::from(whole < number))
}

fn common_divisor(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The least common multiple. Zero and overflow give values that the layout refuses.
pub(crate) fn common_multiple(a: u32, b: u32) -> u32 {
    (a / common_divisor(a, b).max(1)).saturating_mul(b)
}
