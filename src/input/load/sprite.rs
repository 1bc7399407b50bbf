//! Sprites and their animations, as the later stages see them.

use std::path::Path;

use crate::atlas::{AnimationEntry, DEFAULT_DURATION, FrameMeta};
use crate::input::gather::NamedSource;
use crate::options::rules::MatchedRules;
use crate::runtime::{Rect, Size};

/// One input image, with every rule applied. Nothing changes it once it is loaded.
pub(crate) struct Sprite<'a> {
    pub name: String,
    pub origin: &'a NamedSource,
    pub size: Size,
    pub image: SourceCel,
    pub meta: FrameMeta,
    pub rules: MatchedRules,
    /// Whether `colour_key` found its colour anywhere in the sprite's file.
    pub has_key_colour: bool,
    /// Whether a number in its name may make it part of an animation. That is not so for a glyph,
    /// or in a file that declares its own animations.
    pub may_animate: bool,
}

/// Where to find a sprite's pixels in its own file.
#[derive(Clone, Copy)]
pub(crate) struct SourceCel {
    /// An index into [`LoadedSprites::images`](super::LoadedSprites::images).
    pub source: usize,
    /// An index into that source's images.
    pub cel: usize,
    /// The box round that cel's pixels that are above the trim threshold, if any are.
    pub visible: Option<Rect>,
}

/// An animation whose frames are indexes into a list of sprites.
pub(crate) struct SpriteAnimation<'a> {
    pub data: AnimationEntry,
    pub origin: AnimationOrigin<'a>,
    /// For each frame, whether an artist set its duration.
    pub is_timed: Vec<bool>,
    pub rules: MatchedRules,
}

#[derive(Clone, Copy)]
pub(crate) enum AnimationOrigin<'a> {
    /// An animated file, or a tag in one.
    File(&'a NamedSource),
    /// A repacked sheet, of which this is one frame.
    Sheet(&'a NamedSource),
    /// The frames of a file that none of its tags covers. It is not packed, but says how those play
    /// in a rule's `frames`.
    Timeline,
    /// A rule's `frames`.
    Rule,
    /// The numbers in its sprites' names.
    Numbering,
}

impl Sprite<'_> {
    /// The file that messages about it name.
    pub(crate) fn path(&self) -> &Path {
        &self.origin.source.path
    }
}

impl<'a> SpriteAnimation<'a> {
    pub(super) fn new(data: AnimationEntry, origin: AnimationOrigin<'a>) -> Self {
        let is_timed = match origin {
            AnimationOrigin::File(source) => source.rules.file.grid.is_none(),
            AnimationOrigin::Timeline => true,
            // Most descriptors cannot hold timing, and their frames get the default.
            AnimationOrigin::Sheet(_) => data.durations.iter().any(|&it| it != DEFAULT_DURATION),
            AnimationOrigin::Rule | AnimationOrigin::Numbering => false,
        };
        Self {
            is_timed: vec![is_timed; data.frames.len()],
            data,
            origin,
            rules: MatchedRules::default(),
        }
    }

    /// Whether all its frames are trimmed to one box.
    pub(crate) fn shares_trim(&self) -> bool {
        self.rules.sprite.shared_trim == Some(true)
    }
}

/// `animation` with the frames that `new_index` finds, at the indexes that it gives.
/// The others go, with their cues. It is `None` if no frame is left.
pub(super) fn renumbered(
    mut animation: AnimationEntry,
    new_index: impl Fn(usize) -> Option<usize>,
) -> Option<AnimationEntry> {
    let (mut frames, mut durations, mut new_steps) = (Vec::new(), Vec::new(), Vec::new());
    for (&frame, &duration) in animation.frames.iter().zip(&animation.durations) {
        let new_index = new_index(frame);
        new_steps.push(new_index.map(|_| frames.len()));
        frames.extend(new_index);
        durations.extend(new_index.map(|_| duration));
    }
    animation.cues.retain_mut(|cue| match new_steps[cue.index] {
        Some(step) => {
            cue.index = step;
            true
        }
        None => false,
    });
    (!frames.is_empty()).then_some(AnimationEntry {
        frames,
        durations,
        ..animation
    })
}
