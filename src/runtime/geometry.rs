//! Points, sizes and rectangles. Units are pixels, the origin is the top-left and y points down.

use ::core::fmt;

/// A position in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Pixels from the left.
    pub x: u32,
    /// Pixels from the top.
    pub y: u32,
}

impl Point {
    /// The point `x` pixels from the left and `y` from the top.
    #[must_use]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The point as floats.
    #[must_use]
    pub const fn to_vec2(self) -> Vec2 {
        Vec2::new(float(self.x), float(self.y))
    }
}

/// A size in whole pixels. It prints as `64x32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Size {
    /// A size of `width` by `height` pixels.
    #[must_use]
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    #[must_use]
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// The size after a quarter turn.
    #[must_use]
    pub const fn turned(self) -> Self {
        Self::new(self.height, self.width)
    }

    /// Whether neither side is longer than the same side of `limit`.
    #[must_use]
    pub const fn fits_in(self, limit: Self) -> bool {
        self.width <= limit.width && self.height <= limit.height
    }

    /// The size as floats.
    #[must_use]
    pub const fn to_vec2(self) -> Vec2 {
        Vec2::new(float(self.width), float(self.height))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Rect {
    /// The rectangle whose top-left pixel is `x`, `y`.
    #[must_use]
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The rectangle of `size` whose top-left pixel is `position`.
    #[must_use]
    pub const fn at(position: Point, size: Size) -> Self {
        Self::new(position.x, position.y, size.width, size.height)
    }

    /// The top-left pixel.
    #[must_use]
    pub const fn position(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    #[must_use]
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first column to the right of the rectangle.
    #[must_use]
    pub const fn right(self) -> u32 {
        self.x.saturating_add(self.width)
    }

    /// The first row below the rectangle.
    #[must_use]
    pub const fn bottom(self) -> u32 {
        self.y.saturating_add(self.height)
    }

    /// Whether the rectangle lies inside an image of `size`.
    #[must_use]
    pub const fn is_inside(self, size: Size) -> bool {
        self.x as u64 + self.width as u64 <= size.width as u64
            && self.y as u64 + self.height as u64 <= size.height as u64
    }

    /// The part that lies inside `bounds`. If there is none, an empty rectangle on their edge.
    pub(super) const fn clipped_to(self, bounds: Self) -> Self {
        const fn clamp(value: u32, least: u32, most: u32) -> u32 {
            if value < least {
                least
            } else if value > most {
                most
            } else {
                value
            }
        }
        let x = clamp(self.x, bounds.x, bounds.right());
        let y = clamp(self.y, bounds.y, bounds.bottom());
        let right = clamp(self.right(), x, bounds.right());
        let bottom = clamp(self.bottom(), y, bounds.bottom());
        Self::new(x, y, right - x, bottom - y)
    }

    /// The rectangle as floats.
    #[must_use]
    pub const fn to_f32(self) -> RectF {
        RectF::new(
            float(self.x),
            float(self.y),
            float(self.width),
            float(self.height),
        )
    }
}

/// A distance inward from each edge of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Insets {
    /// Pixels from the left edge.
    pub left: u32,
    /// Pixels from the top edge.
    pub top: u32,
    /// Pixels from the right edge.
    pub right: u32,
    /// Pixels from the bottom edge.
    pub bottom: u32,
}

impl Insets {
    /// The four distances, clockwise from the left.
    #[must_use]
    pub const fn new(left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    /// Whether opposite insets leave each other room in a rectangle of `size`.
    #[must_use]
    pub const fn fits_in(self, size: Size) -> bool {
        self.left as u64 + self.right as u64 <= size.width as u64
            && self.top as u64 + self.bottom as u64 <= size.height as u64
    }
}

/// A position, size or scale in floats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// The horizontal part.
    pub x: f32,
    /// The vertical part.
    pub y: f32,
}

impl Vec2 {
    /// The vector `x`, `y`.
    #[must_use]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

/// A rectangle in floats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RectF {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The distance across.
    pub width: f32,
    /// The distance down.
    pub height: f32,
}

impl RectF {
    /// The rectangle whose top-left corner is `x`, `y`.
    #[must_use]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }
}

/// Exact up to 2^24, which is far beyond any texture.
#[allow(clippy::cast_precision_loss)]
pub(super) const fn float(pixels: u32) -> f32 {
    pixels as f32
}

/// As [`float`], for a distance that may be negative.
#[allow(clippy::cast_precision_loss)]
pub(super) const fn signed_float(pixels: i32) -> f32 {
    pixels as f32
}
