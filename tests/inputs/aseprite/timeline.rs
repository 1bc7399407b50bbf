//! Tags and slices.

use spritebake::{Direction, Insets, NamedBox, NineSlice, Packed, Repeat, Size, Vec2};

use crate::make::aseprite::{HAS_CENTRE, HAS_PIVOT, Header, LAYER, on, slice, tag};
use crate::packed::{RED, assert_refused, assert_says, fixture, milliseconds, pack, packer};

/// Four frames of 10x8.
fn with(chunks: &[Vec<u8>]) -> Packed {
    let mut frames = vec![vec![on(0).row(&[RED])]; 4];
    frames[0] = [&[LAYER.chunk()], chunks, &frames[0]].concat();
    pack(&Header::rgba(10, 8).with_frames(&frames))
}

#[test]
fn the_hero_has_his_animations_pivot_and_hit_box() {
    let packed = packer("hero.aseprite", &fixture("hero.aseprite"))
        .pack()
        .unwrap();
    assert_eq!(milliseconds(&packed, "hero/idle"), [300, 200]);
    assert_eq!(milliseconds(&packed, "hero/run"), [80, 80, 80, 120]);
    let atlas = packed.atlas();
    let running = atlas.animation("hero/run").unwrap().frames()[0];
    assert_eq!(running.pivot(), Vec2::new(8.0, 16.0));
    assert_eq!(
        running.named_box("hit"),
        Some(NamedBox::new("hit", 4, 5, Size::new(8, 11)))
    );
}

#[test]
fn a_tag_has_a_direction_and_a_repeat_count() {
    for (number, direction, count, repeat) in [
        (0, Direction::Forward, 0, Repeat::Forever),
        (1, Direction::Reverse, 1, Repeat::Times(1)),
        (2, Direction::PingPong, 2, Repeat::Times(2)),
        (3, Direction::PingPongReverse, 300, Repeat::Times(300)),
    ] {
        let packed = with(&[tag("hop", 1, 2, number, count)]);
        let atlas = packed.atlas();
        let hop = atlas.animation("art/hop").unwrap();
        assert_eq!((hop.direction(), hop.repeat()), (direction, repeat));
        assert_eq!(hop.frames(), &atlas.frames()[1..3]);
    }
}

#[test]
fn tags_past_the_last_frame_are_cut_or_reported() {
    let packed = with(&[tag("long", 2, 9, 0, 0), tag("lost", 7, 9, 0, 0)]);
    assert_eq!(milliseconds(&packed, "art/long"), [50, 50]);
    assert!(packed.atlas().animation("art/lost").is_none());
    assert_says(
        &format!("{:?}", packed.warnings()),
        &["lost", "8 to 10 of 4"],
    );
}

#[test]
fn a_slice_holds_from_its_key_until_it_is_hidden() {
    let packed = with(&[slice("fist", 0, &[&[1, -2, 3, 4, 5], &[3, 0, 0, 0, 0]])]);
    let atlas = packed.atlas();
    let boxes: Vec<_> = atlas
        .frames()
        .iter()
        .map(|frame| frame.named_box("fist"))
        .collect();
    let fist = Some(NamedBox::new("fist", -2, 3, Size::new(4, 5)));
    assert_eq!(boxes, [None, fist, fist, None]);
}

#[test]
fn the_pivot_and_the_nine_slice_are_measured_on_the_canvas() {
    let key = [0, 1, 2, 8, 6, 2, 1, 3, 4, -3, 5];
    let packed = with(&[slice("panel", HAS_CENTRE | HAS_PIVOT, &[&key])]);
    let atlas = packed.atlas();
    assert_eq!(atlas.frames()[3].pivot(), Vec2::new(-2.0, 7.0));
    assert_eq!(
        atlas.frames()[3].nine_slice(),
        Some(NineSlice::new(Insets::new(3, 3, 4, 1)))
    );
}

#[test]
fn a_centre_that_leaves_the_canvas_is_cut() {
    let key = [0, -20, 2, 9, 90, 3, 0, 1, 80];
    let packed = with(&[slice("panel", HAS_CENTRE, &[&key])]);
    let borders = packed.atlas().frames()[0].nine_slice().unwrap().borders();
    assert_eq!(borders, Insets::new(0, 2, 10, 0));
}

#[test]
fn a_slice_at_an_absurd_distance_is_damage() {
    let file = Header::rgba(1, 1).with(&[slice("far", 0, &[&[0, i32::MIN, 0, 1, 1]])]);
    assert_refused(&file, &["slice", "-2147483648"]);
}

#[test]
fn overlapping_tags_share_frames() {
    let packed = with(&[tag("a", 0, 1, 0, 0), tag("b", 1, 2, 0, 0)]);
    let atlas = packed.atlas();
    assert_eq!(
        atlas.animation("art/a").unwrap().frames(),
        &atlas.frames()[0..2]
    );
    assert_eq!(
        atlas.animation("art/b").unwrap().frames(),
        &atlas.frames()[1..3]
    );
}

#[test]
fn of_two_pivots_the_first_is_used_with_a_warning() {
    let packed = with(&[
        slice("feet", HAS_PIVOT, &[&[0, 0, 0, 1, 1, 5, 8]]),
        slice("hand", HAS_PIVOT, &[&[0, 0, 0, 1, 1, 9, 3]]),
    ]);
    assert_eq!(packed.atlas().frames()[0].pivot(), Vec2::new(5.0, 8.0));
    assert_eq!(packed.warnings().len(), 1);
    assert_says(
        &format!("{:?}", packed.warnings()),
        &["feet", "hand", "pivot"],
    );
}
