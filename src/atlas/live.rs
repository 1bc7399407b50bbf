//! What an atlas's constants stand for once its art has been reloaded.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ptr;

use super::owned::OwnedAtlas;
use crate::runtime::{Animation, Atlas, BitmapFont, Frame, FrameOrAnimation, Playhead};

/// An atlas whose art can be replaced as the game runs, while the game goes on using its constants.
///
/// A constant's rectangle is right only for the pages that it was built with, so after a
/// [`replace`](Self::replace) everything is looked up by name. Until then that costs nothing.
#[derive(Clone, Debug)]
pub struct LiveAtlas {
    built: Atlas<'static>,
    latest: Atlas<'static>,
    /// Every other atlas that it has been given. They are leaked, since frames are `'static`.
    reloaded: Vec<Atlas<'static>>,
    /// 0 while `latest` is `built`, or else its place in `reloaded`, from 1.
    version: usize,
}

impl LiveAtlas {
    /// Starts with the generated module's `atlas()`.
    #[must_use]
    pub const fn new(built: Atlas<'static>) -> Self {
        Self {
            built,
            latest: built,
            reloaded: Vec::new(),
            version: 0,
        }
    }

    /// Changes to `atlas`. Draw from its pages from now on.
    ///
    /// The tables of each distinct atlas stay in memory for good, at some hundred bytes a frame.
    /// Repainting a sprite seldom makes a distinct one.
    pub fn replace(&mut self, atlas: OwnedAtlas) {
        let atlas = match self.built.id() {
            id if id == atlas.atlas().id() => atlas,
            id => atlas.copy_with_id(id),
        };
        let mut known = [self.built]
            .into_iter()
            .chain(self.reloaded.iter().copied())
            .enumerate();
        (self.version, self.latest) = match known.find(|(_, known)| *known == atlas.atlas()) {
            Some(found) => found,
            None => {
                let leaked = Box::leak(Box::new(atlas)).atlas();
                self.reloaded.push(leaked);
                (self.reloaded.len(), leaked)
            }
        };
    }

    /// The latest atlas, which also has the sprites that were added since the build.
    #[must_use]
    pub const fn atlas(&self) -> Atlas<'static> {
        self.latest
    }

    /// What to draw for `frame`, or `None` if its sprite is gone or it is from another atlas.
    /// A [`sub`](Frame::sub) stays one, and a pivot that the game set stays too.
    #[must_use]
    pub fn frame(&self, frame: Frame<'static>) -> Option<Frame<'static>> {
        if frame.atlas_id() != self.built.id() {
            return None;
        }
        let at_its_index = self.latest.frames().get(frame.index());
        let is_latest = at_its_index.is_some_and(|it| ptr::eq(it.name(), frame.name()));
        if is_latest || self.reloaded.is_empty() {
            return Some(frame);
        }
        let latest = namesake(self.latest, &frame)?;
        let pivot = frame.exact_pivot();
        let is_moved = |built: Frame<'_>| built != frame && built.with_pivot(pivot) == frame;
        Some(match namesake(self.built, &frame).is_some_and(is_moved) {
            true => latest.with_pivot(pivot),
            false => latest,
        })
    }

    /// The latest version of `font`, or `None` if it is gone or it is from another atlas.
    #[must_use]
    pub fn font(&self, font: BitmapFont<'static>) -> Option<BitmapFont<'static>> {
        if font.atlas_id() != self.built.id() {
            return None;
        }
        match self.reloaded.is_empty() {
            true => Some(font),
            false => self.latest.font(font.name()),
        }
    }

    /// Has `playhead` play the latest frames, timing and cues of its animation, from where it is.
    /// Call it before each [`advance`](Playhead::advance). It leaves other atlases' animations alone.
    #[inline]
    pub fn follow(&self, playhead: &mut Playhead<'static>) {
        if !self.reloaded.is_empty()
            && let FrameOrAnimation::Animation(animation) = playhead.current()
            && animation.atlas_id() == self.built.id()
        {
            playhead.follow(self.version, |asked| self.animation(asked));
        }
    }

    /// One that is gone, or that the game put together itself, stays as it is.
    fn animation(&self, asked: Animation<'static>) -> Animation<'static> {
        let Some(latest) = self.latest.animation(asked.name()) else {
            return asked;
        };
        let versions = [self.built]
            .into_iter()
            .chain(self.reloaded.iter().copied());
        let mut namesakes = versions.filter_map(|atlas| atlas.animation(asked.name()));
        let (direction, repeat) = (asked.direction(), asked.repeat());
        match namesakes.find(|it| it.with_playback(direction, repeat) == asked) {
            None => asked,
            Some(original) if original == asked => latest,
            // What the game chose, such as `once()`, outlasts a change to the rules.
            Some(_) => latest.with_playback(direction, repeat),
        }
    }
}

/// The frame of `atlas` with the name of `frame`, cut as that is.
fn namesake(atlas: Atlas<'static>, frame: &Frame<'_>) -> Option<Frame<'static>> {
    // Most keep their index, which is quicker and tells the frames of a repeated name apart.
    let at_its_index = atlas
        .frames()
        .get(frame.index())
        .filter(|it| it.name() == frame.name());
    let whole = at_its_index.copied().or_else(|| atlas.get(frame.name()))?;
    Some(frame.sub_rect().map_or(whole, |rect| whole.sub(rect)))
}
