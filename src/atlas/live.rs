//! What an atlas's constants stand for once its art has been reloaded.

use alloc::boxed::Box;
#[cfg(not(target_has_atomic = "ptr"))]
use alloc::rc::Rc as Shared;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc as Shared;
use alloc::vec::Vec;
use core::ptr;

use super::owned::OwnedAtlas;
use super::static_copies::Lasting;
use crate::runtime::marks::Marks;
use crate::runtime::{
    Animation, Atlas, BitmapFont, Frame, FrameMarks, FrameOrAnimation, Playhead, TileMap,
};

/// An atlas whose art can be replaced as the game runs, while the game goes on using its constants.
///
/// A constant's rectangle is right only for the pages that it was built with, so after a
/// [`replace`](Self::replace) everything is looked up by name. Until then that costs nothing.
#[derive(Clone, Debug)]
pub struct LiveAtlas {
    built: Atlas<'static>,
    /// `None` until it is given an atlas that differs from `built`.
    latest: Option<Shared<OwnedAtlas>>,
    /// The earlier atlases that the game has kept, and so may still play animations of.
    kept: Vec<Shared<OwnedAtlas>>,
    lasting: Lasting,
    /// How often the atlas has changed.
    version: usize,
}

impl LiveAtlas {
    /// Starts with the generated module's `atlas()`.
    #[must_use]
    pub const fn new(built: Atlas<'static>) -> Self {
        Self {
            built,
            latest: None,
            kept: Vec::new(),
            lasting: Lasting::new(),
            version: 0,
        }
    }

    /// Changes to `atlas`, and frees the one before it. Draw from its pages from now on.
    pub fn replace(&mut self, atlas: OwnedAtlas) {
        let atlas = match self.built.id() {
            id if id == atlas.atlas().id() => atlas,
            id => OwnedAtlas::from_sorted(atlas.data().clone(), id),
        };
        if atlas.atlas() == self.atlas() {
            return;
        }
        self.lasting.set_animations(&atlas);
        self.kept.extend(self.latest.take());
        self.kept.retain(|kept| Shared::strong_count(kept) > 1);
        let same = (self.kept.iter()).position(|kept| kept.atlas() == atlas.atlas());
        self.latest = Some(match same {
            Some(index) => self.kept.swap_remove(index),
            None => Shared::new(atlas),
        });
        self.version += 1;
    }

    /// Whether [`replace`](Self::replace) has changed anything. Until then, constants are right as they are.
    #[must_use]
    pub const fn is_replaced(&self) -> bool {
        self.latest.is_some()
    }

