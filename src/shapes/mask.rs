//! One bit for each pixel, or for each square cell of pixels.
//!
//! Unoptimised, a call costs more than the work in it. So this module, and `dice` and `outline`
//! which build on it, use plain index loops and handle 64 bits at a time.

use crate::pixels::Image;
use crate::runtime::{Point, Rect, Size};

/// A rectangle by its edges, which may be negative. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    pub(crate) const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub(crate) const fn of(rect: Rect) -> Self {
        Self::new(
            rect.x as i32,
            rect.y as i32,
            rect.right() as i32,
            rect.bottom() as i32,
        )
    }

    pub(crate) const fn width(self) -> i32 {
        self.right - self.left
    }

    pub(crate) const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(crate) const fn size(self) -> Size {
        Size::new(self.width() as u32, self.height() as u32)
    }

    /// No edge may be negative.
    pub(crate) const fn to_rect(self) -> Rect {
        Rect::at(Point::new(self.left as u32, self.top as u32), self.size())
    }

    pub(crate) const fn moved(self, x: i32, y: i32) -> Self {
        Self::new(self.left + x, self.top + y, self.right + x, self.bottom + y)
    }

    pub(crate) const fn scaled(self, by: i32) -> Self {
        Self::new(
            self.left * by,
            self.top * by,
            self.right * by,
            self.bottom * by,
        )
    }

    /// What the two have in common, if anything.
    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        if self.left >= other.right
            || other.left >= self.right
            || self.top >= other.bottom
            || other.top >= self.bottom
        {
            return None;
        }
        Some(Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        ))
    }

    /// The box round both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }
}

/// Where the set bits of one row or column begin and end. Without any, `start >= end`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: i32,
    pub end: i32,
}

const NO_SPAN: Span = Span { start: 0, end: 0 };

/// A grid of bits. Every `Bounds` that a method takes must be inside it and not empty.
#[derive(Clone)]
pub(crate) struct Mask {
    pub width: i32,
    pub height: i32,
    /// The words in one row. Column `x` is bit `x % 64` of word `x / 64`.
    pub stride: usize,
    pub words: Box<[u64]>,
}

/// The words of a row that some columns touch, and those columns' bits in the outer two.
struct Columns {
    first: usize,
    last: usize,
    first_bits: u64,
    last_bits: u64,
}

impl Columns {
    #[inline(always)]
    fn new(left: i32, right: i32) -> Self {
        Self {
            first: (left >> 6) as usize,
            last: ((right - 1) >> 6) as usize,
            first_bits: !0 << (left & 63),
            last_bits: !0 >> (63 - ((right - 1) & 63)),
        }
    }

    #[inline(always)]
    fn bits(&self, word: usize) -> u64 {
        (if word == self.first {
            self.first_bits
        } else {
            !0
        }) & (if word == self.last {
            self.last_bits
        } else {
            !0
        })
    }
}

