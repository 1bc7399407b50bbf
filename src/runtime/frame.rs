//! Where a sprite landed.

use super::atlas_id::AtlasId;
use super::attributes::{Pivot, Rotation};
use super::geometry::{Point, Rect, RectF, Size, Vec2};
use super::marks::Marks;
use super::nine_slice::NineSlice;
use super::shape::FrameShape;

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
    pub(super) name: &'a str,
    pub(super) atlas_id: AtlasId,
    pub(super) index: u32,
    pub(super) page: u32,
    pub(super) index_in_page: u32,
    pub(super) page_size: Size,
    pub(super) rect: Rect,
    pub(super) rotation: Rotation,
    pub(super) source_size: Size,
    pub(super) offset: Point,
    pub(super) pivot: Pivot,
    pub(super) nine_slice: Option<NineSlice>,
    pub(crate) marks: Marks<'a>,
    /// What few frames have lies behind this reference, so that a frame stays small as it gains more.
    pub(super) shape: Option<&'a FrameShape<'a>>,
    /// Whether it is from [`sub`](Self::sub). An `Option` of the origin would take 8 more bytes.
    pub(super) is_part: bool,
    /// Its top-left in the whole sprite, which `shape` describes.
    pub(super) origin: Point,
}

impl<'a> Frame<'a> {
    /// An upright, untrimmed frame with its pivot in the centre, alone on a page that just holds it.
    #[must_use]
    pub const fn new(name: &'a str, index: u32, rect: Rect) -> Self {
        Self {
            name,
            atlas_id: AtlasId::NONE,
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
            marks: Marks::Boxes(&[]),
            shape: None,
            is_part: false,
            origin: Point::new(0, 0),
        }
    }

    /// Sets the atlas that it belongs to.
    #[must_use]
    pub const fn with_atlas_id(mut self, atlas_id: AtlasId) -> Self {
        self.atlas_id = atlas_id;
        self
    }

    /// Sets the page and the frame's index in that page's list.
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

    /// Sets the hit mask, the pieces and the outline.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_shape(mut self, shape: &'a FrameShape<'a>) -> Self {
        self.shape = Some(shape);
        self
    }

    /// A plain frame for `rect`, which lies inside this one.
    pub(super) const fn plain(&self, rect: Rect) -> Self {
        Self::new(self.name, self.index, rect)
            .with_atlas_id(self.atlas_id)
            .with_page(self.page, self.page_size, self.index_in_page)
    }

    /// The atlas whose pages it must be drawn from.
    #[must_use]
    pub const fn atlas_id(&self) -> AtlasId {
        self.atlas_id
    }

    /// The sprite's path below its folder, with `/` and no extension.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The frame's index in the atlas's list, which is in natural name order.
    #[must_use]
    pub const fn index(&self) -> usize {
        self.index as usize
    }

    /// The number of the page that holds it, from 0.
    #[must_use]
    pub const fn page(&self) -> usize {
        self.page as usize
    }

    /// The frame's index in its page's list.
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
    ///
    /// It is empty for a [diced](Self::is_diced) frame, which only [`pieces`](Self::pieces) draws.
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

    /// The upright size after trimming. Like [`rect`](Self::rect), it is empty for a diced frame.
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
}