    /// The latest atlas, which also has the sprites that were added since the build.
    #[must_use]
    pub fn atlas(&self) -> Atlas<'_> {
        self.latest.as_deref().map_or(self.built, OwnedAtlas::atlas)
    }

    /// Like [`atlas`](Self::atlas), but its frames and animations can be stored and played, as
    /// constants can. That keeps this version's tables in memory for good, so call it only when
    /// the game needs them, and once for each version.
    #[must_use]
    pub fn keep_atlas(&self) -> Atlas<'static> {
        match &self.latest {
            Some(latest) => Box::leak(Box::new(Shared::clone(latest))).atlas(),
            None => self.built,
        }
    }

    /// What to draw for `frame`, or `None` if its sprite is gone or it is from another atlas.
    /// A [`sub`](Frame::sub) stays one, and a pivot that the game set stays too. A step of an
    /// animation that has boxes or points of its own gets that step's latest.
    #[must_use]
    pub fn frame<'a>(&'a self, frame: Frame<'a>) -> Option<Frame<'a>> {
        if frame.atlas_id() != self.built.id() {
            return None;
        }
        let Some(atlas) = self.latest.as_deref().map(OwnedAtlas::atlas) else {
            return Some(frame);
        };
        let at_its_index = atlas.frames().get(frame.index());
        if at_its_index.is_some_and(|it| ptr::eq(it.name(), frame.name())) {
            return Some(frame);
        }
        let latest = as_step(namesake(atlas, &frame)?, &frame, |name| {
            atlas.animation(name)
        });
        let pivot = frame.exact_pivot();
        if pivot == latest.exact_pivot() {
            return Some(latest);
        }
        let original = match self.lasting.original_of(&frame) {
            Some(whole) => Some(cut_like(whole, &frame)),
            None => namesake(self.built, &frame),
        };
        let is_moved = original.is_some_and(|mut it| {
            it.marks = frame.marks;
            it != frame && it.with_pivot(pivot) == frame
        });
        Some(match is_moved {
            true => latest.with_pivot(pivot),
            false => latest,
        })
    }

    /// Like [`frame`](Self::frame), but the result can be stored. It has the latest size, pivot,
    /// boxes and hit mask. As with a constant, pass it through `frame` to draw it.
    #[must_use]
    pub fn keep_frame(&mut self, frame: Frame<'static>) -> Option<Frame<'static>> {
        let latest = self.frame(frame)?;
        let (index, pivot) = (latest.index(), latest.exact_pivot());
        let Some(atlas) = &self.latest else {
            return Some(frame);
        };
        let kept = cut_like(self.lasting.frame(atlas, index), &frame).with_pivot(pivot);
        Some(as_step(kept, &frame, |name| self.lasting.animation(name)))
    }

    /// The latest version of `font`, or `None` if it is gone or it is from another atlas.
    #[must_use]
    pub fn font<'a>(&'a self, font: BitmapFont<'a>) -> Option<BitmapFont<'a>> {
        if font.atlas_id() != self.built.id() {
            return None;
        }
        match &self.latest {
            None => Some(font),
            Some(latest) => latest.atlas().font(font.name()),
        }
    }

    /// The latest version of `map`, or `None` if it is gone or it is from another atlas.
    #[must_use]
    pub fn tile_map<'a>(&'a self, map: TileMap<'a>) -> Option<TileMap<'a>> {
        if map.atlas_id() != self.built.id() {
            return None;
        }
        match &self.latest {
            None => Some(map),
            Some(latest) => latest.atlas().tile_map(map.name()),
        }
    }

    /// Has `playhead` play the latest frames, timing and cues of its animation, from where it is.
    /// Call it before each [`advance`](Playhead::advance). It leaves other atlases' animations alone.
    /// The playhead's frames are then like those from [`keep_frame`](Self::keep_frame).
    #[inline]
    pub fn follow(&self, playhead: &mut Playhead<'static>) {
        if self.latest.is_some()
            && let FrameOrAnimation::Animation(animation) = playhead.current()
            && animation.atlas_id() == self.built.id()
        {
            playhead.follow(self.version, |asked| self.animation(asked));
        }
    }

    /// One that is gone, or that the game put together itself, stays as it is.
    fn animation(&self, asked: Animation<'static>) -> Animation<'static> {
        let Some(latest) = self.lasting.animation(asked.name()) else {
            return asked;
        };
        let reloaded = self.kept.iter().chain(&self.latest).map(|it| it.atlas());
        let versions = [self.built].into_iter().chain(reloaded);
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
fn namesake<'a>(atlas: Atlas<'a>, frame: &Frame<'_>) -> Option<Frame<'a>> {
    // Most keep their index, which is quicker and tells the frames of a repeated name apart.
    let at_its_index = atlas
        .frames()
        .get(frame.index())
        .filter(|it| it.name() == frame.name());
    let whole = at_its_index.copied().or_else(|| atlas.get(frame.name()))?;
    Some(cut_like(whole, frame))
}

/// The same part of `whole` as `frame` is of its sprite.
fn cut_like<'a>(whole: Frame<'a>, frame: &Frame<'_>) -> Frame<'a> {
    frame.sub_rect().map_or(whole, |rect| whole.sub(rect))
}

/// `latest` with the marks of the step that `frame` is, if that still shows the same sprite.
fn as_step<'a>(
    mut latest: Frame<'a>,
    frame: &Frame<'_>,
    animation: impl FnOnce(&str) -> Option<Animation<'a>>,
) -> Frame<'a> {
    if let Marks::Full(&FrameMarks {
        step: Some((name, step)),
        ..
    }) = frame.marks
        && let Some(step) = animation(name).and_then(|it| it.frames().get(step))
        && step.name() == latest.name()
    {
        latest.marks = step.marks;
    }
    latest
}