impl Mask {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        let stride = (width as usize).div_ceil(64);
        Self {
            width,
            height,
            stride,
            words: vec![0; stride * height as usize].into(),
        }
    }

    /// The pixels that a sprite must draw: its visible ones, and those within `reach` of them,
    /// which filtering makes partly visible.
    pub(crate) fn needed(image: &Image, reach: u32) -> Self {
        let size = image.size();
        let mut mask = Self::new(size.width as i32, size.height as i32);
        let (rgba, words) = (image.rgba(), &mut *mask.words);
        let (width, mut alpha, mut row) = (size.width as usize, 3, 0);
        while alpha < rgba.len() {
            let mut x = 0;
            while x < width {
                if rgba[alpha] != 0 {
                    words[row + (x >> 6)] |= 1 << (x & 63);
                }
                alpha += 4;
                x += 1;
            }
            row += mask.stride;
        }
        (0..reach).for_each(|_| mask.grow());
        mask
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::new(0, 0, self.width, self.height)
    }

    /// Whether a bit is set. None is outside the mask.
    #[inline(always)]
    pub(crate) fn has(&self, x: i32, y: i32) -> bool {
        x >= 0
            && y >= 0
            && x < self.width
            && y < self.height
            && self.words[y as usize * self.stride + (x >> 6) as usize] >> (x & 63) & 1 != 0
    }

    /// Whether row `y` has a set bit from `left` up to `right`.
    #[inline(always)]
    pub(crate) fn any_in_row(&self, y: i32, left: i32, right: i32) -> bool {
        let (columns, row) = (Columns::new(left, right), y as usize * self.stride);
        let mut word = columns.first;
        while word <= columns.last && self.words[row + word] & columns.bits(word) == 0 {
            word += 1;
        }
        word <= columns.last
    }

    pub(crate) fn fill(&mut self, bounds: Bounds) {
        let columns = Columns::new(bounds.left, bounds.right);
        let mut row = bounds.top as usize * self.stride;
        while row < bounds.bottom as usize * self.stride {
            let mut word = columns.first;
            while word <= columns.last {
                self.words[row + word] |= columns.bits(word);
                word += 1;
            }
            row += self.stride;
        }
    }

    /// Sets the eight neighbours of every set bit.
    pub(crate) fn grow(&mut self) {
        let (stride, columns) = (self.stride, Columns::new(0, self.width));
        let before = self.words.clone();
        let (before, words) = (&*before, &mut *self.words);
        let (mut row, count) = (0, words.len());
        while row < count {
            let mut word = 0;
            while word < stride {
                let at = row + word;
                let mut wide = before[at] | before[at] << 1 | before[at] >> 1;
                if word > 0 {
                    wide |= before[at - 1] >> 63;
                }
                if word + 1 < stride {
                    wide |= before[at + 1] << 63;
                } else {
                    wide &= columns.last_bits;
                }
                words[at] |= wide;
                if row > 0 {
                    words[at - stride] |= wide;
                }
                if at + stride < count {
                    words[at + stride] |= wide;
                }
                word += 1;
            }
            row += stride;
        }
    }

    /// One bit for each square of `cell` bits, set if any of them is. The squares start `x` and `y`
    /// bits before this mask does, and `size` of them must cover it.
    pub(crate) fn in_cells(&self, cell: i32, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        let mut cells = Self::new(width, height);
        let (from, to) = (&*self.words, &mut *cells.words);
        let (mut at, count) = (0, from.len());
        while at < count {
            let row = (((at / self.stride) as i32 + y) / cell) as usize * cells.stride;
            let (start, mut bits) = ((at % self.stride) as i32 * 64 + x, from[at]);
            while bits != 0 {
                // A whole run of set bits at a time.
                let first = bits.trailing_zeros();
                let end = first + (!(bits >> first)).trailing_zeros();
                bits = if end < 64 { bits >> end << end } else { 0 };
                let columns = Columns::new(
                    (start + first as i32) / cell,
                    (start + end as i32 - 1) / cell + 1,
                );
                to[row + columns.first] |= columns.bits(columns.first);
                to[row + columns.last] |= columns.bits(columns.last);
            }
            at += 1;
        }
        cells
    }

    /// Takes the bits within `bounds` from `other`, which has the same size.
    pub(crate) fn copy_from(&mut self, other: &Self, bounds: Bounds) {
        let columns = Columns::new(bounds.left, bounds.right);
        let (from, to) = (&*other.words, &mut *self.words);
        let mut row = bounds.top as usize * self.stride;
        while row < bounds.bottom as usize * self.stride {
            let mut word = columns.first;
            while word <= columns.last {
                to[row + word] ^= (to[row + word] ^ from[row + word]) & columns.bits(word);
                word += 1;
            }
            row += self.stride;
        }
    }

    /// The number of set bits within `bounds`.
    pub(crate) fn count(&self, bounds: Bounds) -> i64 {
        let (columns, words) = (Columns::new(bounds.left, bounds.right), &*self.words);
        let (mut row, mut count) = (bounds.top as usize * self.stride, 0);
        while row < bounds.bottom as usize * self.stride {
            let mut word = columns.first;
            while word <= columns.last {
                count += (words[row + word] & columns.bits(word)).count_ones() as i64;
                word += 1;
            }
            row += self.stride;
        }
        count
    }

    /// The box round the set bits within `bounds`.
    pub(crate) fn trim(&self, bounds: Bounds) -> Option<Bounds> {
        let (columns, words) = (Columns::new(bounds.left, bounds.right), &*self.words);
        let mut found = Bounds::new(i32::MAX, i32::MAX, 0, 0);
        let mut word = columns.first;
        while word <= columns.last {
            let (wanted, mut seen, mut y) = (columns.bits(word), 0, bounds.top);
            while y < bounds.bottom {
                let bits = words[y as usize * self.stride + word] & wanted;
                if bits != 0 {
                    seen |= bits;
                    if y < found.top {
                        found.top = y;
                    }
                    if y >= found.bottom {
                        found.bottom = y + 1;
                    }
                }
                y += 1;
            }
            if seen != 0 {
                if found.right == 0 {
                    found.left = word as i32 * 64 + seen.trailing_zeros() as i32;
                }
                found.right = word as i32 * 64 + 64 - seen.leading_zeros() as i32;
            }
            word += 1;
        }
        if found.right > 0 { Some(found) } else { None }
    }

    /// The span of each row of `bounds`.
    pub(crate) fn row_spans(&self, bounds: Bounds) -> Vec<Span> {
        let (columns, words) = (Columns::new(bounds.left, bounds.right), &*self.words);
        let mut list = vec![NO_SPAN; bounds.height() as usize];
        let spans = list.as_mut_slice();
        let (mut line, count) = (0, spans.len());
        while line < count {
            let (row, mut word) = ((bounds.top as usize + line) * self.stride, columns.first);
            while word <= columns.last {
                let bits = words[row + word] & columns.bits(word);
                if bits != 0 {
                    if spans[line].end == 0 {
                        spans[line].start = word as i32 * 64 + bits.trailing_zeros() as i32;
                    }
                    spans[line].end = word as i32 * 64 + 64 - bits.leading_zeros() as i32;
                }
                word += 1;
            }
            line += 1;
        }
        list
    }

    /// The span of each column of `bounds`.
    pub(crate) fn column_spans(&self, bounds: Bounds) -> Vec<Span> {
        let (columns, words) = (Columns::new(bounds.left, bounds.right), &*self.words);
        let mut list = vec![NO_SPAN; bounds.width() as usize];
        let (spans, mut word) = (list.as_mut_slice(), columns.first);
        while word <= columns.last {
            let start = word as i32 * 64 - bounds.left;
            // Sweep down for the starts and up for the ends, visiting each column once.
            let (mut unseen, mut y) = (columns.bits(word), bounds.top);
            while unseen != 0 && y < bounds.bottom {
                let mut bits = words[y as usize * self.stride + word] & unseen;
                unseen ^= bits;
                while bits != 0 {
                    spans[(start + bits.trailing_zeros() as i32) as usize].start = y;
                    bits &= bits - 1;
                }
                y += 1;
            }
            (unseen, y) = (columns.bits(word) ^ unseen, bounds.bottom);
            while unseen != 0 {
                let mut bits = words[(y - 1) as usize * self.stride + word] & unseen;
                unseen ^= bits;
                while bits != 0 {
                    spans[(start + bits.trailing_zeros() as i32) as usize].end = y;
                    bits &= bits - 1;
                }
                y -= 1;
            }
            word += 1;
        }
        list
    }
}
