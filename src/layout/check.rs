//! Checks a finished layout. It works from the options as the caller gave them and shares no
//! geometry code with the strategies, so a mistake in that code cannot hide itself.

use std::collections::BTreeMap;

use super::error::LayoutError;
use super::options::{Item, Options};
use super::placement::{Layout, Placement};
use crate::atlas::{CollectVec, sort};
use crate::runtime::{Rect, Size};

/// Refuses a layout that breaks any rule but the page limit.
pub(super) fn check(items: &[Item], options: &Options, layout: &Layout) -> Result<(), LayoutError> {
    let mut misplaced = Vec::new();
    let mut group_pages = BTreeMap::new();
    let mut occupants = vec![Vec::new(); layout.pages.len()];
    let allowed: Vec<bool> = layout
        .pages
        .iter()
        .map(|&page| is_allowed(page, layout.pages[0], options))
        .collect_vec();
    for (index, (item, placement)) in items.iter().zip(&layout.placements).enumerate() {
        let Placement {
            page,
            position,
            rotated,
        } = *placement;
        let rect = Rect::at(
            position,
            match item.size {
                size if size.area() == 0 => Size::default(),
                size if rotated => size.turned(),
                size => size,
            },
        );
        let is_valid = allowed.get(page) == Some(&true)
            && is_within(rect, layout.pages[page], options)
            && (!rotated || (options.rotate && !item.upright))
            && item
                .group
                .is_none_or(|group| *group_pages.entry(group).or_insert(page) == page);
        if !is_valid {
            misplaced.push(index);
        } else if rect.width > 0 {
            let grown = Rect {
                width: rect.width + options.padding,
                height: rect.height + options.padding,
                ..rect
            };
            occupants[page].push((grown, index));
        }
    }
    misplaced.extend(
        occupants
            .iter_mut()
            .filter_map(|page| find_overlap(page))
            .flatten(),
    );
    if misplaced.is_empty() {
        return Ok(());
    }
    misplaced.sort_unstable();
    Err(LayoutError::Rejected { items: misplaced })
}

fn is_allowed(page: Size, first: Size, options: &Options) -> bool {
    let is_side = |side: u32| {
        side > 0
            && side.is_multiple_of(options.multiple_of)
            && (!options.power_of_two || side.is_power_of_two())
    };
    page.fits_in(options.max_size)
        && is_side(page.width)
        && is_side(page.height)
        && (!options.square || page.width == page.height)
        && (!options.fixed_size || page == options.max_size)
        && (!options.equal_pages || page == first)
}

fn is_within(rect: Rect, page: Size, options: &Options) -> bool {
    let Options { border, align, .. } = *options;
    rect.x >= border
        && rect.y >= border
        && rect.x.is_multiple_of(align)
        && rect.y.is_multiple_of(align)
        && rect.right().saturating_add(border) <= page.width
        && rect.bottom().saturating_add(border) <= page.height
}

/// Finds two rectangles that overlap, by sweeping down the page and remembering the last rectangle
/// that covered each column.
fn find_overlap(rects: &mut [(Rect, usize)]) -> Option<[usize; 2]> {
    sort::by_key(rects, |(rect, _)| rect.y);
    // Keyed by left edge. No two of these rectangles share a column.
    let mut latest: BTreeMap<u32, (Rect, usize)> = BTreeMap::new();
    for &(rect, index) in &*rects {
        while let Some((_, &(above, other))) = latest.range(..rect.right()).next_back() {
            if above.right() <= rect.x {
                break;
            }
            if above.bottom() > rect.y {
                return Some([other, index]);
            }
            latest.remove(&above.x);
        }
        latest.insert(rect.x, (rect, index));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Point;

    /// The items refused when two 4x6 items lie at `first` and `second` on a 20x20 page.
    fn refused(options: &Options, first: Point, second: Placement) -> Vec<usize> {
        let item = Item {
            group: Some(0),
            ..Item::new(Size::new(4, 6))
        };
        let layout = Layout {
            pages: vec![Size::new(20, 20); 2],
            placements: vec![at(first.x, first.y), second],
        };
        let result = check(&[item.clone(), item], options, &layout);
        result
            .err()
            .map_or_else(Vec::new, |error| error.items().to_vec())
    }

    fn at(x: u32, y: u32) -> Placement {
        Placement {
            position: Point::new(x, y),
            ..Placement::default()
        }
    }

    #[test]
    fn refuses_exactly_the_neighbours_within_the_gap() {
        for (x, y) in (0..=16).flat_map(|x| (0..=14).map(move |y| (x, y))) {
            let found = refused(&Options::default(), Point::new(8, 6), at(x, y));
            let is_near = x.abs_diff(8) < 6 && y.abs_diff(6) < 8;
            assert_eq!(
                found,
                if is_near { vec![0, 1] } else { vec![] },
                "at {x}, {y}"
            );
        }
    }

    #[test]
    fn refuses_a_misplaced_item() {
        let options = Options {
            border: 2,
            align: 2,
            ..Options::default()
        };
        let good = at(10, 10);
        assert!(refused(&options, Point::new(2, 2), good).is_empty());
        let turned = Placement {
            rotated: true,
            ..good
        };
        let apart = Placement { page: 1, ..good };
        let lost = Placement { page: 2, ..good };
        for bad in [
            at(16, 2),
            at(2, 14),
            at(0, 12),
            at(11, 10),
            turned,
            apart,
            lost,
        ] {
            assert_eq!(refused(&options, Point::new(2, 2), bad), [1], "{bad:?}");
        }
    }

    #[test]
    fn refuses_a_page_of_the_wrong_size() {
        let rules: [fn(&mut Options); 4] = [
            |options| options.power_of_two = true,
            |options| options.multiple_of = 8,
            |options| options.fixed_size = true,
            |options| options.max_size = Size::new(19, 20),
        ];
        for rule in rules {
            let mut options = Options::default();
            rule(&mut options);
            assert_eq!(refused(&options, Point::new(0, 0), at(10, 10)), [0, 1]);
        }
    }
}
