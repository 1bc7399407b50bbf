//! Items and options to test with.

use std::ops::RangeInclusive;

use fastrand::Rng;
use spritebake::Size;
use spritebake::layout::{Effort, Item, Options};

pub fn item(width: u32, height: u32) -> Item {
    Item::new(Size::new(width, height))
}

pub fn tiles(count: usize, side: u32) -> Vec<Item> {
    vec![item(side, side); count]
}

pub fn random_items(seed: u64, count: usize, sides: RangeInclusive<u32>) -> Vec<Item> {
    let mut rng = Rng::with_seed(seed);
    let mut side = || rng.u32(sides.clone());
    (0..count).map(|_| item(side(), side())).collect()
}

/// The default options with a square limit, after `change`.
pub fn options(limit: u32, change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    options.max_size = Size::new(limit, limit);
    change(&mut options);
    options
}

/// Small items, some of them empty, upright or tied to others.
pub fn varied_items(rng: &mut Rng) -> Vec<Item> {
    let (longest, is_tied) = (rng.u32(1..=24), rng.bool());
    let count = rng.usize(0..40);
    let varied = |_| {
        let mut item = item(rng.u32(0..=longest), rng.u32(0..=longest));
        item.upright = rng.u8(..4) == 0;
        item.group = (is_tied && rng.u8(..4) == 0).then(|| rng.u32(..4));
        item.affinity = (is_tied && rng.bool()).then(|| rng.u32(..5));
        item
    };
    (0..count).map(varied).collect()
}

/// Any mixture of rules, for small pages.
pub fn varied_options(rng: &mut Rng) -> Options {
    options(0, |options| {
        options.max_size = match rng.u8(..3) {
            0 => Size::new(64, 64),
            _ => Size::new(rng.u32(24..90), rng.u32(24..90)),
        };
        options.padding = rng.u32(..4);
        options.border = rng.u32(..4);
        options.rotate = rng.bool();
        options.power_of_two = rng.u8(..4) == 0;
        options.square = rng.u8(..4) == 0;
        options.multiple_of = [1, 1, 1, 3, 4, 8][rng.usize(..6)];
        options.fixed_size = rng.u8(..8) == 0;
        options.equal_pages = rng.u8(..4) == 0;
        options.max_pages = (rng.u8(..5) == 0).then(|| rng.u32(1..3));
        options.align = [1, 1, 1, 2, 3, 4][rng.usize(..6)];
        options.effort = Effort::Fast;
    })
}
