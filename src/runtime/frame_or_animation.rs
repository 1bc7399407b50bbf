//! A still frame or an animation, for code that takes either.

use super::animation::Animation;
use super::atlas_id::AtlasId;
use super::frame::Frame;

/// What a [`Playhead`](super::playhead::Playhead) plays. Both kinds convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FrameOrAnimation<'a> {
    /// A still frame, which never finishes.
    Frame(Frame<'a>),
    /// An animation.
    Animation(Animation<'a>),
}

impl<'a> FrameOrAnimation<'a> {
    /// The name of the frame or the animation.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        match self {
            Self::Frame(frame) => frame.name(),
            Self::Animation(animation) => animation.name(),
        }
    }

    /// The atlas that it belongs to.
    #[must_use]
    pub const fn atlas_id(&self) -> AtlasId {
        match self {
            Self::Frame(frame) => frame.atlas_id(),
            Self::Animation(animation) => animation.atlas_id(),
        }
    }

    pub(super) const fn animation(&self) -> Option<&Animation<'a>> {
        match self {
            Self::Frame(_) => None,
            Self::Animation(animation) => Some(animation),
        }
    }
}

impl<'a> From<Frame<'a>> for FrameOrAnimation<'a> {
    fn from(frame: Frame<'a>) -> Self {
        Self::Frame(frame)
    }
}

impl<'a> From<Animation<'a>> for FrameOrAnimation<'a> {
    fn from(animation: Animation<'a>) -> Self {
        Self::Animation(animation)
    }
}
