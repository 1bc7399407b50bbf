//! What speaks for and against a grid.
//!
//! No one test finds most grids, since frames may touch, tiles have no gutters, and the cells of an
//! item sheet do not repeat. So each clue adds its value times its weight to a score, which is the
//! log of the odds against a plain image. The weights make sense only together.
//!
//! They come from a logistic regression on 695 grids and 3,009 other images, from Pingus, Hedgewars,
//! Cataclysm DDA, Freeciv, Ardentryst, the examples of Tiled and LDtk, and the benchmarks' art. About a
//! quarter were put together from single frames, tiles and letters. The cell sizes of Pixel-boy's packs
//! and of Hedgewars, and which images are plain, were model-labelled.

use super::division::{Division, Gaps};
use super::profile::Profile;
use crate::atlas::CollectVec;

/// A weight and a value.
type Clue = (f32, f32);

pub(super) fn score(clues: &[Clue]) -> f32 {
    clues.iter().map(|(weight, value)| weight * value).sum()
}

/// What one axis says.
pub(super) fn of_axis(profile: &Profile, division: Division) -> Vec<Clue> {
    let cuts = &division.cuts(profile);
    let mut clues = Vec::from(of_lanes(profile, division));
    if !cuts.is_empty() {
        clues.extend(of_gutters(profile, division, cuts));
        clues.extend(of_seams(profile, cuts));
        clues.extend(of_repetition(profile, division, cuts));
    }
    clues
}

fn of_lanes(profile: &Profile, division: Division) -> [Clue; 9] {
    let lanes = &division.inked_lanes(profile);
    let (first, last) = (lanes.first(), lanes.last());
    let spanned = (first.zip(last)).map_or(1, |(a, b)| (b.start - a.start) / division.pitch() + 1);
    // Too fine a grid has blank lanes between its sprites, while real sheets have them at the end.
    let holes = 1.0 - lanes.len() as f32 / spanned as f32;
    let blank_ends = 1.0 - spanned as f32 / division.count as f32;
    let starts_blank = first != Some(&division.lane(0));
    let cuts_only_blank = spanned == 1 && division.count > 1;
    let usual_ink = mean(lanes, &|lane| profile.ink(lane)).max(f32::EPSILON);
    let unevenness = mean(lanes, &|lane| (profile.ink(lane) / usual_ink - 1.0).abs());
    let off_centre = mean(lanes, &|lane| (profile.centre(lane) - 0.5).abs());
    // A lane that could be cut again, with ink on both sides, probably holds several cells.
    let divisible = mean(lanes, &|lane| {
        let parts = |at: usize| {
            let before = profile.ink(&(lane.start..at)) / profile.ink(lane);
            profile.crossing[at] < 0.1 && (0.2..0.8).contains(&before)
        };
        flag(lane.clone().any(parts))
    });
    [
        (-9.4, holes),
        (2.4, blank_ends),
        (-1.6, flag(starts_blank)),
        (-7.2, flag(cuts_only_blank)),
        (-1.3, unevenness),
        (-10.6, off_centre),
        (-8.0, division.drift(profile)),
        (-6.4, divisible),
        (-5.4, flag(division.has_spare)),
    ]
}

fn of_gutters(profile: &Profile, division: Division, cuts: &[usize]) -> [Clue; 6] {
    let is_spaced = division.gaps != Gaps::NONE;
    let crossing = |&at: &usize| match is_spaced {
        true => 0.0,
        false => profile.crossing[at].min(1.5),
    };
    let clear = mean(cuts, &|&at| flag(is_spaced || profile.is_clear(at)));
    let is_one_body = cuts.iter().all(|at| crossing(at) > 0.9);
    // Frames that touch are still thinnest where they meet.
    let waists = mean(cuts, &|&at| {
        let [before, after] = [at - division.cell / 4, at + division.cell / 4];
        let beside = profile.crossing[before].min(profile.crossing[after]);
        flag(crossing(&at) < 0.7 * beside)
    });
    [
        (0.6, (cuts.len() as f32).ln()),
        (2.9, clear),
        (-3.6, mean(cuts, &crossing).sqrt()),
        (1.3, waists),
        (-1.8, flag(is_one_body)),
        (-4.3, flag(is_spaced)),
    ]
}

fn of_seams(profile: &Profile, cuts: &[usize]) -> [Clue; 3] {
    let seams = mean(cuts, &|&at| profile.seam(at));
    // Half the true pitch has seams at only every other cut.
    let [even, odd] = [0, 1].map(|parity| {
        let half = cuts.iter().copied().skip(parity).step_by(2).collect_vec();
        mean(&half, &|&at| profile.seam(at))
    });
    let boundaries = &profile.inked.clone().collect_vec();
    let by_chance = mean(boundaries, &|&at| profile.seam(at));
    // Many seams in the right places are no accident, even if as many are missing.
    let surplus = (seams - by_chance).max(0.0) * cuts.len() as f32;
    [(0.9, seams), (2.7, even.min(odd)), (2.8, surplus.ln_1p())]
}

fn of_repetition(profile: &Profile, division: Division, cuts: &[usize]) -> [Clue; 6] {
    let pitch = division.pitch();
    let in_step = profile.mismatch(pitch);
    // From 1 where a shift by the pitch matches perfectly, to -1 where it is the `other` that does.
    let better_than = |other: f32| (other - in_step) / (other + in_step + 0.002);
    let around = |by: usize| (profile.mismatch(pitch - by)).min(profile.mismatch(pitch + by));
    let repeats = better_than(around(pitch / 4));
    let keeps_repeating = repeats.clamp(-0.15, 0.15) * (cuts.len() as f32).ln_1p();
    // A multiple of the true pitch repeats too, but no better than its half or its third.
    let finer = (profile.mismatch(pitch / 2)).min(profile.mismatch(pitch / 3));
    let seams = mean(cuts, &|&at| profile.seam(at));
    let crossed = mean(cuts, &|&at| profile.crossing[at].min(1.0));
    [
        (6.6, repeats),
        (10.3, keeps_repeating),
        (19.4, better_than(around(1)).clamp(-0.1, 0.1)),
        (0.5, better_than(finer).min(0.1)),
        // What repeats without a break is a pattern, such as a wall of bricks.
        (-13.8, repeats.max(0.0) * crossed),
        // Tiles that have seams between them need not be alike.
        (24.2, (-repeats).max(0.0) * seams),
    ]
}

/// What the two axes say together.
pub(super) fn of_cells(across: Division, down: Division) -> [Clue; 7] {
    let (short, long) = (across.cell.min(down.cell), across.cell.max(down.cell));
    let oblong = (long as f32 / short as f32).ln();
    let is_strip = across.count == 1 || down.count == 1;
    let image_is_oblong = {
        let (width, height) = (across.count * across.cell, down.count * down.cell);
        (width as f32 / height as f32).ln().abs()
    };
    [
        // The odds before anything is known.
        (-1.0, 1.0),
        (3.7, flag(short == long)),
        (-1.5, oblong),
        (1.1, flag(is_strip) * image_is_oblong.min(2.0)),
        (-2.3, flag(across.count == 1)),
        (-1.5, (16.0 / short as f32).ln().max(0.0)),
        (-0.8, (long as f32 / 64.0).ln().max(0.0)),
    ]
}

fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

/// It is 0 if there are no `items`.
fn mean<T>(items: &[T], value: &dyn Fn(&T) -> f32) -> f32 {
    items.iter().map(value).sum::<f32>() / items.len().max(1) as f32
}
