//! An animation spelled out step by step, for engines that only play forward, once or for ever.

use crate::runtime::timeline::Timeline;
use crate::runtime::{Animation, Repeat};

/// An animation that repeats for more steps than this is given as a loop.
const MOST_STEPS: u128 = 10_000;

pub(super) struct Steps {
    pub count: usize,
    /// Whether they start again after the last.
    pub loops: bool,
    /// The index of the frame that each step of a cycle shows.
    cycle: Vec<usize>,
    /// The nanoseconds before each step of a cycle, and then those of the whole cycle.
    starts: Vec<u128>,
}

impl Steps {
    pub fn of(animation: &Animation<'_>) -> Self {
        let timeline = Timeline::of(animation);
        let is_once = matches!(animation.repeat(), Repeat::Times(0 | 1));
        let finish = timeline
            .finish
            .filter(|&steps| is_once || steps <= MOST_STEPS);
        let (cycle, mut starts) = (Vec::from_iter(timeline.indexes()), vec![0]);
        for (step, &index) in cycle.iter().enumerate() {
            starts.push(starts[step] + animation.durations()[index].as_nanos());
        }
        Self {
            count: finish.map_or(cycle.len(), |steps| steps as usize),
            loops: finish.is_none(),
            cycle,
            starts,
        }
    }

    /// How long `step` shows in whole milliseconds. It is the moments between steps that are
    /// rounded, so that the errors do not add up.
    pub fn whole_duration(&self, step: usize) -> u64 {
        let cycle = self.cycle.len();
        let start = |step: usize| {
            let cycles = (step / cycle) as u128 * self.starts[cycle];
            (cycles + self.starts[step % cycle] + 500_000) / 1_000_000
        };
        u64::try_from(start(step + 1) - start(step)).unwrap_or(u64::MAX)
    }

    /// The index among the animation's frames of the one that `step` shows.
    pub fn frame_of(&self, step: usize) -> usize {
        self.cycle[step % self.cycle.len()]
    }
}
