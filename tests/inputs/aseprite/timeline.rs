//! Tags and slices.

use std::time::Duration;

use spritebake::{Direction, Insets, NamedBox, NineSlice, Packed, Repeat, Size, Vec2};

use crate::make::aseprite::{HAS_CENTRE, HAS_PIVOT, Header, LAYER, on, slice, tag};
use crate::packed::{
    RED, assert_refused, assert_says, failure, fixture, milliseconds, pack, packer,
};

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
fn of_two_pivots_the_first_by_name_is_used_with_a_warning() {
    let packed = with(&[
        slice("hand", HAS_PIVOT, &[&[0, 0, 0, 1, 1, 9, 3]]),
        slice("feet", HAS_PIVOT, &[&[0, 0, 0, 1, 1, 5, 8]]),
    ]);
    assert_eq!(packed.atlas().frames()[0].pivot(), Vec2::new(5.0, 8.0));
    assert_eq!(packed.warnings().len(), 1);
    assert_says(
        &format!("{:?}", packed.warnings()),
        &["feet", "hand", "pivot"],
    );
}

#[test]
fn the_order_of_slices_in_the_file_changes_nothing() {
    let mut slices = [("hit", 3), ("hit", 1), ("arm", 2)]
        .map(|(name, x)| slice(name, HAS_PIVOT, &[&[0, x, 0, 1, 1, 0, 0]]));
    let saved = with(&slices);
    slices.reverse();
    assert_eq!(saved.atlas().frames(), with(&slices).atlas().frames());
}

const FORWARD: u8 = 0;
const REVERSE: u8 = 1;
const PING_PONG: u8 = 2;
const PING_PONG_REVERSE: u8 = 3;

/// The numbers of the frames in the first pass of the tag `outer`, in a document of six frames.
fn played(tags: &[Vec<u8>]) -> String {
    let mut frames = vec![Vec::new(); 6];
    frames[0] = [&[LAYER.chunk(), on(0).row(&[RED])], tags].concat();
    let packed = pack(&Header::rgba(1, 1).with_frames(&frames));
    let atlas = packed.atlas();
    let outer = atlas.animation("art/outer").unwrap();
    let starts = (0..outer.frames().len() as u32).map(|step| Duration::from_millis(50) * step);
    starts
        .map(|time| outer.frame_at(time).name().replace("art/", ""))
        .collect()
}

#[test]
fn a_tag_inside_a_tag_plays_as_it_says() {
    for (outer, inner, repeat, expected) in [
        (FORWARD, FORWARD, 0, "012345"),
        (FORWARD, FORWARD, 2, "012312345"),
        (FORWARD, REVERSE, 0, "012345"),
        (FORWARD, REVERSE, 1, "032145"),
        (FORWARD, PING_PONG, 0, "012345"),
        (FORWARD, PING_PONG, 2, "01232145"),
        (FORWARD, PING_PONG, 3, "0123212345"),
        (FORWARD, PING_PONG_REVERSE, 2, "03212345"),
        (REVERSE, FORWARD, 2, "543213210"),
        (REVERSE, REVERSE, 1, "541230"),
        (REVERSE, PING_PONG, 2, "54321230"),
    ] {
        let tags = [
            tag("outer", 0, 5, outer, 0),
            tag("inner", 1, 3, inner, repeat),
        ];
        assert_eq!(played(&tags), expected);
    }
}

#[test]
fn inner_tags_nest_touch_the_ends_and_need_no_name() {
    let tags = [
        tag("", 0, 0, FORWARD, 3),
        tag("outer", 0, 5, FORWARD, 0),
        tag("middle", 3, 5, FORWARD, 2),
        tag("inner", 5, 5, PING_PONG, 2),
    ];
    assert_eq!(played(&tags), "0001234553455");
}

#[test]
fn tags_that_coincide_or_only_overlap_leave_each_other_alone() {
    let tags = [
        tag("twin", 1, 3, REVERSE, 2),
        tag("outer", 1, 3, FORWARD, 0),
        tag("late", 3, 4, FORWARD, 2),
    ];
    assert_eq!(played(&tags), "123");
}

#[test]
fn a_tag_without_a_name_gives_a_warning_and_no_animation() {
    let packed = with(&[tag("", 1, 2, FORWARD, 0), tag("run", 0, 1, FORWARD, 0)]);
    assert_eq!(packed.atlas().animations().len(), 1);
    assert_says(
        &format!("{:?}", packed.warnings()),
        &["frame 2 has no name"],
    );
}

#[test]
fn tags_repeats_and_slices_are_bounded() {
    let packer = |chunks: &[Vec<u8>], limit| {
        let mut frames = vec![Vec::new(); 10];
        frames[0] = [&[LAYER.chunk(), on(0).row(&[RED])], chunks].concat();
        packer("art.aseprite", &Header::rgba(1, 1).with_frames(&frames)).max_sprites(limit)
    };
    let tags = ["a", "b", "c"].map(|name| tag(name, 0, 9, FORWARD, 0));
    let slices = ["a", "b", "c"].map(|name| slice(name, 0, &[&[0, 0, 0, 1, 1]]));
    let repeats = [tag("a", 0, 9, FORWARD, 0), tag("b", 4, 4, FORWARD, 20)];
    let long_name = [slice(&"n".repeat(130), 0, &[&[0, 0, 0, 1, 1]])];
    for chunks in [&tags[..], &slices, &repeats, &long_name] {
        packer(chunks, 30).pack().unwrap();
        assert_says(
            &failure(packer(chunks, 29)),
            &["art.aseprite", "29", "max_sprites"],
        );
    }

    let towering: Vec<_> = (0..10)
        .map(|last| tag("t", 0, last, FORWARD, u16::MAX))
        .collect();
    assert_says(&failure(packer(&towering, 200_000)), &["repeat"]);
}
