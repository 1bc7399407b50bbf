//! Grids, regions and `animations` on documents with several frames, and points from slices.

use spritebake::{Grid, Packed, Rect, Rule, SheetAnimation, Vec2};

use crate::make::aseprite::{HAS_PIVOT, Header, LAYER, on, slice, tag, user_data};
use crate::packed::{BLUE, RED, milliseconds, packer};

/// Four frames of two pixels. The tag `run` covers the middle two, and the third has a cue.
fn packed(rule: Rule, slices: &[Vec<u8>]) -> Packed {
    let cel = || on(0).row(&[RED, BLUE]);
    let first = [&[LAYER.chunk(), tag("run", 1, 2, 0, 0)], slices, &[cel()]].concat();
    let frames = [
        first,
        vec![cel()],
        vec![cel(), user_data("step")],
        vec![cel()],
    ];
    let file = Header::rgba(2, 1).with_frames(&frames);
    packer("art.aseprite", &file).rule(rule).pack().unwrap()
}

fn animations(packed: &Packed) -> Vec<String> {
    let line = |animation: &spritebake::Animation<'_>| {
        let steps = Vec::from_iter(animation.frames().iter().map(|it| it.name()));
        format!("{}: {}", animation.name(), steps.join(" ")).replace("art/", "")
    };
    packed.atlas().animations().iter().map(line).collect()
}

#[test]
fn entries_and_runs_pick_frames_which_keep_their_timing_and_cues() {
    let rule = Rule::new("*.aseprite").animations([("back", SheetAnimation::cells([2, 1]))]);
    let picked = packed(rule, &[]);
    assert_eq!(animations(&picked), ["back: 2 1", "run: 1 2"]);
    let run = milliseconds(&picked, "art/run");
    assert_eq!(milliseconds(&picked, "art/back"), [run[1], run[0]]);
    let cue = picked.atlas().animations()[0].cues()[0];
    assert_eq!((cue.index(), cue.name()), (0, "step"));

    let runs = Rule::new("art").grid(Grid::count(1, 1).runs(["up", "down"]));
    assert_eq!(
        animations(&packed(runs, &[])),
        ["down: 2 3", "run: 1 2", "up: 0 1"]
    );
}

#[test]
fn lanes_and_regions_go_on_through_the_frames_and_each_gets_the_tags() {
    let columns = Rule::new("art").grid(Grid::cell_size(1, 1).columns(["up", "down"]));
    assert_eq!(
        animations(&packed(columns, &[])),
        [
            "down: 1 3 5 7",
            "run_down: 3 5",
            "run_up: 2 4",
            "up: 0 2 4 6"
        ]
    );
    let regions = Rule::new("art").regions([("tail", Rect::new(1, 0, 1, 1))]);
    let cut = packed(regions, &[slice("tip", 0, &[&[0, 1, 0, 1, 1]])]);
    assert_eq!(animations(&cut), ["tail/run: tail/1 tail/2"]);
    assert_eq!(
        cut.atlas().frames()[0].named_point("tip"),
        Some(Vec2::new(0.5, 0.5))
    );
}

#[test]
fn a_slice_with_a_pivot_is_a_point_and_the_one_called_pivot_is_the_sprites() {
    let slices = [
        slice(
            "hand",
            HAS_PIVOT,
            &[&[0, 1, 0, 2, 2, 1, 1], &[2, 4, 0, 2, 2, 1, 1]],
        ),
        slice("pivot", HAS_PIVOT, &[&[0, 0, 0, 2, 2, 0, 1]]),
        slice("hit", 0, &[&[0, 0, 0, 2, 2]]),
    ];
    let packed = packed(Rule::new("art").trim(false), &slices);
    let frames = packed.atlas().frames();
    assert_eq!(
        [0, 2].map(|at| frames[at].named_point("hand")),
        [Some(Vec2::new(2.0, 1.0)), Some(Vec2::new(5.0, 1.0))]
    );
    assert_eq!(
        (frames[0].pivot(), frames[0].named_point("hit")),
        (Vec2::new(0.0, 1.0), None)
    );
    assert_eq!(packed.warnings(), [""; 0]);
}
