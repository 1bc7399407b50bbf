//! More items than one page holds.

use std::collections::BTreeSet;

use spritebake::Size;
use spritebake::layout::{Effort, Item, Layout};

use crate::oracle::{area, packed, waste};
use crate::sets::{item, options, random_items, tiles};

/// Runs of 30 px frames, four of which fill a 64 px page, dealt out in turn.
fn animations(lengths: &[u32]) -> Vec<Item> {
    let mut items = Vec::new();
    for frame in 0..*lengths.iter().max().unwrap() {
        for (animation, _) in (0..).zip(lengths).filter(|&(_, &length)| frame < length) {
            let mut item = item(30, 30);
            item.affinity = Some(animation);
            items.push(item);
        }
    }
    items
}

fn split_animations(items: &[Item], layout: &Layout) -> usize {
    let placed = items.iter().zip(&layout.placements);
    let pairs: BTreeSet<_> = placed
        .map(|(item, placement)| (item.affinity, placement.page))
        .collect();
    let pairs = Vec::from_iter(pairs);
    pairs
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|pages| pages.len() > 1)
        .count()
}

#[test]
fn the_fewest_pages_are_used_and_the_last_is_shrunk() {
    let layout = packed(&tiles(9, 30), &options(64, |_| {}));
    assert_eq!(layout.pages, [62, 62, 30].map(|side| Size::new(side, side)));

    let items = random_items(2, 300, 4..=40);
    let layout = packed(
        &items,
        &options(256, |options| options.effort = Effort::Fast),
    );
    assert_eq!(layout.pages.len(), 3);
    assert!(waste(&items, &layout) < 4.0);
}

#[test]
fn small_items_fill_the_pages_that_large_ones_need() {
    let items = [tiles(600, 14), tiles(20, 94)].concat();
    assert_eq!(packed(&items, &options(128, |_| {})).pages.len(), 21);
}

#[test]
fn equal_pages_share_the_load() {
    let layout = packed(
        &tiles(18, 30),
        &options(128, |options| options.equal_pages = true),
    );
    assert_eq!(layout.pages, [Size::new(94, 94); 2]);
}

#[test]
fn groups_of_over_half_a_page_get_a_page_each() {
    let mut items = tiles(20, 14);
    for (index, item) in (0..).zip(&mut items) {
        item.group = Some(index % 2);
    }
    let layout = packed(&items, &options(64, |_| {}));
    assert_eq!(layout.pages.len(), 2);
    assert_ne!(layout.placements[0].page, layout.placements[1].page);
}

#[test]
fn animations_stay_whole_when_that_costs_no_page() {
    for lengths in [&[3, 3, 3][..], &[2, 3, 1, 2, 4], &[2; 10]] {
        let items = animations(lengths);
        let layout = packed(&items, &options(64, |_| {}));
        assert_eq!(layout.pages.len(), items.len().div_ceil(4));
        assert_eq!(split_animations(&items, &layout), 0, "{lengths:?}");
    }
}

#[test]
fn animations_stay_whole_when_only_one_pairing_fills_the_pages() {
    let items = animations(&[3, 3, 2, 2, 2, 2]);
    let seven_frames = options(0, |options| options.max_size = Size::new(222, 30));
    let layout = packed(&items, &seven_frames);
    assert_eq!(layout.pages.len(), 2);
    assert_eq!(split_animations(&items, &layout), 0);
}

#[test]
fn few_animations_are_split_to_save_a_page() {
    let items = animations(&[3; 4]);
    let layout = packed(&items, &options(64, |_| {}));
    assert_eq!(layout.pages.len(), 3);
    assert_eq!(split_animations(&items, &layout), 1);
}

#[test]
fn an_animation_longer_than_a_page_splits_no_other() {
    let items = animations(&[6, 3, 3]);
    let layout = packed(&items, &options(64, |_| {}));
    assert_eq!(layout.pages.len(), 3);
    assert_eq!(split_animations(&items, &layout), 1);
}

#[test]
fn equal_items_keep_their_order_across_pages() {
    let layout = packed(&animations(&[6]), &options(64, |_| {}));
    let pages: Vec<usize> = layout
        .placements
        .iter()
        .map(|placement| placement.page)
        .collect();
    assert_eq!(pages, [0, 0, 0, 0, 1, 1]);
}

#[test]
fn a_larger_limit_or_rotation_never_costs_a_page_or_a_power_of_two() {
    for seed in 0..40 {
        let items = random_items(seed, 10 + seed as usize, 3..=40);
        let rank = |limit, rotate| {
            let layout = packed(
                &items,
                &options(limit, |options| {
                    (options.power_of_two, options.rotate, options.effort) =
                        (true, rotate, Effort::Fast);
                }),
            );
            (layout.pages.len(), area(&layout))
        };
        let ranks = [64, 128, 256, 512].map(|limit| [rank(limit, false), rank(limit, true)]);
        assert!(
            ranks.iter().all(|[upright, turned]| turned <= upright),
            "seed {seed}: {ranks:?}"
        );
        assert!(
            ranks.is_sorted_by(|a, b| b[0] <= a[0] && b[1] <= a[1]),
            "seed {seed}: {ranks:?}"
        );
    }
}
