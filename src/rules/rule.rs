//! Settings for the sprites that match a pattern.

use std::sync::Arc;
use std::time::Duration;

use super::anchor::Anchor;
use super::cues::Cues;
use super::decoding::Slices;
use super::grid::{Grid, GridRule};
use super::values::{
    Boxes, Colour, RuleValues, Speed, Timing, animation_setters, file_setters, sprite_setters,
};
use crate::atlas::BoxData;
use crate::runtime::{Direction, NamedBox, NineSlice, Repeat, Size};
use crate::scale::{Resample, Scale};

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
    /// Unlike the values, these belong to this rule alone, which makes an animation of them.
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
        let rows = Some(rows.into_iter().map(Into::into).collect());
        self.values.file.grid = Some(GridRule { grid, rows });
        self
    }

    /// Sets an animation's frames per second. The default is the file's own timing, or else 10.
    pub fn fps(self, frames_per_second: f64) -> Self {
        self.speed(Speed::FramesPerSecond(frames_per_second))
    }

    /// Sets how long each of an animation's frames shows.
    pub fn durations(self, durations: impl IntoIterator<Item = Duration>) -> Self {
        self.speed(Speed::Durations(durations.into_iter().collect()))
    }

    /// Makes an animation of these sprites, which may repeat. The rule's pattern is its name.
    /// An entry can also be a pattern, or a range such as `walk_1..4`.
    pub fn frames(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.frames = Some(names.into_iter().map(Into::into).collect());
        self
    }

    fn speed(mut self, speed: Speed) -> Self {
        let (rule, pattern) = Default::default();
        self.values.timing = Some(Arc::new(Timing {
            speed,
            rule,
            pattern,
        }));
        self
    }
}
