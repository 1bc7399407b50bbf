//! What few frames have: a hit mask, pieces and an outline. All are measured from the top-left of
//! the untrimmed, upright sprite.
//!
//! The hidden types are public only so that a generated module can make them.

use ::core::convert::TryFrom;

use super::attributes::Rotation;
use super::frame::Frame;
use super::geometry::{Point, Rect, Size};
use super::packed::packed_frame;

/// A frame's hit mask, pieces and outline.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FrameShape<'a> {
    /// Without one, the whole sprite can be hit.
    pub mask: Option<FrameMask<'a>>,
    /// None, unless the frame is diced.
    pub pieces: &'a [FramePiece],
    /// Without one, the frame's mesh is its rectangle.
    pub outline: Option<FrameOutline<'a>>,
}

/// The pixels that can be hit.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameMask<'a> {
    area: Rect,
    bits: &'a [u8],
}

impl<'a> FrameMask<'a> {
    /// `bits` has one for each pixel of `area`, highest first. Each row starts a new byte.
    #[must_use]
    pub const fn new(area: Rect, bits: &'a [u8]) -> Self {
        Self { area, bits }
    }

    /// The part of the sprite that it has bits for.
    #[must_use]
    pub const fn area(&self) -> Rect {
        self.area
    }

    /// The bits, as [`new`](Self::new) takes them.
    #[must_use]
    pub const fn bits(&self) -> &'a [u8] {
        self.bits
    }

    pub(crate) fn covers(&self, pixel: Point) -> bool {
        let bit = || {
            let x = pixel.x.checked_sub(self.area.x)?;
            let y = pixel.y.checked_sub(self.area.y)?;
            let at = u64::from(y) * u64::from(self.area.width.div_ceil(8)) + u64::from(x / 8);
            let byte = self.bits.get(usize::try_from(at).ok()?)?;
            Some(x < self.area.width && byte & (0x80 >> (x % 8)) != 0)
        };
        bit().unwrap_or(false)
    }
}

/// One rectangle of a diced sprite, and where its pixels are.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FramePiece {
    pub(super) offset: Point,
    pub(super) page: u32,
    pub(super) page_size: Size,
    pub(super) rect: Rect,
    pub(super) rotation: Rotation,
}

impl FramePiece {
    /// The piece whose top-left is at `offset` in the sprite, and which covers `rect` of its page.
    #[must_use]
    pub const fn new(
        offset: Point,
        page: u32,
        page_size: Size,
        rect: Rect,
        rotation: Rotation,
    ) -> Self {
        Self {
            offset,
            page,
            page_size,
            rect,
            rotation,
        }
    }

    /// A piece as a generated module writes it, for the reason that `packed_frame` gives.
    /// `geometry` has 4 hexadecimal digits each for the rectangle's x, y, width and height, the
    /// page's width and height, and the offset's x and y. `place` has the page, then 1 for the rotation.
    #[must_use]
    pub const fn packed(geometry: u128, place: u16) -> Self {
        let frame = packed_frame("", geometry, place as u128);
        Self {
            offset: frame.offset,
            page: frame.page,
            page_size: frame.source_size,
            rect: frame.rect,
            rotation: frame.rotation,
        }
    }
}

/// A polygon round a sprite's visible pixels. [`Frame::mesh`] places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameOutline<'a> {
    vertices: &'a [[u32; 2]],
    triangles: &'a [[u16; 3]],
}

impl<'a> FrameOutline<'a> {
    /// The outline with these [`vertices`](Self::vertices) and [`triangles`](Self::triangles).
    #[doc(hidden)]
    #[must_use]
    pub const fn new(vertices: &'a [[u32; 2]], triangles: &'a [[u16; 3]]) -> Self {
        Self {
            vertices,
            triangles,
        }
    }

    /// The x and y of each corner, in pixels from the untrimmed sprite's top-left.
    #[must_use]
    pub const fn vertices(&self) -> &'a [[u32; 2]] {
        self.vertices
    }

    /// The triangles that fill it, as indexes into [`vertices`](Self::vertices).
    #[must_use]
    pub const fn triangles(&self) -> &'a [[u16; 3]] {
        self.triangles
    }
}

impl<'a> Frame<'a> {
    /// Whether it is stored as several rectangles, which [`pieces`](Self::pieces) gives.
    #[must_use]
    pub const fn is_diced(&self) -> bool {
        matches!(self.shape, Some(shape) if !shape.pieces.is_empty())
    }

    /// Whether [`hit`](Self::hit) goes by its pixels.
    #[must_use]
    pub const fn has_hit_mask(&self) -> bool {
        matches!(self.shape, Some(FrameShape { mask: Some(_), .. }))
    }

    /// The hit mask of the whole sprite.
    #[allow(dead_code)] // Only the writers of descriptors ask.
    pub(crate) fn hit_mask(&self) -> Option<FrameMask<'a>> {
        self.shape?.mask
    }

    /// The polygon round its visible pixels, if it was packed with one. A [`sub`](Self::sub) has none.
    #[must_use]
    pub const fn outline(&self) -> Option<FrameOutline<'a>> {
        match self.shape {
            Some(shape) if !self.is_part => shape.outline,
            _ => None,
        }
    }
}
