//! Errors that say what size would do.

use super::cluster::Oversized;
use super::rules::{Draft, MAX_SIDE, Rules};
use super::{Item, LayoutError, Options, arrange};
use crate::runtime::Size;

pub(super) fn group_too_large(rules: &Rules, Oversized(mut items): Oversized) -> LayoutError {
    items.sort_unstable();
    let group: Vec<Item> = items
        .iter()
        .map(|&item| rules.items[item].clone())
        .collect();
    // A grid's cells depend on the items outside the group too.
    let is_grid = rules.options.strategy == super::Strategy::Grid;
    let area = rules.total_area(&items);
    let needed = if is_grid {
        size_needed(rules, rules.items, area, usize::MAX)
    } else {
        size_needed(rules, &group, area, 1)
    };
    LayoutError::GroupTooLarge {
        items,
        needed,
        limit: rules.limit,
    }
}

pub(super) fn too_many_pages(rules: &Rules, drafts: &[Draft], allowed: u32) -> LayoutError {
    let over = drafts.iter().skip(allowed as usize).flatten();
    let mut items: Vec<usize> = over.map(|spot| spot.item).collect();
    items.sort_unstable();
    let area: u64 = (0..rules.items.len()).map(|item| rules.area(item)).sum();
    let needed = size_needed(
        rules,
        rules.items,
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

/// Grows the limit by ever longer strides until `items` really do pack into `pages`. Limits with
/// less room than `area` are passed over untried.
fn size_needed(rules: &Rules, items: &[Item], area: u64, pages: usize) -> Option<Size> {
    let mut size = rules.limit;
    let mut percent = 1;
    while size != Size::new(MAX_SIDE, MAX_SIDE) {
        let grow = |side: u32| (side + (side * percent).div_ceil(100)).min(MAX_SIDE);
        // The shorter side grows first, which keeps the longest side low.
        size = rules.round_up(if size.height < size.width {
            Size::new(size.width, grow(size.height))
        } else if size.width < size.height || rules.options.power_of_two {
            Size::new(grow(size.width), size.height)
        } else {
            Size::new(grow(size.width), grow(size.height))
        });
        let options = Options {
            max_size: size,
            ..rules.options.clone()
        };
        let larger = Rules::new(items, &options).ok()?;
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
