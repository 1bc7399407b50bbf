//! An animation spelled out step by step, for engines that only play forward, once or for ever.

use crate::runtime::{Animation, Direction, Repeat};

/// An animation that repeats for more steps than this is given as a loop.
const MOST_STEPS: u64 = 10_000;

pub(super) struct Steps {
    pub count: usize,
    /// Whether they start again after the last.
    pub loops: bool,
    frames: usize,
    /// The steps after which the frames come round again.
    cycle: usize,
    starts_at_end: bool,
    /// The nanoseconds before each step of a cycle, and then those of the whole cycle.
    starts: Vec<u128>,
}

impl Steps {
    pub fn of(animation: &Animation<'_>) -> Self {
        let (frames, direction) = (animation.frames().len(), animation.direction());
        let turns = matches!(direction, Direction::PingPong | Direction::PingPongReverse);
        // A ping-pong does not show its end frames twice.
        let shared = usize::from(turns && frames > 1);
        let cycle = frames + shared * frames.saturating_sub(2);
        let finite = match animation.repeat() {
            Repeat::Forever => None,
            Repeat::Times(passes) => {
                let count = u64::from(passes.max(1)) * (frames - shared) as u64 + shared as u64;
                (passes <= 1 || count <= MOST_STEPS).then_some(count as usize)
            }
        };
        let mut steps = Self {
            count: finite.unwrap_or(cycle),
            loops: finite.is_none(),
            frames,
            cycle,
            starts_at_end: matches!(direction, Direction::Reverse | Direction::PingPongReverse),
            starts: vec![0],
        };
        for step in 0..cycle {
            let duration = animation.durations()[steps.frame_of(step)];
            steps.starts.push(steps.starts[step] + duration.as_nanos());
        }
        steps
    }

    /// How long `step` shows in whole milliseconds. It is the moments between steps that are
    /// rounded, so that the errors do not add up.
    pub fn whole_duration(&self, step: usize) -> u64 {
        let start = |step: usize| {
            let cycles = (step / self.cycle) as u128 * self.starts[self.cycle];
            (cycles + self.starts[step % self.cycle] + 500_000) / 1_000_000
        };
        u64::try_from(start(step + 1) - start(step)).unwrap_or(u64::MAX)
    }

    /// The index among the animation's frames of the one that `step` shows.
    pub fn frame_of(&self, step: usize) -> usize {
        let step = step % self.cycle;
        let forward = if step < self.frames {
            step
        } else {
            self.cycle - step
        };
        if self.starts_at_end {
            self.frames - 1 - forward
        } else {
            forward
        }
    }
}
