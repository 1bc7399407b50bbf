//! Sprites and their animations, as the later stages see them.

use std::path::Path;

use crate::atlas::{AnimationEntry, DEFAULT_DURATION, FrameMeta};
use crate::host::cache::stored_struct;
use crate::input::gather::NamedSource;
use crate::options::rules::{MatchedRules, SheetEntry};
use crate::runtime::{Rect, Size};
use crate::shapes::sheet::GridGuess;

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
    /// The grid that its pixels surely have, if it is a whole file.
    pub sure_grid: Option<GridGuess>,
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

/// An animation that a file has, before the rules for its name are known.
#[derive(Clone)]
pub(super) struct FileAnimation {
    pub data: AnimationEntry,
    /// Whether an artist set its durations.
    pub is_timed: bool,
    /// An index into the `sheet_entries` of the file's rules, if one of those made it.
    pub entry: Option<usize>,
}

stored_struct!(FileAnimation {
    data,
    is_timed,
    entry
});

impl FileAnimation {
    pub(super) fn drawn(data: AnimationEntry) -> Self {
        Self {
            data,
            is_timed: true,
            entry: None,
        }
    }
}

/// An animation whose frames are indexes into a list of sprites.
pub(crate) struct SpriteAnimation<'a> {
    pub data: AnimationEntry,
    pub origin: AnimationOrigin<'a>,
    /// For each frame, whether an artist set its duration.
    pub is_timed: Vec<bool>,
    /// The one of a rule's `animations` that made it.
    pub entry: Option<&'a SheetEntry>,
    pub rules: MatchedRules,
}

#[derive(Clone, Copy)]
pub(crate) enum AnimationOrigin<'a> {
    /// An animated file, a tag in one, a lane, or an entry of a rule's `animations`.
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
            AnimationOrigin::File(_) | AnimationOrigin::Timeline => true,
            // Most descriptors and file names hold no timing, and their frames get the default.
            AnimationOrigin::Sheet(_) | AnimationOrigin::Numbering => {
                data.durations.iter().any(|&it| it != DEFAULT_DURATION)
            }
            AnimationOrigin::Rule => false,
        };
        Self {
            is_timed: vec![is_timed; data.frames.len()],
            data,
            origin,
            entry: None,
            rules: MatchedRules::default(),
        }
    }

    pub(super) fn of_file(animation: FileAnimation, source: &'a NamedSource) -> Self {
        Self {
            is_timed: vec![animation.is_timed; animation.data.frames.len()],
            entry: animation
                .entry
                .and_then(|at| source.rules.sheet_entries().get(at)),
            ..Self::new(animation.data, AnimationOrigin::File(source))
        }
    }

    /// Whether all its frames are trimmed to one box.
    pub(crate) fn shares_trim(&self) -> bool {
        self.rules.sprite.shared_trim == Some(true)
    }
}

/// `animation` with the frames that `new_index` finds, at the indexes that it gives.
/// The others go, with their cues and marks. It is `None` if no frame is left.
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
    let mut is_kept = new_steps.iter().map(Option::is_some);
    animation.marks.retain(|_| is_kept.next() == Some(true));
    (!frames.is_empty()).then_some(AnimationEntry {
        frames,
        durations,
        ..animation
    })
}
