//! An animation spelled out step by step, for engines that only play forward, once or for ever.

use crate::runtime::{Animation, Direction, Repeat};

/// An animation that repeats for more steps than this is given as a loop.
const MOST_STEPS: u64 = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub count: usize,
    /// Whether they start again after the last.
    pub loops: bool,
    frames: usize,
    /// The steps after which the frames come round again.
    cycle: usize,
    starts_at_end: bool,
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
        Self {
            count: finite.unwrap_or(cycle),
            loops: finite.is_none(),
            frames,
            cycle,
            starts_at_end: matches!(direction, Direction::Reverse | Direction::PingPongReverse),
        }
    }

    /// The index among the animation's frames of the one that `step` shows.
    pub fn frame_of(self, step: usize) -> usize {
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
