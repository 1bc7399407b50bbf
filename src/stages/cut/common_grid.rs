//! What a cutout holds in all its sets of pages, summed up on the grid that they have in common.
//! Dicing and outlines are decided once for all sets, and see a cutout through these.

use super::cutouts::{CutPixels, Cutout};
use crate::options::settings::PageSetPlan;
use crate::pixels::Image;
use crate::runtime::Size;

impl Cutout {
    /// An image with a pixel for each cell of `plan.unit` pixels. It is opaque where any set shows
    /// something. Normals show nothing by themselves, and nor does the black that a map is painted on.
    pub(crate) fn visible_cells(&self, plan: &PageSetPlan) -> Image {
        let mut cells = Image::blank(self.cells(plan));
        for set in plan.all() {
            let CutPixels { image, is_on_black } = &self.pixels[set];
            let shows = |pixel: u32| pixel >> 24 != 0 && (!is_on_black || pixel << 8 != 0);
            if !plan.holds_normals(set) {
                fold_cells(&mut cells, image, |cell, pixel| {
                    if shows(pixel) { u32::MAX } else { cell }
                });
            }
        }
        cells
    }

    /// Two images of the first set's size. The first is visible wherever any set is, and two parts
    /// of the second are equal only if they are in every set, short of a collision of hashes.
    pub(crate) fn layers_for_dicing(&self, plan: &PageSetPlan) -> [Image; 2] {
        let (visible, mut hashes) = (self.visible_cells(plan), Image::blank(self.cells(plan)));
        for CutPixels { image, .. } in self.pixels.iter().skip(1) {
            fold_cells(&mut hashes, image, |cell, pixel| {
                let mixed = (cell ^ pixel).wrapping_mul(0x9e37_79b1);
                mixed ^ mixed >> 15
            });
        }
        let (mut first, mut second) = (self.image().clone(), Image::blank(self.image().size()));
        let (width, unit) = (first.size().width as usize, plan.unit as usize);
        let (visible, hashes) = (
            visible.rgba().as_chunks::<4>().0,
            hashes.rgba().as_chunks::<4>().0,
        );
        let (colours, others) = (
            first.rgba_mut().as_chunks_mut::<4>().0,
            second.rgba_mut().as_chunks_mut::<4>().0,
        );
        // Index loops, here and below, since calls are costly unoptimised.
        let (mut at, count) = (0, colours.len());
        while at < count {
            let cell = at / width / unit * (width / unit) + at % width / unit;
            others[at] = hashes[cell];
            if colours[at][3] == 0 && visible[cell][3] != 0 {
                // The second image keeps this pixel apart from one that really has that alpha.
                (colours[at][3], others[at][0]) = (1, !others[at][0]);
            }
            at += 1;
        }
        [first, second]
    }

    /// Its size in cells.
    pub(crate) fn cells(&self, plan: &PageSetPlan) -> Size {
        let size = self.image().size();
        Size::new(size.width / plan.unit, size.height / plan.unit)
    }
}

/// Folds each pixel of `image` into the cell that it lies in.
fn fold_cells(cells: &mut Image, image: &Image, fold: impl Fn(u32, u32) -> u32) {
    let (columns, width) = (cells.size().width as usize, image.size().width as usize);
    let (cells, pixels) = (
        cells.rgba_mut().as_chunks_mut::<4>().0,
        image.rgba().as_chunks::<4>().0,
    );
    let (side, mut at, count) = (width / columns, 0, pixels.len());
    while at < count {
        let cell = &mut cells[at / width / side * columns + at % width / side];
        *cell = fold(u32::from_le_bytes(*cell), u32::from_le_bytes(pixels[at])).to_le_bytes();
        at += 1;
    }
}
