//! What happened during one tick of a playhead.

use ::core::convert::TryInto;
use ::core::ops::Range;

use super::animation::{Animation, AnimationCue};
use super::lineup::QUEUE_LENGTH;
use super::timeline::Timeline;

/// The most loops of one animation that one tick reports singly.
const MOST_LOOPS: u128 = 1 << 22;

/// Something that a [`Playhead`](super::playhead::Playhead) passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayEvent<'a> {
    /// A frame with this cue began to show.
    Cue(&'a str),
    /// The animation began again. For a ping-pong, that is once it has been there and back.
    Looped,
    /// The animation's last frame has had its time. Whatever is queued starts now.
    Finished,
    /// One tick held over four million loops, so this many of them and their cues are summed up
    /// here. Otherwise going through the events of an absurd tick would never end.
    LoopsSkipped(u64),
    /// Since the last tick, [`then`](super::playhead::Playhead::then) has refused this many items,
    /// because the queue was full. It comes before the tick's other events.
    QueueFull(u16),
}

/// The events of one tick, in order. It borrows nothing from the playhead, so the game can tell
/// that what to play next while it goes through them.
#[derive(Clone, Debug, Default)]
pub struct PlayEvents<'a> {
    /// One for each animation that played during the tick.
    stretches: [Option<Stretch<'a>>; QUEUE_LENGTH + 1],
    current: usize,
    /// For [`PlayEvent::QueueFull`], until that has been given out.
    refused: u16,
}

impl<'a> PlayEvents<'a> {
    /// The events of a tick before which the queue had no room for `refused` items.
    pub(super) fn after_refusing(refused: u16) -> Self {
        Self {
            refused,
            ..Self::default()
        }
    }

    /// The animation that the latest event came from.
    #[must_use]
    pub fn animation(&self) -> Option<Animation<'a>> {
        Some(self.stretches.get(self.current)?.as_ref()?.animation)
    }

    /// Adds the events of `steps`.
    pub(super) fn push(&mut self, animation: Animation<'a>, steps: Range<u128>) {
        if let Some(free) = self.stretches.iter_mut().find(|slot| slot.is_none()) {
            let timeline = Timeline::of(&animation);
            *free = Some(Stretch {
                animation,
                phase: timeline.phase(steps.start),
                timeline,
                steps,
                index: 0,
                cues: &[],
            });
        }
    }
}

impl<'a> Iterator for PlayEvents<'a> {
    type Item = PlayEvent<'a>;

    fn next(&mut self) -> Option<PlayEvent<'a>> {
        if self.refused > 0 {
            return Some(PlayEvent::QueueFull(::core::mem::take(&mut self.refused)));
        }
        loop {
            let event = self.stretches.get_mut(self.current)?.as_mut()?.next();
            if event.is_some() {
                return event;
            }
            self.current += 1;
        }
    }
}

/// The steps of one animation that are still to be reported.
#[derive(Clone, Debug)]
struct Stretch<'a> {
    animation: Animation<'a>,
    timeline: Timeline<'a>,
    steps: Range<u128>,
    /// That of the first of `steps`.
    phase: usize,
    /// The frame of the step before them, and the cues that have yet to be compared with it.
    index: usize,
    cues: &'a [AnimationCue<'a>],
}

impl<'a> Stretch<'a> {
    fn next(&mut self) -> Option<PlayEvent<'a>> {
        loop {
            while let [cue, later @ ..] = self.cues {
                self.cues = later;
                if cue.index() == self.index {
                    return Some(PlayEvent::Cue(cue.name()));
                }
            }
            let Range { start: step, end } = self.steps;
            if step >= end {
                return None;
            }
            if self.timeline.finish == Some(step) {
                self.steps.start = end;
                return Some(PlayEvent::Finished);
            }
            let (cycle, loops) = (self.timeline.cycle, self.phase == 0);
            let loops = loops && self.timeline.loops_at(step);
            if loops && end - step > (MOST_LOOPS + 1) * cycle as u128 {
                let skipped = (end - step).checked_div(cycle as u128)? - MOST_LOOPS;
                self.steps.start += skipped * cycle as u128;
                return Some(PlayEvent::LoopsSkipped(
                    skipped.try_into().unwrap_or(u64::MAX),
                ));
            }
            (self.index, self.cues) = (self.timeline.index(self.phase), self.animation.cues());
            self.steps.start += 1;
            self.phase += 1;
            if self.phase == cycle {
                self.phase = 0;
            }
            if loops {
                return Some(PlayEvent::Looped);
            }
        }
    }
}
