//! An animation unrolled in time.
//!
//! A **step** is one showing of a frame, counted from 0 through every pass. A **cycle** is the run
//! of steps that repeats: one pass, or for a ping-pong the way there and back. An animation that
//! finishes has one more step, which shows nothing new and begins when the last has ended.
//!
//! ```text
//! three frames, ping-pong, three passes
//! step    0  1  2  3  4  5  6  7
//! frame   0  1  2  1  0  1  2  finish
//!         |-- cycle --|
//! ```
//!
//! Times are nanoseconds. They and the steps are `u128`, which holds any `Duration`.

use ::core::convert::TryFrom;
use ::core::time::Duration;

use super::animation::{Animation, Direction, Repeat};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeline<'a> {
    durations: &'a [Duration],
    is_reversed: bool,
    bounces: bool,
    /// The steps in a cycle, at least one.
    pub(crate) cycle: usize,
    /// The step that is the finish.
    pub(crate) finish: Option<u128>,
}

/// What shows at some time. Every playhead holds one, so it has no padding.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(8))]
pub(super) struct Moment {
    /// When the next step begins, which is `u128::MAX` if there is none.
    pub(super) until: u128,
    index: u32,
    phase: u32,
    /// How many steps have begun.
    pub(super) steps: u128,
}

impl Moment {
    /// That of a still frame.
    pub(super) const STILL: Self = Self {
        until: u128::MAX,
        index: 0,
        phase: 0,
        steps: 0,
    };

    /// The index in the animation's frames.
    pub(super) const fn index(&self) -> usize {
        self.index as usize
    }
}

impl<'a> Timeline<'a> {
    pub(crate) fn of(animation: &Animation<'a>) -> Self {
        Self::new(
            animation.durations(),
            animation.direction(),
            animation.repeat(),
        )
    }

    pub(crate) fn new(durations: &'a [Duration], direction: Direction, repeat: Repeat) -> Self {
        let count = durations.len().max(1);
        let bounces =
            matches!(direction, Direction::PingPong | Direction::PingPongReverse) && count > 1;
        let finish = match repeat {
            Repeat::Forever => None,
            // Each pass of a ping-pong after the first starts on the frame that is showing.
            Repeat::Times(times) if bounces => Some(1 + (count as u128 - 1) * passes(times)),
            Repeat::Times(times) => Some(count as u128 * passes(times)),
        };
        Self {
            durations,
            is_reversed: matches!(direction, Direction::Reverse | Direction::PingPongReverse),
            bounces,
            cycle: if bounces { 2 * count - 2 } else { count },
            finish,
        }
    }

    /// The place of `step` in its cycle.
    pub(super) fn phase(&self, step: u128) -> usize {
        let phase = step.checked_rem(self.cycle as u128).unwrap_or(0);
        usize::try_from(phase).unwrap_or(0)
    }

    /// The index in the animation's frames that a step of this `phase` shows.
    pub(super) fn index(&self, phase: usize) -> usize {
        let last = self.durations.len().saturating_sub(1);
        let forward = if phase > last {
            self.cycle - phase
        } else {
            phase
        };
        if self.is_reversed {
            last - forward
        } else {
            forward
        }
    }

    /// The index of the frame that each step of a cycle shows.
    #[allow(dead_code)] // Only the packer's writers spell a cycle out.
    pub(crate) fn indexes(self) -> impl Iterator<Item = usize> + 'a {
        (0..self.cycle).map(move |phase| self.index(phase))
    }

    /// Whether `step`, whose phase is 0, starts the cycle again. A ping-pong that ends on its first
    /// frame does not.
    pub(super) fn loops_at(&self, step: u128) -> bool {
        step > 0 && !(self.bounces && self.finish == Some(step.saturating_add(1)))
    }

    /// When the animation finishes.
    pub(super) fn end(&self) -> Option<u128> {
        let finish = self.finish?;
        let cycles = finish.checked_div(self.cycle as u128)?;
        let whole = cycles.saturating_mul(self.start_of(self.cycle));
        Some(whole.saturating_add(self.start_of(self.phase(finish))))
    }

    /// The time from the start of a cycle to the start of its step of this `phase`.
    pub(super) fn start_of(&self, phase: usize) -> u128 {
        (0..phase).map(|earlier| self.length(earlier)).sum()
    }

    fn length(&self, phase: usize) -> u128 {
        let duration = self.durations.get(self.index(phase));
        duration.map_or(0, Duration::as_nanos)
    }

    /// The step after that of `moment`, unless it is the finish or begins a cycle.
    #[inline]
    pub(super) fn after(&self, moment: Moment) -> Option<Moment> {
        let phase = moment.phase as usize + 1;
        if phase == self.cycle {
            return None;
        }
        let Moment { steps, until, .. } = moment;
        let until = until.saturating_add(self.length(phase));
        (self.finish != Some(steps)).then(|| self.showing(phase, steps.saturating_add(1), until))
    }

    // No animation has four billion frames.
    #[allow(clippy::cast_possible_truncation)]
    fn showing(&self, phase: usize, steps: u128, until: u128) -> Moment {
        Moment {
            until,
            index: self.index(phase) as u32,
            phase: phase as u32,
            steps,
        }
    }

    pub(super) fn moment(&self, time: u128) -> Moment {
        let last = |steps: u128, step: u128| self.showing(self.phase(step), steps, u128::MAX);
        if let (Some(finish), Some(true)) = (self.finish, self.end().map(|end| time >= end)) {
            return last(finish + 1, finish - 1);
        }
        let cycle_length = self.start_of(self.cycle);
        // A loop that takes no time stays on its first frame.
        let Some(cycles) = time.checked_div(cycle_length) else {
            return last(1, 0);
        };
        let (mut until, mut phase) = (cycles * cycle_length, 0);
        loop {
            until = until.saturating_add(self.length(phase));
            if until > time || phase + 1 == self.cycle {
                let earlier = cycles.saturating_mul(self.cycle as u128);
                return self.showing(phase, earlier.saturating_add(phase as u128 + 1), until);
            }
            phase += 1;
        }
    }
}

fn passes(times: u32) -> u128 {
    u128::from(times.max(1))
}
