//! How tight the search is, and that it repeats.

use spritebake::Size;
use spritebake::layout::{Effort, Options, pack};

use crate::oracle::{area, packed, waste};
use crate::sets::{item, options, random_items, tiles};

#[test]
fn tiles_get_the_best_grid_within_two_to_one() {
    for (count, long, short) in [
        (2, 2, 1),
        (5, 3, 2),
        (12, 4, 3),
        (35, 7, 5),
        (97, 14, 7),
        (1000, 40, 25),
    ] {
        let page = packed(&tiles(count, 14), &Options::default()).pages[0];
        let best = Size::new(long * 16 - 2, short * 16 - 2);
        assert!(
            page == best || page == best.turned(),
            "{count} tiles on {page}"
        );
    }
}

#[test]
fn a_page_is_a_strip_only_if_an_item_forces_it() {
    let page = packed(&random_items(3, 20, 10..=12), &Options::default()).pages[0];
    assert!(page.width <= page.height * 2 && page.height <= page.width * 2);
    let items = [tiles(4, 8), vec![item(500, 10)]].concat();
    assert_eq!(
        packed(&items, &Options::default()).pages,
        [Size::new(500, 20)]
    );
}

#[test]
fn more_effort_wastes_less() {
    let sets = [1, 2, 3].map(|seed| random_items(seed, 200, 8..=64));
    let [fast, normal] = [Effort::Fast, Effort::Normal].map(|effort| {
        let options = options(2048, |options| options.effort = effort);
        let wastes = sets
            .iter()
            .map(|items| waste(items, &packed(items, &options)));
        wastes.sum::<f64>() / 3.0
    });
    assert!(
        normal < 1.3 && normal < fast && fast < 2.5,
        "{fast} and {normal}"
    );
}

#[test]
fn thousands_of_similar_items_pack_tightly() {
    let items = random_items(5, 3000, 32..=63);
    assert!(waste(&items, &packed(&items, &options(4096, |_| {}))) < 0.8);
}

#[test]
fn removing_an_item_rarely_enlarges_the_page() {
    let (mut trials, mut grown) = (0, 0);
    for seed in 0..4 {
        let items = random_items(seed, 16, 8..=48);
        let whole = area(&packed(&items, &Options::default()));
        for removed in 0..items.len() {
            let fewer = [&items[..removed], &items[removed + 1..]].concat();
            let smaller = area(&packed(&fewer, &Options::default()));
            assert!(smaller * 100 < whole * 103);
            trials += 1;
            grown += usize::from(smaller > whole);
        }
    }
    assert!(grown * 8 <= trials, "{grown} of {trials} grew");
}

#[test]
fn the_thread_count_does_not_change_the_layout() {
    let items = random_items(6, 150, 4..=50);
    for limit in [200, 2048] {
        let options = options(limit, |options| {
            (options.rotate, options.effort) = (true, Effort::Fast)
        });
        let [one, three, eight] = [1, 3, 8].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| pack(&items, &options).unwrap())
        });
        assert_eq!(one, three);
        assert_eq!(one, eight);
    }
}
