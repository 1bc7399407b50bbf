//! An image in memory.

use alloc::vec::Vec;
use core::fmt;

use crate::runtime::Size;
#[cfg(feature = "build")]
use crate::runtime::{Flip, Rect};
#[cfg(feature = "bundle")]
use crate::runtime::{Point, Rotation};

/// RGBA pixels of 8 bits a channel, row by row from the top-left.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    size: Size,
    rgba: Vec<u8>,
}

impl Image {
    /// Wraps `rgba`, or gives `None` unless it holds exactly four bytes for each pixel of `size`.
    pub fn from_rgba(size: Size, rgba: Vec<u8>) -> Option<Self> {
        (size.area().checked_mul(4) == Some(rgba.len() as u64)).then_some(Self { size, rgba })
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixels.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The pixels, without a copy.
    pub fn into_rgba(self) -> Vec<u8> {
        self.rgba
    }
}

/// Drawing.
#[cfg(feature = "bundle")]
impl Image {
    /// A transparent image. The caller has checked `size` against a limit.
    pub(crate) fn blank(size: Size) -> Self {
        Self {
            size,
            rgba: alloc::vec![0; size.area() as usize * 4],
        }
    }

    pub(crate) fn rgba_mut(&mut self) -> &mut [u8] {
        &mut self.rgba
    }

    /// The bytes in one row.
    pub(crate) fn stride(&self) -> usize {
        self.size.width as usize * 4
    }

    /// Overwrites the pixels from `position` on with `other`, which the caller has checked to fit.
    pub(crate) fn paste(&mut self, other: &Self, position: Point) {
        let (stride, length) = (self.stride(), other.stride());
        let (to, from) = (self.rgba.as_mut_slice(), other.rgba.as_slice());
        let mut start = position.y as usize * stride + position.x as usize * 4;
        let mut read = 0;
        while read < from.len() {
            to[start..start + length].copy_from_slice(&from[read..read + length]);
            start += stride;
            read += length;
        }
    }

    /// The image as a page stores it under `rotation`.
    pub(crate) fn turned(&self, rotation: Rotation) -> Self {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        if rotation == Rotation::None {
            return self.clone();
        }
        let clockwise = rotation == Rotation::Clockwise;
        let mut turned = Self::blank(self.size.turned());
        let (from, to) = (
            self.rgba.as_chunks::<4>().0,
            turned.rgba.as_chunks_mut::<4>().0,
        );
        let mut y = 0;
        while y < height {
            let mut x = 0;
            while x < width {
                let target = if clockwise {
                    x * height + height - 1 - y
                } else {
                    (width - 1 - x) * height + y
                };
                to[target] = from[y * width + x];
                x += 1;
            }
            y += 1;
        }
        turned
    }
}

/// Cutting.
#[cfg(feature = "build")]
impl Image {
    /// A copy of `rect`, which the caller has checked to be inside the image.
    pub(crate) fn crop(&self, rect: Rect) -> Self {
        let (stride, length) = (self.stride(), rect.width as usize * 4);
        let mut rgba = Vec::with_capacity(length * rect.height as usize);
        for y in rect.y..rect.bottom() {
            let start = y as usize * stride + rect.x as usize * 4;
            rgba.extend_from_slice(&self.rgba[start..start + length]);
        }
        Self {
            size: rect.size(),
            rgba,
        }
    }

    pub(crate) fn mirror(&mut self, flip: Flip) {
        let (width, pixels) = (self.size.width as usize, self.rgba.as_chunks_mut::<4>().0);
        // Reversing all the pixels mirrors them both ways.
        if flip.y {
            pixels.reverse();
        }
        if flip.x != flip.y {
            pixels.chunks_mut(width.max(1)).for_each(<[_]>::reverse);
        }
    }

    /// The upright pixels of a frame at `rect`, which the caller has checked to be inside the image.
    pub(crate) fn cut(&self, rect: Rect, rotation: Rotation) -> Self {
        let stored = self.crop(rect);
        match rotation {
            Rotation::None => stored,
            Rotation::Clockwise => stored.turned(Rotation::CounterClockwise),
            Rotation::CounterClockwise => stored.turned(Rotation::Clockwise),
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({})", self.size)
    }
}

#[cfg(feature = "build")]
impl Rect {
    /// The box round both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        );
        Self::new(x, y, right - x, bottom - y)
    }
}
