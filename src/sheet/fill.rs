//! How much of its pages an atlas uses.

use std::collections::HashSet;

use crate::mask::{Bounds, Mask};
use crate::runtime::{Atlas, Rect, Size};

/// Pieces are measured on a mask of their page, unless a file claims one that is larger than this.
const MOST_MASK_PIXELS: u64 = 1 << 30;

/// The share of all pages' area that frames cover, from 0 to 1.
pub(crate) fn fill(atlas: Atlas<'_>) -> f64 {
    let area: f64 = atlas
        .pages()
        .iter()
        .map(|page| page.size().area() as f64)
        .sum();
    covered(atlas)
        .into_iter()
        .fold(0.0, |sum, one| sum + one as f64)
        / area.max(1.0)
}

/// The pixels of each page that frames cover.
pub(super) fn covered(atlas: Atlas<'_>) -> Vec<u64> {
    let (mut rects, mut has_pieces) = (vec![HashSet::new(); atlas.pages().len()], false);
    for frame in atlas.frames() {
        rects[frame.page()].insert(frame.rect());
        if frame.is_diced() {
            has_pieces = true;
            for piece in frame.stored_pieces() {
                rects[piece.page()].insert(piece.rect());
            }
        }
    }
    let total = atlas.pages().iter().map(|page| page.size().area());
    let is_measured = has_pieces && total.fold(0, u64::saturating_add) <= MOST_MASK_PIXELS;
    let covered = |(rects, size): (&HashSet<Rect>, Size)| match is_measured {
        true => union_area(rects, size),
        false => (rects.iter().map(|rect| rect.size().area()))
            .fold(0, u64::saturating_add)
            .min(size.area()),
    };
    let sizes = atlas.pages().iter().map(|page| page.size());
    rects.iter().zip(sizes).map(covered).collect()
}

/// A borrowed piece lies inside another, and must not count twice.
fn union_area(rects: &HashSet<Rect>, page: Size) -> u64 {
    if page.area() == 0 {
        return 0;
    }
    let mut mask = Mask::new(page.width as i32, page.height as i32);
    for rect in rects.iter().filter(|rect| rect.size().area() > 0) {
        mask.fill(Bounds::of(*rect));
    }
    mask.count(mask.bounds()) as u64
}
