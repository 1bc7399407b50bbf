use fastrand::Rng;
use spritebake::{AlphaMode, Atlas, Frame, Rect, natural_order};

/// Short names from few pieces, so that near ties are common.
fn sorted_names() -> Vec<String> {
    let pieces = [
        "0", "00", "1", "9", "10", "a", "A", "b", "/", "/", "_", "-", ".", " ", "é",
    ];
    let mut rng = Rng::with_seed(2);
    let mut name = || {
        (0..rng.usize(..6))
            .map(|_| rng.choice(pieces).unwrap())
            .collect()
    };
    let mut names: Vec<String> = (0..900).map(|_| name()).collect();
    names.sort_by(|a, b| natural_order(a, b));
    names.dedup();
    names
}

#[test]
fn names_sort_as_people_read_them() {
    let expected = [
        "a",
        "a/z",
        "a-b",
        "B",
        "b",
        "run1",
        "run01",
        "run2",
        "Run10",
        "run99999999999999999999998",
        "run99999999999999999999999",
        "run_2",
        "run_10",
    ];
    let mut names = expected;
    names.reverse();
    names.sort_by(|a, b| natural_order(a, b));
    assert_eq!(names, expected);
}

#[test]
fn the_order_is_total() {
    // If every pair compares as its places in one list do, no cycle and no false tie exists.
    let names = sorted_names();
    for (i, a) in names.iter().enumerate() {
        for (j, b) in names.iter().enumerate() {
            assert_eq!(natural_order(a, b), i.cmp(&j), "{a:?} and {b:?}");
        }
    }
}

#[test]
fn the_names_below_a_folder_stay_together() {
    let names = sorted_names();
    for (folder, _) in names.iter().filter_map(|name| name.rsplit_once('/')) {
        let prefix = format!("{folder}/");
        let is_below = |name: &&String| name.starts_with(&prefix);
        let run = names
            .iter()
            .skip_while(|name| !is_below(name))
            .take_while(is_below);
        assert_eq!(
            run.count(),
            names.iter().filter(is_below).count(),
            "{folder:?}"
        );
    }
}

#[test]
fn an_atlas_finds_each_name_and_no_other() {
    let names = sorted_names();
    let present = (0..).zip(names.iter().step_by(2));
    let frames: Vec<_> = present
        .map(|(index, name)| Frame::new(name, index, Rect::default()))
        .collect();
    let atlas = Atlas::new(&[], &frames, &[], AlphaMode::Straight);
    for (place, name) in names.iter().enumerate() {
        let expected = (place % 2 == 0).then_some(place / 2);
        assert_eq!(
            atlas.get(name).map(|frame| frame.index()),
            expected,
            "{name:?}"
        );
    }
}
