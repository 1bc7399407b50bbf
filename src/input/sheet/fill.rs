//! How much of its pages an atlas uses.

use std::collections::{HashMap, HashSet};

use crate::atlas::{CollectVec, sort};
use crate::runtime::{Atlas, Frame, Rect};

/// Overlaps are measured row by row, unless a file claims a page that is higher than this.
const MOST_ROWS: u32 = 1 << 16;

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
    let areas = covered_by_page(atlas, atlas.frames());
    let of_page = |page| areas.get(&page).copied().unwrap_or(0);
    (0..atlas.pages().len()).map(of_page).collect_vec()
}

/// The pixels of the pages that `frames` cover together.
pub(super) fn covered_by<'a>(
    atlas: Atlas<'_>,
    frames: impl IntoIterator<Item = &'a Frame<'a>>,
) -> u64 {
    total(covered_by_page(atlas, frames).into_values())
}

/// A sum of areas, which a file can make as large as it likes.
pub(super) fn total(areas: impl Iterator<Item = u64>) -> u64 {
    areas.fold(0, u64::saturating_add)
}

fn covered_by_page<'a>(
    atlas: Atlas<'_>,
    frames: impl IntoIterator<Item = &'a Frame<'a>>,
) -> HashMap<usize, u64> {
    let (mut rects, mut has_pieces) = (HashMap::<_, HashSet<_>>::new(), false);
    for frame in frames {
        has_pieces |= frame.is_diced();
        for piece in frame.stored_pieces() {
            rects.entry(piece.page()).or_default().insert(piece.rect());
        }
    }
    let area = |(page, rects): (usize, HashSet<Rect>)| {
        let size = atlas.pages()[page].size();
        let area = if has_pieces && size.height <= MOST_ROWS {
            union_area(Vec::from_iter(rects))
        } else {
            total(rects.iter().map(|rect| rect.size().area()))
        };
        (page, area.min(size.area()))
    };
    rects.into_iter().map(area).collect()
}

/// A borrowed piece lies inside another, and must not count twice.
fn union_area(mut rects: Vec<Rect>) -> u64 {
    sort::by_key(&mut rects, |rect| rect.x);
    // From left to right, each row need only remember how far it is covered.
    let rows = rects.iter().map(|rect| rect.bottom()).max().unwrap_or(0);
    let (mut covered_to, mut area) = (vec![0; rows as usize], 0);
    for rect in rects {
        let right = rect.right();
        for end in &mut covered_to[rect.y as usize..rect.bottom() as usize] {
            if *end < right {
                area += u64::from(right - rect.x.max(*end));
                *end = right;
            }
        }
    }
    area
}
