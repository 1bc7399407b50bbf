//! The marker border of a `.9.png`.

use image::ImageFormat;
use spritebake::{Insets, NineSlice, Packer};

use crate::make::{encode, picture};
use crate::packed::{BLACK, BLUE, CLEAR, RED, assert_says, cels, failure, packer};

fn drawn(rows: &[&str]) -> Packer {
    let colour = |mark| match mark {
        '#' => BLACK,
        'o' => BLUE,
        'r' => RED,
        'w' => [255; 4],
        'd' => [20, 18, 30, 255],
        't' => [0, 0, 0, 230],
        'f' => [90, 90, 90, 12],
        '?' => [0, 0, 0, 128],
        _ => CLEAR,
    };
    let pixels: Vec<_> = rows.concat().chars().map(colour).collect();
    packer(
        "button.9.png",
        &encode(&picture(rows[0].len() as u32, &pixels), ImageFormat::Png),
    )
}

fn nine_slice(rows: &[&str]) -> NineSlice {
    let packed = drawn(rows).pack().unwrap();
    let inner = (rows[0].len() - 2) * (rows.len() - 2);
    assert_eq!(cels(&packed), [vec![BLUE; inner]]);
    packed.atlas().get("button").unwrap().nine_slice().unwrap()
}

#[test]
fn markers_give_the_borders_and_the_padding() {
    let found = nine_slice(&["..##...", ".ooooo#", ".ooooo#", "#ooooo.", "...###."]);
    assert_eq!(found.borders(), Insets::new(1, 2, 2, 0));
    assert_eq!(found.padding(), Some(Insets::new(2, 0, 0, 1)));
}

#[test]
fn an_axis_without_markers_stretches_whole() {
    let found = nine_slice(&["..#..", ".ooo.", ".ooo.", "....."]);
    assert_eq!(found, NineSlice::new(Insets::new(1, 0, 1, 0)));
}

#[test]
fn padding_on_one_axis_takes_the_borders_on_the_other() {
    let found = nine_slice(&["..#..", ".ooo.", "#ooo.", ".##.."]);
    assert_eq!(found.padding(), Some(Insets::new(0, 1, 1, 0)));
}

#[test]
fn white_borders_and_optical_bounds_are_passed_over() {
    let found = nine_slice(&["ww#ww", "#ooor", "wooow", "wrwrw"]);
    assert_eq!(found, NineSlice::new(Insets::new(1, 0, 1, 1)));
}

#[test]
fn markers_may_be_nearly_black_nearly_opaque_or_soft_at_their_ends() {
    let exact = nine_slice(&["..##..", ".oooo.", "#oooo.", "......"]);
    for rows in [
        ["..dd..", ".oooo.", "doooo.", "......"],
        ["..t#..", ".oooo.", "toooo.", "......"],
        [".?##?.", "?oooo.", "#oooof", ".ffff."],
    ] {
        assert_eq!(nine_slice(&rows), exact, "{rows:?}");
        assert!(drawn(&rows).pack().unwrap().warnings().is_empty());
    }
}

#[test]
fn several_runs_become_one_span_with_a_warning() {
    let rows = ["..#..#..", "#oooooo.", ".#.#...."];
    let found = nine_slice(&rows);
    assert_eq!(found.borders(), Insets::new(1, 0, 1, 0));
    assert_eq!(found.padding(), Some(Insets::new(0, 0, 3, 0)));
    let warnings = format!("{:?}", drawn(&rows).pack().unwrap().warnings());
    assert_says(&warnings, &["button.9.png", "several runs", "top edge"]);
}

#[test]
fn bad_markers_are_errors_that_say_where() {
    let says = |rows, words| assert_says(&failure(drawn(rows)), words);
    says(
        &["..#..", "#ooo.", "...?."],
        &["button.9.png", "x 3, y 2", "#00000080"],
    );
    says(&[".#o..", "#ooo.", "....."], &["x 2, y 0", "#0000ffff"]);
    says(&["...", ".o#", ".#."], &["no black markers"]);
    says(&["##", "#o"], &["2x2"]);
}
