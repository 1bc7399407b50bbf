//! Frames in time.

use ::core::time::Duration;

use super::frame::Frame;
use super::geometry::Rect;

/// The order in which an animation's frames play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back, without showing the end frames twice.
    PingPong,
    /// Like `PingPong`, but starting from the last frame.
    PingPongReverse,
}

/// How often an animation plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Repeat {
    /// It never finishes.
    #[default]
    Forever,
    /// It stops on its final frame after this many passes, at least one.
    /// Each way of a ping-pong is one pass, as in Aseprite.
    Times(u32),
}

/// A list of frames, each with a duration. It holds no clock: pass the time since it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Animation<'a> {
    name: &'a str,
    frames: &'a [Frame<'a>],
    durations: &'a [Duration],
    direction: Direction,
    repeat: Repeat,
}

impl<'a> Animation<'a> {
    /// An animation that loops forward. `durations` has one entry for each frame.
    #[must_use]
    pub const fn new(name: &'a str, frames: &'a [Frame<'a>], durations: &'a [Duration]) -> Self {
        Self {
            name,
            frames,
            durations,
            direction: Direction::Forward,
            repeat: Repeat::Forever,
        }
    }

    /// Sets the direction and the repeat count.
    #[must_use]
    pub const fn with_playback(mut self, direction: Direction, repeat: Repeat) -> Self {
        self.direction = direction;
        self.repeat = repeat;
        self
    }

    /// The name that its frames share, such as `hero/walk`.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The frames, first to last whatever the direction.
    #[must_use]
    pub const fn frames(&self) -> &'a [Frame<'a>] {
        self.frames
    }

    /// How long each frame shows.
    #[must_use]
    pub const fn durations(&self) -> &'a [Duration] {
        self.durations
    }

    /// The time that it takes to show each frame once.
    #[must_use]
    pub fn pass_duration(&self) -> Duration {
        self.durations
            .iter()
            .fold(Duration::ZERO, |sum, &one| sum.saturating_add(one))
    }

    /// The order in which the frames play.
    #[must_use]
    pub const fn direction(&self) -> Direction {
        self.direction
    }

    /// How often it plays.
    #[must_use]
    pub const fn repeat(&self) -> Repeat {
        self.repeat
    }

    /// The frame that shows `elapsed` after the start.
    #[must_use]
    pub fn frame_at(&self, elapsed: Duration) -> Frame<'a> {
        let nothing = Frame::new("", 0, Rect::new(0, 0, 0, 0));
        self.frames
            .get(self.index_at(elapsed))
            .copied()
            .unwrap_or(nothing)
    }

    /// The place in [`frames`](Self::frames) of the frame that shows `elapsed` after the start.
    #[must_use]
    pub fn index_at(&self, elapsed: Duration) -> usize {
        let last = self.durations.len().saturating_sub(1);
        if self.is_finished(elapsed) {
            let turned_back = self.bounces() && self.passes().is_some_and(|passes| passes % 2 == 0);
            return self.playing(if turned_back { 0 } else { last });
        }
        let way_back = if self.bounces() { 1..last } else { 0..0 };
        let cycle = (0..=last).chain(way_back.rev());
        let length = cycle.clone().map(|step| self.nanos(step)).sum();
        let mut left = elapsed.as_nanos().checked_rem(length).unwrap_or(0);
        for step in cycle {
            match left.checked_sub(self.nanos(step)) {
                Some(later) => left = later,
                None => return self.playing(step),
            }
        }
        self.playing(0)
    }

    /// Whether the last pass has ended `elapsed` after the start.
    #[must_use]
    pub fn is_finished(&self, elapsed: Duration) -> bool {
        let Some(passes) = self.passes() else {
            return false;
        };
        let mut total = self.pass_duration().as_nanos().saturating_mul(passes);
        if self.bounces() {
            // Each pass after the first starts on the frame that the one before it ended on.
            let at_far_end = self
                .nanos(self.durations.len() - 1)
                .saturating_mul(passes / 2);
            let at_near_end = self.nanos(0).saturating_mul((passes - 1) / 2);
            total = total.saturating_sub(at_far_end).saturating_sub(at_near_end);
        }
        elapsed.as_nanos() >= total
    }

    fn passes(&self) -> Option<u128> {
        match self.repeat {
            Repeat::Forever => None,
            Repeat::Times(times) => Some(u128::from(times.max(1))),
        }
    }

    fn bounces(&self) -> bool {
        matches!(
            self.direction,
            Direction::PingPong | Direction::PingPongReverse
        ) && self.durations.len() > 1
    }

    /// The frame that the first pass shows as its `step`th.
    fn playing(&self, step: usize) -> usize {
        match self.direction {
            Direction::Forward | Direction::PingPong => step,
            Direction::Reverse | Direction::PingPongReverse => {
                self.durations.len().saturating_sub(step + 1)
            }
        }
    }

    fn nanos(&self, step: usize) -> u128 {
        self.durations
            .get(self.playing(step))
            .map_or(0, Duration::as_nanos)
    }
}
