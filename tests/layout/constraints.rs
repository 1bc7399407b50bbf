//! The rules for pages and positions, alone and together.

use fastrand::Rng;
use spritebake::layout::{Item, LayoutError, Options, Strategy, pack};
use spritebake::{Point, Size};

use crate::oracle::{assert_valid, packed};
use crate::sets::{item, options, random_items, tiles, varied_items, varied_options};

fn each_strategy(options: &Options) -> impl Iterator<Item = Options> {
    Strategy::ALL.iter().map(|&strategy| {
        let mut options = options.clone();
        options.strategy = strategy;
        options
    })
}

#[test]
fn any_mixture_of_rules_gives_a_valid_layout_or_a_remedy_that_works() {
    let mut layouts = 0;
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let items = varied_items(&mut rng);
        for mut options in each_strategy(&varied_options(&mut rng)) {
            match pack(&items, &options) {
                Ok(layout) => {
                    assert_valid(&items, &options, &layout);
                    layouts += 1;
                }
                Err(LayoutError::TooManyPages { needed, .. }) => {
                    options.max_size = needed.unwrap();
                    packed(&items, &options);
                }
                Err(LayoutError::GroupTooLarge {
                    items: group,
                    needed,
                    ..
                }) => {
                    let group: Vec<Item> =
                        group.iter().map(|&index| items[index].clone()).collect();
                    options.max_size = needed.unwrap();
                    assert_eq!(packed(&group, &options).pages.len(), 1, "seed {seed}");
                }
                Err(LayoutError::NoPageSize {
                    needed: Some(needed),
                    ..
                }) => {
                    options.max_size = needed;
                    packed(&tiles(1, 1), &options);
                }
                Err(LayoutError::NoPageSize { .. }) => assert_eq!(options.multiple_of, 3),
                Err(LayoutError::TooLarge { items: large, room }) => {
                    assert!(large.iter().all(|&index| !items[index].size.fits_in(room)));
                }
                Err(error) => panic!("seed {seed}: {error}"),
            }
        }
    }
    assert!(layouts > 900, "only {layouts} cases had a layout");
}

#[test]
fn extreme_sizes_and_options_never_overflow() {
    let lengths = [0, 1, 2, 3, 40_000, 65_535, 65_536, 65_537, u32::MAX];
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut options = varied_options(&mut rng);
        options.max_size = Size::new(65_536, lengths[rng.usize(4..7)]);
        let fields = [
            &mut options.padding,
            &mut options.border,
            &mut options.align,
            &mut options.multiple_of,
        ];
        *fields[rng.usize(..4)] = lengths[rng.usize(..9)];
        let longest = rng.usize(4..=9);
        let mut side = || lengths[rng.usize(..longest)];
        let items: Vec<Item> = (0..3).map(|_| item(side(), side())).collect();
        for options in each_strategy(&options) {
            let result = pack(&items, &options);
            assert!(
                !matches!(result, Err(LayoutError::Rejected { .. })),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn gaps_and_margins_are_kept() {
    let options = options(2048, |options| (options.padding, options.border) = (1, 1));
    let layout = packed(&random_items(1, 25, 1..=40), &options);
    let corner = Point::new(1, 1);
    assert!(
        layout
            .placements
            .iter()
            .any(|placement| placement.position == corner)
    );
}

#[test]
fn an_item_can_fill_its_page() {
    let rules: [fn(&mut Options); 3] = [
        |_| {},
        |options| options.power_of_two = true,
        |options| options.align = 4,
    ];
    for (rule, limit) in rules
        .into_iter()
        .flat_map(|rule| [(rule, 128), (rule, 2048)])
    {
        for options in each_strategy(&options(limit, rule)) {
            assert_eq!(
                packed(&tiles(1, 128), &options).pages,
                [Size::new(128, 128)]
            );
        }
    }
}

#[test]
fn alignment_costs_nothing_at_the_edge_of_the_page() {
    // 13 + 2 rounds up to 16, so three tiles end at 45.
    for options in each_strategy(&options(45, |options| options.align = 8)) {
        assert_eq!(packed(&tiles(9, 13), &options).pages, [Size::new(45, 45)]);
    }
}

#[test]
fn pages_are_the_smallest_of_the_shape_asked_for() {
    let page = |rule: fn(&mut Options)| packed(&[item(50, 20)], &options(300, rule)).pages[0];
    assert_eq!(page(|_| {}), Size::new(50, 20));
    assert_eq!(page(|options| options.border = 3), Size::new(56, 26));
    assert_eq!(page(|options| options.square = true), Size::new(50, 50));
    assert_eq!(page(|options| options.multiple_of = 12), Size::new(60, 24));
    assert_eq!(
        page(|options| options.power_of_two = true),
        Size::new(64, 32)
    );
    assert_eq!(
        page(|options| options.fixed_size = true),
        Size::new(300, 300)
    );
}

#[test]
fn an_item_is_turned_to_fit_unless_it_must_stay_upright() {
    let options = options(0, |options| {
        (options.max_size, options.rotate) = (Size::new(5, 2), true)
    });
    let mut items = [item(2, 5)];
    assert!(packed(&items, &options).placements[0].rotated);
    items[0].upright = true;
    assert_eq!(pack(&items, &options).unwrap_err().items(), [0]);
}

#[test]
fn no_items_need_no_page() {
    for options in each_strategy(&Options::default()) {
        assert!(packed(&[], &options).pages.is_empty());
    }
}

#[test]
fn items_without_area_take_no_room() {
    let mut items = vec![item(0, 0), item(0, 9000), item(7, 0)];
    assert_eq!(packed(&items, &Options::default()).pages, [Size::new(1, 1)]);
    items.push(item(8, 8));
    assert_eq!(packed(&items, &Options::default()).pages, [Size::new(8, 8)]);
}
