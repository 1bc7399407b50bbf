//! First fit and the grid.

use fastrand::Rng;
use spritebake::layout::Strategy;
use spritebake::{Point, Size};

use crate::canvas::scan;
use crate::oracle::packed;
use crate::sets::{item, options, random_items, tiles, varied_options};

#[test]
fn first_fit_matches_a_scan_of_every_pixel() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let varied = varied_options(&mut rng);
        let options = options(rng.u32(24..50), |options| {
            (options.padding, options.border, options.align) =
                (varied.padding, varied.border, varied.align);
            (options.rotate, options.strategy) = (varied.rotate, Strategy::FirstFit);
        });
        let items = random_items(seed, 30, rng.u32(1..5)..=16);
        let layout = packed(&items, &options);
        let found: Vec<_> = layout
            .placements
            .iter()
            .map(|at| (at.page, at.position, at.rotated))
            .collect();
        assert_eq!(found, scan(&items, &options), "seed {seed}");
    }
}

#[test]
fn first_fit_crops_the_page() {
    let options = options(64, |options| options.strategy = Strategy::FirstFit);
    let layout = packed(&[item(40, 10), item(30, 5), item(10, 3)], &options);
    assert_eq!(layout.pages, [Size::new(52, 17)]);
}

#[test]
fn a_grid_gives_every_item_a_cell_in_order() {
    let options = options(2048, |options| {
        (options.strategy, options.rotate) = (Strategy::Grid, true)
    });
    let items = [
        item(8, 3),
        item(0, 0),
        item(2, 6),
        item(8, 6),
        item(1, 1),
        item(8, 6),
    ];
    let layout = packed(&items, &options);
    let corners = [(0, 0), (10, 0), (20, 0), (0, 8), (10, 8), (20, 8)];
    for (placement, (x, y)) in layout.placements.iter().zip(corners) {
        assert_eq!(
            (placement.position, placement.rotated),
            (Point::new(x, y), false)
        );
    }
}

#[test]
fn a_grid_page_holds_whole_cells() {
    let options = options(2048, |options| {
        (options.strategy, options.padding) = (Strategy::Grid, 0)
    });
    let items = [item(8, 8), item(3, 3), item(3, 3), item(0, 0)];
    assert_eq!(packed(&items, &options).pages, [Size::new(16, 16)]);
}

#[test]
fn ordered_strategies_start_a_new_page_for_a_group_that_would_be_split() {
    let mut items = tiles(6, 30);
    items[3..5].iter_mut().for_each(|item| item.group = Some(0));
    for (strategy, last) in [(Strategy::FirstFit, 0), (Strategy::Grid, 1)] {
        let layout = packed(&items, &options(64, |options| options.strategy = strategy));
        let pages: Vec<usize> = layout
            .placements
            .iter()
            .map(|placement| placement.page)
            .collect();
        assert_eq!(pages, [0, 0, 0, 1, 1, last]);
    }
}
