//! What few playheads have: a queue, and a stand-in for their animation.

use super::animation::Animation;
use super::frame_or_animation::FrameOrAnimation;

pub(super) const QUEUE_LENGTH: usize = 4;

/// It is three times as large as the rest of a playhead, which holds it in a `Storage`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lineup<'a> {
    pub(super) queue: [Option<FrameOrAnimation<'a>>; QUEUE_LENGTH],
    /// What plays in place of the current animation, once the art has been reloaded.
    pub(super) stand_in: Option<StandIn<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StandIn<'a> {
    pub(super) animation: Animation<'a>,
    /// Which reload it is from.
    pub(super) version: usize,
}

impl Lineup<'_> {
    pub(super) const EMPTY: Self = Self {
        queue: [None; QUEUE_LENGTH],
        stand_in: None,
    };
}
