//! Settings for the sprites that match a pattern.

use std::sync::Arc;
use std::time::Duration;

use super::anchor::Anchor;
use super::decoding::Slices;
use super::font::FontRule;
use super::grid::Grid;
use super::playback::{Playback, playback_setters};
use super::regions::{Region, Regions};
use super::sheet_animation::SheetAnimation;
use super::timing::Timing;
use super::values::{Colour, RuleValues, animation_setters, file_setters, sprite_setters};
use crate::atlas::{CollectVec, CueData, MarkList, Resample, Scale, name};
use crate::runtime::{Direction, NamedBox, NamedPoint, NineSlice, Rect, Repeat, Size};

/// Settings for the sprites and animations that match a pattern. Later rules win.
///
/// ```
/// use spritebake::{Anchor, Packer, Rule};
///
/// let packer = Packer::new("assets/sprites")
///     .rule(Rule::new("hero/**").pivot(Anchor::Bottom).fps(12.0))
///     .rule(Rule::new("hydra[1-5]").animate(false));
/// ```
#[derive(Clone, Debug, PartialEq, Hash)]
#[must_use]
pub struct Rule {
    pub(super) pattern: String,
    pub(super) values: RuleValues,
    pub(super) playback: Playback,
    /// The sprites that the rule makes an animation of.
    pub(super) frames: Option<Vec<String>>,
    pub(super) animations: Option<Vec<(String, SheetAnimation)>>,
}

impl Rule {
    /// A rule for the names that match `pattern`, with or without their extension.
    ///
    /// Patterns are as in `.gitignore`, with `{a,b}` too: one without a `/` matches at any
    /// depth, and one that matches a folder matches everything below it.
    pub fn new(pattern: impl Into<String>) -> Self {
        Self {
            pattern: pattern.into(),
            values: RuleValues::default(),
            playback: Playback::default(),
            frames: None,
            animations: None,
        }
    }

    file_setters!(values.file);
    sprite_setters!(values.sprite);
    animation_setters!(values.animation);
    playback_setters!(playback);

    /// Makes these named animations in every file that the pattern matches. They add to those of
    /// the file and of earlier rules, and replace any of the same name.
    pub fn animations(
        mut self,
        animations: impl IntoIterator<Item = (impl Into<String>, SheetAnimation)>,
    ) -> Self {
        let named = animations.into_iter().map(|(name, it)| (name.into(), it));
        self.animations.get_or_insert_default().extend(named);
        self
    }

    /// Makes an animation of these sprites, which may repeat. The rule's pattern is its name.
    /// An entry can also be a pattern, or a range such as `walk_1..4`. A frame of an animated
    /// file keeps its duration and its cues, unless this rule sets others.
    pub fn frames(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.frames = Some(names.into_iter().map(Into::into).collect_vec());
        self
    }

    /// The error is the cause, without the rule.
    pub(super) fn check(&self) -> Result<(), String> {
        self.values.check()?;
        if self.animations.as_ref().is_some_and(Vec::is_empty) {
            return Err("`animations` is empty".into());
        }
        for (name, entry) in self.animations.iter().flatten() {
            if let Some(fault) = name::fault(&name::normalise(name)) {
                return Err(format!("{name:?} cannot name an animation, since {fault}"));
            }
            if entry.pick.spans().is_empty() {
                return Err(format!("the animation {name:?} has no steps"));
            }
        }
        self.playback.check()
    }
}
