//! A sprite seen as square cells, which are what dicing cuts between.
//!
//! The cells start at the untrimmed sprite's corner, so that the frames of an animation agree on
//! them. Masks have a margin of one cell, since a piece is stored with a cell of apron round it.

use super::subject::{Spacing, Subject};
use crate::pixels::Image;
use crate::pixels::compose::read_row;
use crate::shapes::mask::{Bounds, Mask};

pub(super) struct Cells<'a> {
    subject: &'a Subject<'a>,
    cell: i32,
    /// Where the masks start in the untrimmed sprite, in cells.
    pub origin: [i32; 2],
    /// The width and height of the masks.
    size: [i32; 2],
}

impl<'a> Cells<'a> {
    pub(super) fn new(subject: &'a Subject<'a>, spacing: Spacing) -> Self {
        let (cell, kept) = (spacing.cell as i32, subject.bounds());
        let origin = [kept.left / cell - 1, kept.top / cell - 1];
        let end = |edge: i32| (edge + cell - 1) / cell + 1;
        Self {
            subject,
            cell,
            origin,
            size: [end(kept.right) - origin[0], end(kept.bottom) - origin[1]],
        }
    }

    /// The pixels of the untrimmed sprite that these cells of a mask stand for.
    pub(super) fn pixels(&self, cells: Bounds) -> Bounds {
        cells
            .moved(self.origin[0], self.origin[1])
            .scaled(self.cell)
    }

    fn all_pixels(&self) -> Bounds {
        self.pixels(Bounds::new(0, 0, self.size[0], self.size[1]))
    }

    /// The cells that must be drawn. A blank sprite keeps one, so that it has a place on a page.
    pub(super) fn needed(&self, reach: u32) -> Mask {
        let (kept, all) = (self.subject.bounds(), self.all_pixels());
        let start = [kept.left - all.left, kept.top - all.top];
        let mut needed =
            Mask::needed(&self.subject.layers[0], reach).in_cells(self.cell, start, self.size);
        if needed.trim(needed.bounds()).is_none() {
            needed.fill(Bounds::new(1, 1, 2, 2));
        }
        needed
    }

    /// The cells that `parent`, moved by `shift` pixels, cannot stand in for, because they or their
    /// neighbours differ in some layer.
    pub(super) fn unlike(&self, parent: &Subject<'_>, [x, y]: [i32; 2]) -> Mask {
        let all = self.all_pixels();
        let own = self.subject.bounds().moved(-all.left, -all.top);
        let other = parent.bounds().moved(x - all.left, y - all.top);
        let mut mask = Mask::new(all.width(), all.height());
        for (own_image, other_image) in self.subject.layers.iter().zip(&parent.layers) {
            mark_differences(&mut mask, (own_image, own), (other_image, other));
        }
        if self.cell > 1 {
            mask = mask.in_cells(self.cell, [0, 0], self.size);
        }
        mask.grow();
        mask
    }
}

/// Sets the bits at which two images differ. Each lies at its bounds in the mask, and beyond them
/// repeats its edge, as it would on a page.
fn mark_differences(mask: &mut Mask, first: (&Image, Bounds), second: (&Image, Bounds)) {
    let width = mask.width as usize;
    let mut buffers = [vec![0; width * 4], vec![0; width * 4]];
    let words = &mut *mask.words;
    for y in 0..mask.height {
        let [one, other] = &mut buffers;
        read_row(first.0, -first.1.left, y - first.1.top, one);
        read_row(second.0, -second.1.left, y - second.1.top, other);
        if one == other {
            continue;
        }
        let (one, other) = (one.as_chunks::<4>().0, other.as_chunks::<4>().0);
        let (row, mut x) = (y as usize * mask.stride, 0);
        while x < width {
            let (a, b) = (&one[x], &other[x]);
            if a[0] != b[0] || a[1] != b[1] || a[2] != b[2] || a[3] != b[3] {
                words[row + (x >> 6)] |= 1 << (x & 63);
            }
            x += 1;
        }
    }
}
