//! Ceilings on real art, so a better packer still passes.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use spritebake::layout::Item;
use spritebake::{Packer, Strategy};

use crate::oracle::{area, packed, waste};
use crate::sets::options;

/// Each set, and the waste in percent that normal effort aims at.
const TARGETS: [(&str, f64); 5] = [
    ("tanks", 0.85),
    ("platformer", 1.5),
    ("drakes", 1.2),
    ("dungeon", 0.25),
    ("creatures", 0.5),
];

static SETS: LazyLock<[Vec<Item>; 5]> =
    LazyLock::new(|| TARGETS.map(|(name, _)| trimmed_items(name)));

/// The distinct trimmed sprites of a set.
fn trimmed_items(set: &str) -> Vec<Item> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/corpus")
        .join(set);
    let packer = Packer::new(folder)
        .trim(true)
        .bleed(false)
        .extrude(0)
        .strategy(Strategy::FirstFit)
        .formats([]);
    let packed = packer.pack().unwrap();
    let mut seen = HashSet::new();
    let frames = packed.atlas().frames().iter();
    let distinct = frames.filter(|frame| seen.insert((frame.page(), frame.rect())));
    distinct.map(|frame| Item::new(frame.size())).collect()
}

#[test]
#[ignore = "needs the sprite corpus in ../shared"]
fn normal_effort_meets_its_waste_targets() {
    for rotate in [false, true] {
        let mut excess = 0.0;
        for (items, (name, target)) in SETS.iter().zip(TARGETS) {
            let layout = packed(items, &options(4096, |options| options.rotate = rotate));
            let (page, waste) = (layout.pages[0], waste(items, &layout));
            assert!(waste <= target * 1.25, "{name} wastes {waste}%");
            assert!(page.width <= page.height * 2 && page.height <= page.width * 2);
            excess += waste - target;
        }
        assert!(excess <= 0.0, "the total is {excess} points over");
    }
}

#[test]
#[ignore = "needs the sprite corpus in ../shared"]
fn power_of_two_pages_meet_the_area_bound() {
    let [tanks, platformer, drakes, dungeon, creatures] = &*SETS;
    let rows = [
        (tanks, 1024, 1, 262_144),
        (platformer, 1024, 4, 3_407_872),
        (drakes, 1024, 2, 2_097_152),
        (dungeon, 1024, 2, 1_310_720),
        (drakes, 2048, 1, 2_097_152),
        (creatures, 2048, 2, 8_388_608),
    ];
    for (items, limit, pages, pixels) in rows {
        let layout = packed(
            items,
            &options(limit, |options| options.power_of_two = true),
        );
        assert_eq!((layout.pages.len(), area(&layout)), (pages, pixels));
    }
}
