//! An animation as it plays.

use ::core::convert::TryFrom;
use ::core::time::Duration;

use super::animation::{Animation, Repeat};
use super::frame::Frame;
use super::frame_or_animation::FrameOrAnimation;
use super::lineup::{QUEUE_LENGTH, StandIn};
use super::play_events::PlayEvents;
use super::storage::Storage;
use super::timeline::{Moment, Timeline};

/// Speeds are kept in millionths, so that many short ticks add up to exactly one long one.
const NORMAL_SPEED: u32 = 1_000_000;

/// Plays animations one after another, and reports their cues, loops and finishes.
///
/// Call [`advance`](Self::advance) once a tick, and draw [`frame`](Self::frame).
#[derive(Clone, Debug)]
// This keeps what most ticks need together, ahead of the large fields.
#[repr(C)]
pub struct Playhead<'a> {
    /// Nanoseconds into `current`, and never past its end.
    time: u128,
    speed: u32,
    /// How many items the queue has had no room for since the last tick.
    refused: u16,
    is_paused: bool,
    /// Whether the events that are due at exactly `time` have been given out. Earlier ones have.
    is_reported: bool,
    /// What shows at `time`, kept so that most ticks are one comparison.
    moment: Moment,
    /// Millionths of a nanosecond that earlier ticks left over.
    remainder: u32,
    lineup: Storage<'a>,
    current: FrameOrAnimation<'a>,
}

/// How far a playhead has got, for one with other animations to go on from.
#[derive(Clone, Copy)]
struct Progress {
    time: u128,
    is_reported: bool,
    is_over: bool,
}

impl<'a> Playhead<'a> {
    /// A playhead at the start of an [`Animation`], or on a still [`Frame`].
    #[must_use]
    pub fn new(first: impl Into<FrameOrAnimation<'a>>) -> Self {
        let current = first.into();
        let moment = moment_of(current.animation(), 0);
        Self {
            time: 0,
            speed: NORMAL_SPEED,
            refused: 0,
            is_paused: false,
            is_reported: moment.steps == 0,
            moment,
            remainder: 0,
            lineup: Storage::EMPTY,
            current,
        }
    }

    /// Changes to `next` and empties the queue. If `next` is the current one it goes on where it
    /// is, even if it has finished, so a state machine can call this on every tick. To play it
    /// again, follow this with [`restart`](Self::restart).
    ///
    /// It also keeps its time when it turns: when the two names differ only in a direction, as in a
    /// [`Facings`](super::facing::Facings). Unless both loop, they must have the same durations, and
    /// the current one must not have finished.
    pub fn play(&mut self, next: impl Into<FrameOrAnimation<'a>>) -> &mut Self {
        let next = next.into();
        if self.has_queue() {
            self.lineup.get_mut().queue = [None; QUEUE_LENGTH];
        }
        if next != self.current {
            let is_turn = next.animation().is_some_and(|next| self.turns_into(next));
            let before = self.progress();
            let reloaded = self.lineup.get().stand_in.map(|_| self.moment);
            self.set_current(next);
            if !is_turn {
                return self.restart();
            }
            self.go_on_from(before);
            // The constant has the timing of the build, until it too gets a stand-in.
            let steps = next.animation().map_or(0, |next| next.frames().len());
            self.moment = reloaded
                .filter(|it| it.index() < steps)
                .unwrap_or(self.moment);
        }
        self
    }

    fn turns_into(&self, next: &Animation<'a>) -> bool {
        self.current.animation().is_some_and(|current| {
            let both_loop = (current.repeat(), next.repeat()) == (Repeat::Forever, Repeat::Forever);
            (both_loop || current.durations() == next.durations() && !self.is_over())
                && next.is_turn_from(current)
        })
    }

    /// Queues `next`, to start when all before it have finished. Nothing gets past a still frame or
    /// an endless loop.
    ///
    /// The queue holds four. Once it [is full](Self::is_queue_full) it stays as it is, and the next
    /// tick reports [`QueueFull`](super::play_events::PlayEvent::QueueFull).
    pub fn then(&mut self, next: impl Into<FrameOrAnimation<'a>>) -> &mut Self {
        match self
            .lineup
            .get_mut()
            .queue
            .iter_mut()
            .find(|slot| slot.is_none())
        {
            Some(free) => *free = Some(next.into()),
            None => self.refused = self.refused.saturating_add(1),
        }
        self
    }

    /// Whether [`then`](Self::then) would refuse an item. Each finish makes room for one, so a
    /// sequence of any length can be fed in as it plays.
    #[must_use]
    pub const fn is_queue_full(&self) -> bool {
        matches!(self.lineup.get().queue, [.., Some(_)])
    }

    /// Goes back to the start of the current animation.
    pub fn restart(&mut self) -> &mut Self {
        self.seek(Duration::ZERO)
    }

    /// Jumps to `time` after the start of the current animation, or to its end. What lies between
    /// is not reported, but the next tick reports whatever is due at exactly that time.
    pub fn seek(&mut self, time: Duration) -> &mut Self {
        self.remainder = 0;
        self.jump(time.as_nanos())
    }

