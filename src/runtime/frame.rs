//! Where a sprite landed.

use super::geometry::{Point, Rect, RectF, Size, Vec2};
use super::nine_slice::NineSlice;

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

    /// The middle of a sprite of `size`.
    #[must_use]
    pub const fn centre_of(size: Size) -> Self {
        let half = Self::UNITS_PER_PIXEL / 2;
        Self {
            x: size.width as i64 * half,
            y: size.height as i64 * half,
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

/// A named rectangle on a sprite, such as a hit box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedBox<'a> {
    name: &'a str,
    x: i32,
    y: i32,
    size: Size,
}

impl<'a> NamedBox<'a> {
    /// A box whose top-left is `x`, `y` in the untrimmed sprite. It may stick out.
    #[must_use]
    pub const fn new(name: &'a str, x: i32, y: i32, size: Size) -> Self {
        Self { name, x, y, size }
    }

    /// The name that the artist gave it.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Pixels from the untrimmed sprite's left edge.
    #[must_use]
    pub const fn x(&self) -> i32 {
        self.x
    }

    /// Pixels from the untrimmed sprite's top edge.
    #[must_use]
    pub const fn y(&self) -> i32 {
        self.y
    }

    /// The width and height.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }
}

/// Where a sprite landed, and how to put it back together.
///
/// ```text
///    the sprite                     the page
///   +------------+ source_size     +--------------------+
///   | offset     |                 |      rect          |
///   |   +----+   |                 |     +------+       |
///   |   |size|   |   trim, turn    |     |      |       |
///   |   |    |   |  ----------->   |     +------+       |
///   |   +----+   |                 |                    |
///   +------------+                 +--------------------+
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame<'a> {
    name: &'a str,
    index: u32,
    page: u32,
    index_in_page: u32,
    page_size: Size,
    rect: Rect,
    rotation: Rotation,
    source_size: Size,
    offset: Point,
    pivot: Pivot,
    nine_slice: Option<NineSlice>,
    boxes: &'a [NamedBox<'a>],
}

impl<'a> Frame<'a> {
    /// An upright, untrimmed frame with its pivot in the centre, alone on a page that just holds it.
    #[must_use]
    pub const fn new(name: &'a str, index: u32, rect: Rect) -> Self {
        Self {
            name,
            index,
            page: 0,
            index_in_page: 0,
            page_size: Size::new(rect.right(), rect.bottom()),
            rect,
            rotation: Rotation::None,
            source_size: rect.size(),
            offset: Point::new(0, 0),
            pivot: Pivot::centre_of(rect.size()),
            nine_slice: None,
            boxes: &[],
        }
    }

    /// Sets the page and the frame's place in that page's list.
    #[must_use]
    pub const fn with_page(mut self, page: u32, page_size: Size, index_in_page: u32) -> Self {
        self.page = page;
        self.page_size = page_size;
        self.index_in_page = index_in_page;
        self
    }

    /// Sets the turn and the trim, and moves the pivot to the centre of the source.
    #[must_use]
    pub const fn with_source(
        mut self,
        rotation: Rotation,
        source_size: Size,
        offset: Point,
    ) -> Self {
        self.rotation = rotation;
        self.source_size = source_size;
        self.offset = offset;
        self.pivot = Pivot::centre_of(source_size);
        self
    }

    /// Sets the pivot.
    #[must_use]
    pub const fn with_pivot(mut self, pivot: Pivot) -> Self {
        self.pivot = pivot;
        self
    }

    /// Makes the frame a nine-slice.
    #[must_use]
    pub const fn with_nine_slice(mut self, nine_slice: NineSlice) -> Self {
        self.nine_slice = Some(nine_slice);
        self
    }

    /// Sets the named boxes.
    #[must_use]
    pub const fn with_boxes(mut self, boxes: &'a [NamedBox<'a>]) -> Self {
        self.boxes = boxes;
        self
    }

    /// A plain frame for `rect`, which lies inside this one.
    pub(super) const fn part(&self, rect: Rect) -> Self {
        Self::new(self.name, self.index, rect).with_page(
            self.page,
            self.page_size,
            self.index_in_page,
        )
    }

    /// The sprite's path below its folder, with `/` and no extension.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The frame's place in the atlas's list, which is in natural name order.
    #[must_use]
    pub const fn index(&self) -> usize {
        self.index as usize
    }

    /// The number of the page that holds it, from 0.
    #[must_use]
    pub const fn page(&self) -> usize {
        self.page as usize
    }

    /// The frame's place in its page's list.
    #[must_use]
    pub const fn index_in_page(&self) -> usize {
        self.index_in_page as usize
    }

    /// The size of the page that holds it.
    #[must_use]
    pub const fn page_size(&self) -> Size {
        self.page_size
    }

    /// The pixels it covers on the page. Width and height are swapped if it is rotated.
    #[must_use]
    pub const fn rect(&self) -> Rect {
        self.rect
    }

    /// [`rect`](Self::rect) as fractions of the page, from its top-left.
    #[must_use]
    pub const fn uv(&self) -> RectF {
        let rect = self.rect.to_f32();
        let page = self.page_size.to_vec2();
        RectF::new(
            rect.x / page.x,
            rect.y / page.y,
            rect.width / page.x,
            rect.height / page.y,
        )
    }

    /// The upright size after trimming.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.rotation.apply(self.rect.size())
    }

    /// The size before trimming.
    #[must_use]
    pub const fn source_size(&self) -> Size {
        self.source_size
    }

    /// How many columns and rows were trimmed from the left and the top.
    #[must_use]
    pub const fn offset(&self) -> Point {
        self.offset
    }

    /// Whether anything was trimmed.
    #[must_use]
    pub const fn is_trimmed(&self) -> bool {
        !self.source_size.fits_in(self.size())
    }

    /// Which way it lies on the page.
    #[must_use]
    pub const fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// Whether it lies on its side.
    #[must_use]
    pub const fn is_rotated(&self) -> bool {
        !matches!(self.rotation, Rotation::None)
    }

    /// The point it is placed, turned and flipped about, in pixels from the untrimmed top-left.
    #[must_use]
    pub const fn pivot(&self) -> Vec2 {
        self.pivot.to_pixels()
    }

    /// [`pivot`](Self::pivot) as it is stored.
    #[must_use]
    pub const fn exact_pivot(&self) -> Pivot {
        self.pivot
    }

    /// The borders that do not stretch, if it is a nine-slice.
    #[must_use]
    pub const fn nine_slice(&self) -> Option<NineSlice> {
        self.nine_slice
    }

    /// The named boxes, such as hit boxes.
    #[must_use]
    pub const fn boxes(&self) -> &'a [NamedBox<'a>] {
        self.boxes
    }

    /// The box called `name`.
    #[must_use]
    pub fn named_box(&self, name: &str) -> Option<NamedBox<'a>> {
        self.boxes.iter().find(|named| named.name == name).copied()
    }
}
