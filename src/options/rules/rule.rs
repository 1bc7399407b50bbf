//! Settings for the sprites that match a pattern.

use std::sync::Arc;
use std::time::Duration;

use super::anchor::Anchor;
use super::decoding::Slices;
use super::grid::{Grid, GridRule};
use super::timing::Timing;
use super::values::{Colour, RuleValues, animation_setters, file_setters, sprite_setters};
use crate::atlas::{BoxData, CueData, Resample, Scale};
use crate::runtime::{Direction, NamedBox, NineSlice, Repeat, Size};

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
    pub(super) boxes: Vec<BoxData>,
    pub(super) cues: Vec<CueData>,
    pub(super) timing: Option<Timing>,
    /// The sprites that the rule makes an animation of.
    pub(super) frames: Option<Vec<String>>,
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
            boxes: Vec::new(),
            cues: Vec::new(),
            timing: None,
            frames: None,
        }
    }

    file_setters!(values.file);
    sprite_setters!(values.sprite);
    animation_setters!(values.animation);

    /// Like [`grid`](Self::grid), and makes each row an animation with one of these names.
    /// An empty name makes none.
    pub fn grid_with_rows(
        mut self,
        grid: Grid,
        rows: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let rows = Some(Arc::new(rows.into_iter().map(Into::into).collect()));
        self.values.file.grid = Some(GridRule { grid, rows });
        self
    }

    /// Adds named boxes, such as hit boxes. Each replaces any box of its name that the file, an
    /// earlier rule or an earlier call gives.
    pub fn boxes(mut self, boxes: &[NamedBox<'_>]) -> Self {
        let is_replaced = |old: &BoxData| boxes.iter().any(|new| new.name() == old.name);
        self.boxes.retain(|old| !is_replaced(old));
        self.boxes.extend(boxes.iter().map(BoxData::from));
        self
    }

    /// Adds cues to those of the animation's file and of other rules. Each is a frame, counted from
    /// 0, and the name that a [`Playhead`](crate::Playhead) reports when that frame begins to show.
    pub fn cues(mut self, cues: impl IntoIterator<Item = (usize, impl Into<String>)>) -> Self {
        self.cues
            .extend(cues.into_iter().map(|(index, name)| CueData {
                index,
                name: name.into(),
            }));
        self
    }

    /// Sets an animation's frames per second. The default is 10. It replaces the timing that an
    /// artist set in a file only if the pattern names that file or animation without a wildcard.
    pub fn fps(mut self, frames_per_second: f64) -> Self {
        self.timing = Some(Timing::FramesPerSecond(frames_per_second));
        self
    }

    /// Sets how long each of an animation's frames shows.
    pub fn durations(mut self, durations: impl IntoIterator<Item = Duration>) -> Self {
        self.timing = Some(Timing::Durations(durations.into_iter().collect()));
        self
    }

    /// Makes an animation of these sprites, which may repeat. The rule's pattern is its name.
    /// An entry can also be a pattern, or a range such as `walk_1..4`. A frame of an animated
    /// file keeps its duration and its cues, unless this rule sets others.
    pub fn frames(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.frames = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// The error is the cause, without the rule.
    pub(super) fn check(&self) -> Result<(), String> {
        // As far as any descriptor may say.
        const FARTHEST: u32 = 1 << 24;
        let is_too_far = |BoxData { x, y, size, .. }: &&BoxData| {
            let numbers = [x.unsigned_abs(), y.unsigned_abs(), size.width, size.height];
            numbers.iter().any(|&number| number > FARTHEST)
        };
        self.values.check()?;
        if let Some(BoxData { name, .. }) = self.boxes.iter().find(is_too_far) {
            return Err(format!(
                "the numbers of the box {name:?} must be within {FARTHEST} of 0"
            ));
        }
        if let Some(cue) = self.cues.iter().find(|cue| cue.name.is_empty()) {
            return Err(format!("the cue on frame {} has no name", cue.index));
        }
        self.timing.as_ref().map_or(Ok(()), Timing::check)
    }
}