    /// Jumps to where the frame at `index` in [`Animation::frames`] first shows, if there is one.
    pub fn seek_frame(&mut self, index: usize) -> &mut Self {
        let start = self.timeline().and_then(|timeline| {
            let phase = (0..timeline.cycle).find(|&phase| timeline.index(phase) == index)?;
            Some(timeline.start_of(phase))
        });
        match start {
            Some(time) => self.jump(time),
            None => self,
        }
    }

    /// Sets how fast time passes, from 0 to 4,000, for this animation and all that follow it.
    /// The default is 1. To play backwards, give the animation
    /// another [`Direction`](super::animation::Direction).
    // The cast saturates, and makes 0 of what is negative or not a number.
    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
    pub fn set_speed(&mut self, speed: f32) -> &mut Self {
        self.speed = (f64::from(speed) * f64::from(NORMAL_SPEED) + 0.5) as u32;
        self
    }

    /// Makes ticks do nothing until [`resume`](Self::resume).
    pub fn pause(&mut self) -> &mut Self {
        self.is_paused = true;
        self
    }

    /// Goes on after [`pause`](Self::pause).
    pub fn resume(&mut self) -> &mut Self {
        self.is_paused = false;
        self
    }

    /// Moves on by `tick`, and gives every cue, loop and finish on the way, in order.
    ///
    /// The playhead has moved by the time this returns, whether or not the events are read, and a
    /// long tick takes no longer than a short one. The first tick reports the first frame's cues.
    pub fn advance(&mut self, tick: Duration) -> PlayEvents<'a> {
        let mut events = PlayEvents::after_refusing(::core::mem::take(&mut self.refused));
        if self.is_paused {
            return events;
        }
        let (reported, passed) = (self.reported_steps(), self.scaled(tick));
        self.time = self.time.saturating_add(passed);
        let is_amid_step = self.time < self.moment.until && self.moment.until < u128::MAX;
        if !(is_amid_step && self.is_reported) {
            self.catch_up(reported, &mut events);
        }
        events
    }

    /// Does what [`advance`](Self::advance) would if that is simple and passes no cue, loop or finish,
    /// as with most ticks, and says whether it did. That spares making a list of events.
    #[inline]
    pub fn advance_quietly(&mut self, tick: Duration) -> bool {
        if self.refused > 0 {
            return false;
        }
        if self.is_paused || self.speed != NORMAL_SPEED || !self.is_reported {
            return self.is_paused;
        }
        let time = self.time.saturating_add(tick.as_nanos());
        if self.moment.until == u128::MAX {
            return self.rest(time);
        }
        let is_quiet = time < self.moment.until || self.step_quietly(time);
        if is_quiet {
            self.time = time;
        }
        is_quiet
    }

    /// Goes to `time` on a frame that shows for good, unless something is queued.
    fn rest(&mut self, time: u128) -> bool {
        let is_alone = !self.has_queue();
        if is_alone {
            self.time = time.min(self.end().unwrap_or(u128::MAX));
        }
        is_alone
    }

    /// Begins the next step, if that is the one at `time` and has no cue.
    #[inline]
    fn step_quietly(&mut self, time: u128) -> bool {
        let Some(animation) = self.playing() else {
            return false;
        };
        match Timeline::of(animation).after(self.moment) {
            Some(next)
                if time < next.until
                    && animation
                        .cues()
                        .iter()
                        .all(|cue| cue.index() != next.index()) =>
            {
                self.moment = next;
                true
            }
            _ => false,
        }
    }

    /// The frame to draw.
    #[must_use]
    #[inline]
    pub fn frame(&self) -> Frame<'a> {
        match (&self.current, &self.lineup.get().stand_in) {
            (FrameOrAnimation::Frame(frame), _) => *frame,
            (_, Some(StandIn { animation, .. }))
            | (FrameOrAnimation::Animation(animation), None) => animation.frame(self.index()),
        }
    }

    /// The place of [`frame`](Self::frame) in the current animation's frames; 0 for a still frame.
    #[must_use]
    pub const fn index(&self) -> usize {
        self.moment.index()
    }

    /// What it is playing.
    #[must_use]
    pub const fn current(&self) -> FrameOrAnimation<'a> {
        self.current
    }

    /// The time since the start of the current animation, which stops at its end.
    #[must_use]
    pub fn elapsed(&self) -> Duration {
        let seconds = u64::try_from(self.time / 1_000_000_000).unwrap_or(u64::MAX);
        let rest = Duration::from_nanos((self.time % 1_000_000_000) as u64);
        Duration::from_secs(seconds).saturating_add(rest)
    }

    /// Whether the current animation has finished, and nothing is queued.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        !self.has_queue() && self.is_over()
    }

    /// Whether it is paused.
    #[must_use]
    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// What [`set_speed`](Self::set_speed) set, to six decimal places.
    #[must_use]
    #[allow(clippy::cast_possible_truncation)]
    pub fn speed(&self) -> f32 {
        (f64::from(self.speed) / f64::from(NORMAL_SPEED)) as f32
    }

    /// The same playhead at the same time, with the current and each queued item exchanged for
    /// what `exchange` gives: its namesake in a reloaded atlas, or the same walk in another skin.
    #[must_use]
    pub fn map<'b>(
        &self,
        mut exchange: impl FnMut(FrameOrAnimation<'a>) -> FrameOrAnimation<'b>,
    ) -> Playhead<'b> {
        let mut head = Playhead::new(exchange(self.current));
        for &queued in self.lineup.get().queue.iter().flatten() {
            head.then(exchange(queued));
        }
        (head.speed, head.remainder, head.is_paused) = (self.speed, self.remainder, self.is_paused);
        head.refused = self.refused;
        head.go_on_from(self.progress());
        head
    }

    /// Plays what `reloaded` makes of the current animation, unless it already plays that of
    /// `version`. Unlike after [`map`](Self::map), the game can go on asking for the constant.
    #[allow(dead_code)] // Only a `LiveAtlas` asks.
    pub(crate) fn follow(
        &mut self,
        version: usize,
        reloaded: impl FnOnce(Animation<'a>) -> Animation<'a>,
    ) {
        if self
            .lineup
            .get()
            .stand_in
            .is_none_or(|it| it.version != version)
        {
            let (before, animation) = (self.progress(), self.current.animation().copied());
            self.lineup.get_mut().stand_in = animation.map(|animation| StandIn {
                animation: reloaded(animation),
                version,
            });
            self.go_on_from(before);
        }
    }

    fn progress(&self) -> Progress {
        Progress {
            time: self.time,
            is_reported: self.is_reported,
            is_over: self.is_over(),
        }
    }

    /// Goes to where `other` is, without reporting again what that has reported.
    fn go_on_from(&mut self, other: Progress) {
        self.jump(other.time);
        // A finish is due after all if the new animation is over and the old one was not.
        self.is_reported |= other.is_reported && (other.is_over || !self.is_over());
    }

    fn set_current(&mut self, next: FrameOrAnimation<'a>) {
        self.current = next;
        if self.lineup.get().stand_in.is_some() {
            self.lineup.get_mut().stand_in = None;
        }
    }

    const fn has_queue(&self) -> bool {
        self.lineup.get().queue[0].is_some()
    }

    /// The animation that gives the frames, the timing and the cues.
    const fn playing(&self) -> Option<&Animation<'a>> {
        match &self.lineup.get().stand_in {
            Some(stand_in) => Some(&stand_in.animation),
            None => self.current.animation(),
        }
    }

    fn timeline(&self) -> Option<Timeline<'a>> {
        self.playing().map(Timeline::of)
    }

    fn end(&self) -> Option<u128> {
        self.timeline()?.end()
    }

    /// Whether the current animation has finished.
    fn is_over(&self) -> bool {
        self.end().is_some_and(|end| self.time >= end)
    }

    fn jump(&mut self, time: u128) -> &mut Self {
        self.time = time.min(self.end().unwrap_or(u128::MAX));
        self.moment = moment_of(self.playing(), self.time);
        self.is_reported = self.steps_before_now() == self.moment.steps;
        self
    }

    /// How many steps' events have been given out.
    fn reported_steps(&self) -> u128 {
        if self.is_reported {
            self.moment.steps
        } else {
            self.steps_before_now()
        }
    }

    fn steps_before_now(&self) -> u128 {
        let just_before = self.time.checked_sub(1);
        just_before.map_or(0, |time| moment_of(self.playing(), time).steps)
    }

    /// The nanoseconds that `tick` is worth at this speed.
    fn scaled(&mut self, tick: Duration) -> u128 {
        if self.speed == NORMAL_SPEED {
            return tick.as_nanos();
        }
        let millionths = tick.as_nanos() * u128::from(self.speed) + u128::from(self.remainder);
        self.remainder = (millionths % 1_000_000) as u32;
        millionths / 1_000_000
    }

    /// Brings everything else up to `time`, passing what is left of it on to the queue.
    fn catch_up(&mut self, mut reported: u128, events: &mut PlayEvents<'a>) {
        self.is_reported = true;
        loop {
            self.moment = moment_of(self.playing(), self.time);
            if let Some(&animation) = self.playing() {
                events.push(animation, reported..self.moment.steps);
            }
            let Some(end) = self.end().filter(|&end| self.time >= end) else {
                return;
            };
            let [Some(next), second, third, fourth] = self.lineup.get().queue else {
                self.time = end;
                return;
            };
            self.lineup.get_mut().queue = [second, third, fourth, None];
            self.set_current(next);
            (self.time, reported) = (self.time - end, 0);
        }
    }
}

fn moment_of(animation: Option<&Animation<'_>>, time: u128) -> Moment {
    match animation {
        Some(animation) => Timeline::of(animation).moment(time),
        None => Moment::STILL,
    }
}
