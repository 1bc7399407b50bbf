//! Frames in time.

use ::core::time::Duration;

use super::atlas_id::AtlasId;
use super::frame::Frame;
use super::geometry::Rect;
use super::timeline::Timeline;
use super::words::differ_only_in_direction;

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

/// A name that a [`Playhead`](super::playhead::Playhead) reports whenever one frame of an animation
/// begins to show, such as a footstep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnimationCue<'a> {
    index: usize,
    name: &'a str,
}

impl<'a> AnimationCue<'a> {
    /// A cue on the frame at `index` in [`Animation::frames`].
    #[must_use]
    pub const fn new(index: usize, name: &'a str) -> Self {
        Self { index, name }
    }

    /// Its frame's index in [`Animation::frames`].
    #[must_use]
    pub const fn index(&self) -> usize {
        self.index
    }

    /// The name that is reported.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }
}

/// A list of frames, each with a duration. It holds no clock: pass the time since it began, or
/// give it to a [`Playhead`](super::playhead::Playhead).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Animation<'a> {
    name: &'a str,
    frames: &'a [Frame<'a>],
    durations: &'a [Duration],
    cues: &'a [AnimationCue<'a>],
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
            cues: &[],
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

    /// Sets the cues. Those of one frame are reported in this order.
    #[must_use]
    pub const fn with_cues(mut self, cues: &'a [AnimationCue<'a>]) -> Self {
        self.cues = cues;
        self
    }

    /// The same animation, played once. For a ping-pong, once is there and back.
    #[must_use]
    pub const fn once(self) -> Self {
        let passes = match self.direction {
            Direction::PingPong | Direction::PingPongReverse if self.frames.len() > 1 => 2,
            _ => 1,
        };
        self.with_playback(self.direction, Repeat::Times(passes))
    }

    /// The atlas of its frames.
    #[must_use]
    pub const fn atlas_id(&self) -> AtlasId {
        match self.frames {
            [first, ..] => first.atlas_id(),
            [] => AtlasId::NONE,
        }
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

    /// The cues of all its frames.
    #[must_use]
    pub const fn cues(&self) -> &'a [AnimationCue<'a>] {
        self.cues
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
        self.frame(self.index_at(elapsed))
    }

    /// The index in [`frames`](Self::frames) of the frame that shows `elapsed` after the start.
    #[must_use]
    pub fn index_at(&self, elapsed: Duration) -> usize {
        Timeline::of(self).moment(elapsed.as_nanos()).index()
    }

    /// Whether the last pass has ended `elapsed` after the start.
    #[must_use]
    pub fn is_finished(&self, elapsed: Duration) -> bool {
        let end = Timeline::of(self).end();
        end.is_some_and(|end| elapsed.as_nanos() >= end)
    }

    /// Whether it is `other`, facing another way.
    pub(super) fn is_turn_from(&self, other: &Self) -> bool {
        self.atlas_id() == other.atlas_id() && differ_only_in_direction(self.name, other.name)
    }

    /// The frame at `index`, or an empty one.
    #[inline]
    pub(super) fn frame(&self, index: usize) -> Frame<'a> {
        const NOTHING: Frame<'static> = Frame::new("", 0, Rect::new(0, 0, 0, 0));
        *self.frames.get(index).unwrap_or(&NOTHING)
    }
}
