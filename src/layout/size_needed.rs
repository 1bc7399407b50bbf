//! Builds the errors for items that do not fit, with a maximum size at which they would.

use super::arrange::arrange;
use super::cluster::Oversized;
use super::constraints::{Constraints, Draft, MAX_SIDE};
use super::error::LayoutError;
use super::options::{Item, Options, Strategy};
use crate::atlas::CollectVec;
use crate::runtime::Size;

pub(super) fn group_too_large(
    constraints: &Constraints,
    Oversized(mut items): Oversized,
) -> LayoutError {
    items.sort_unstable();
    let group: Vec<Item> = items
        .iter()
        .map(|&item| constraints.items[item].clone())
        .collect_vec();
    // A grid's cells depend on the items outside the group too.
    let is_grid = constraints.options.strategy == Strategy::Grid;
    let area = constraints.total_area(&items);
    let needed = if is_grid {
        size_needed(constraints, constraints.items, area, usize::MAX)
    } else {
        size_needed(constraints, &group, area, 1)
    };
    LayoutError::GroupTooLarge {
        items,
        needed,
        limit: constraints.limit,
    }
}

pub(super) fn too_many_pages(
    constraints: &Constraints,
    drafts: &[Draft],
    allowed: u32,
) -> LayoutError {
    let over = drafts.iter().skip(allowed as usize).flatten();
    let mut items: Vec<usize> = over.map(|entry| entry.item).collect_vec();
    items.sort_unstable();
    let area: u64 = (0..constraints.items.len())
        .map(|item| constraints.area(item))
        .sum();
    let needed = size_needed(
        constraints,
        constraints.items,
        area / u64::from(allowed),
        allowed as usize,
    );
    LayoutError::TooManyPages {
        items,
        allowed,
        pages: drafts.len(),
        needed,
    }
}

/// Grows the largest page, in ever larger steps, until `items` really do pack into `pages`. Sizes
/// with less room than `area` are skipped without packing.
fn size_needed(constraints: &Constraints, items: &[Item], area: u64, pages: usize) -> Option<Size> {
    let mut size = constraints.limit;
    let mut percent = 1;
    while size != Size::new(MAX_SIDE, MAX_SIDE) {
        let grow = |side: u32| (side + (side * percent).div_ceil(100)).min(MAX_SIDE);
        // The shorter side grows first, which keeps the longest side low.
        size = constraints.round_up(if size.height < size.width {
            Size::new(size.width, grow(size.height))
        } else if size.width < size.height || constraints.options.power_of_two {
            Size::new(grow(size.width), size.height)
        } else {
            Size::new(grow(size.width), grow(size.height))
        });
        let options = Options {
            max_size: size,
            ..constraints.options.clone()
        };
        let larger = Constraints::new(items, &options).ok()?;
        if larger.capacity(size) < area {
            continue;
        }
        if arrange(&larger).is_ok_and(|drafts| drafts.len() <= pages) {
            return Some(size);
        }
        percent = (percent * 2).min(32);
    }
    None
}
