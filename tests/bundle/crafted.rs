//! Files with a good checksum that ask for too much.

use spritebake::bundle::{Limit, Limits};
use spritebake::{Bundle, BundleError, Size};

use crate::by_hand::{file, numbers};
use crate::forge::seal;

/// The table of one page with frames of `[x, y, width, height]`. Nothing has a name.
fn page(width: u64, height: u64, frames: &[[u64; 4]]) -> Vec<Vec<u8>> {
    let count = frames.len();
    let column = |fields: &[usize]| {
        let values = frames
            .iter()
            .flat_map(|frame| fields.iter().map(|&field| frame[field]));
        numbers(&values.collect::<Vec<_>>())
    };
    vec![
        numbers(&[0, 1, width, height, count as u64, 0]),
        vec![0; count + 1],
        vec![0xff; count + 1],
        vec![0; count],
        vec![0; count],
        column(&[0]),
        column(&[1]),
        column(&[2, 3]),
        vec![0; 4 * count],
    ]
}

#[track_caller]
pub fn limit_passed(file: &[u8], limits: Limits) -> (Limit, u64) {
    match Bundle::decode_with_limits(file, &limits) {
        Err(BundleError::LimitExceeded { limit, needed, .. }) => (limit, needed),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
pub fn assert_corrupt(file: &[u8], part_of_reason: &str) {
    match Bundle::decode(file) {
        Err(BundleError::Corrupt { reason }) if reason.contains(part_of_reason) => {}
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_huge_page_is_refused_though_its_frames_can_be_read() {
    for codec in 0..3 {
        let file = file(codec, &page(60_000, 60_000, &[]), &[1, 0]);
        assert_eq!(
            Bundle::decode(&file).unwrap_err().to_string(),
            "the bundle holds at least 3600000000 pixels, and the limit is 268435456; \
             if you trust the file, raise `bundle::Limits::max_pixels`"
        );
        let atlas = Bundle::decode_atlas(&file).unwrap();
        assert_eq!(atlas.atlas().pages()[0].size(), Size::new(60_000, 60_000));
    }
}

#[test]
fn a_limit_allows_exactly_its_value() {
    let file = file(1, &page(10, 10, &[[0; 4]; 2]), &[1, 0]);
    let exact = Limits::default()
        .max_pixels(100)
        .max_entries(3)
        .max_table_bytes(32);
    assert_eq!(
        Bundle::decode_with_limits(&file, &exact).unwrap().pages()[0].rgba(),
        [0; 400]
    );
    assert_eq!(
        limit_passed(&file, exact.max_pixels(99)),
        (Limit::Pixels, 100)
    );
    assert_eq!(
        limit_passed(&file, exact.max_entries(2)),
        (Limit::Entries, 3)
    );
    assert_eq!(
        limit_passed(&file, exact.max_table_bytes(31)),
        (Limit::TableBytes, 32)
    );
    assert!(Bundle::decode_atlas_with_limits(&file, &exact.max_entries(2)).is_err());
}

#[test]
fn no_limit_lets_a_size_overflow() {
    let most = u32::MAX.into();
    let file = file(1, &page(most, most, &[]), &[1, 0]);
    assert_eq!(
        limit_passed(&file, Limits::default().max_pixels(u64::MAX)).0,
        Limit::Pixels
    );
}

#[test]
fn the_rows_of_a_page_without_columns_count_as_pixels() {
    let file = file(0, &page(0, 4_000_000_000, &[]), &[]);
    assert_eq!(
        limit_passed(&file, Limits::default()),
        (Limit::Pixels, 4_000_000_000)
    );
}

#[test]
fn huge_counts_and_lengths_are_refused() {
    let frames = file(0, &[numbers(&[0, 0, u64::MAX])], &[]);
    assert_eq!(limit_passed(&frames, Limits::default()).0, Limit::Entries);
    let column = seal(&numbers(&[0, 1 << 40, 0]));
    assert_eq!(
        limit_passed(&column, Limits::default()).0,
        Limit::TableBytes
    );
}

#[test]
fn names_that_each_repeat_a_long_one_count_in_full() {
    let mut table = page(1, 1, &[[0; 4]; 200]);
    table[1] = numbers(&[vec![0, 0], vec![1000; 199]].concat());
    table[2].splice(1..1, [b'a'; 1000]);
    let file = file(1, &table, &[1, 0]);
    assert_eq!(
        Bundle::decode(&file).unwrap().frames()[199].name().len(),
        1000
    );
    assert_eq!(
        limit_passed(&file, Limits::default().max_table_bytes(100_000)).0,
        Limit::TableBytes
    );
}

#[test]
fn a_few_bytes_cannot_claim_a_large_page() {
    let zlib = [8, 0x78, 1, 3, 0, 0, 0, 0, 1];
    assert_corrupt(&file(0, &page(16_000, 16_000, &[]), &zlib), "deflated");
}

#[test]
fn sprites_cannot_ask_for_more_drawing_than_their_page_holds() {
    let overlapping = page(100, 100, &[[0, 0, 100, 99], [0, 1, 100, 99]]);
    assert_corrupt(&file(1, &overlapping, &[1, 0]), "cover more");
    let dots = page(100, 100, &[[0, 0, 1, 1], [9, 9, 1, 1]]);
    assert_corrupt(
        &file(1, &dots, &numbers(&[1, u32::MAX.into()])),
        "cover more",
    );
}

#[test]
fn chunks_can_be_neither_huge_nor_a_swarm() {
    let chunk = [3, 1, 1, 0];
    let huge = page(4000, 4000, &[[0, 0, 4000, 4000]]);
    assert_corrupt(
        &file(2, &huge, &[&[1, 0][..], &chunk].concat()),
        "too large",
    );
    let dots = page(9, 9, &[[0, 0, 1, 1], [5, 5, 1, 1]]);
    assert_corrupt(
        &file(2, &dots, &[&[1, 0][..], &chunk, &chunk].concat()),
        "too many chunks",
    );
}

#[test]
fn a_frame_outside_its_page_is_corrupt() {
    assert_corrupt(
        &file(1, &page(9, 9, &[[5, 5, 5, 1]]), &[1, 0]),
        "outside its page",
    );
}
