//! Settings for the sprites that match a pattern.

use std::time::Duration;

use super::{Anchor, Grid};
use crate::runtime::{Direction, NineSlice, Repeat};

/// Settings for the sprites and animations that match a pattern. Later rules win.
///
/// ```
/// use spritebake::{Anchor, Packer, Rule};
///
/// let packer = Packer::new("assets/sprites")
///     .rule(Rule::new("hero/**").pivot(Anchor::Bottom).fps(12.0))
///     .rule(Rule::new("hydra[1-5]").animate(false));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Rule {
    pub(super) pattern: String,
    pub(super) effects: Effects,
}

/// What rules say. `None` leaves the matter to an earlier rule, the file or the packer.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Effects {
    pub exclude: Option<bool>,
    pub name: Option<String>,
    pub grid: Option<Grid>,
    pub colour_key: Option<[u8; 3]>,
    pub data: Option<bool>,
    pub trim: Option<bool>,
    pub shared_trim: Option<bool>,
    pub rotate: Option<bool>,
    pub pivot: Option<Anchor>,
    pub nine_slice: Option<NineSlice>,
    pub group: Option<String>,
    pub animate: Option<bool>,
    pub timing: Option<Timing>,
    /// Which rule gave `timing`, for messages.
    pub timed_by: Option<String>,
    pub direction: Option<Direction>,
    pub repeat: Option<Repeat>,
    pub frames: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Timing {
    FramesPerSecond(f64),
    Durations(Vec<Duration>),
}

impl Rule {
    /// A rule for the names that match `pattern`, with or without their extension.
    ///
    /// Patterns are as in `.gitignore`, with `{a,b}` too: one without a `/` matches at any
    /// depth, and one that matches a folder matches everything below it.
    pub fn new(pattern: impl Into<String>) -> Self {
        Self {
            pattern: pattern.into(),
            effects: Effects::default(),
        }
    }

    /// Leaves the sprites out, or with `false` brings back what an earlier rule left out.
    pub fn exclude(mut self, on: bool) -> Self {
        self.effects.exclude = Some(on);
        self
    }

    /// Gives the file a new name, in which `{}` stands for the last part of the old one.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.effects.name = Some(name.into());
        self
    }

    /// Cuts the image into cells.
    pub fn grid(mut self, grid: Grid) -> Self {
        self.effects.grid = Some(grid);
        self
    }

    /// Makes the pixels of this colour transparent, for art without alpha.
    pub fn colour_key(mut self, rgb: [u8; 3]) -> Self {
        self.effects.colour_key = Some(rgb);
        self
    }

    /// Treats the pixels as data: they keep their colour under alpha 0, and are never
    /// trimmed, bled, premultiplied or merged.
    pub fn data(mut self, on: bool) -> Self {
        self.effects.data = Some(on);
        self
    }

    /// Overrides [`Packer::trim`](crate::Packer::trim).
    pub fn trim(mut self, on: bool) -> Self {
        self.effects.trim = Some(on);
        self
    }

    /// Trims all the frames of an animation to one box, so that they have one size and offset.
    pub fn shared_trim(mut self, on: bool) -> Self {
        self.effects.shared_trim = Some(on);
        self
    }

    /// Overrides [`Packer::rotate`](crate::Packer::rotate).
    pub fn rotate(mut self, on: bool) -> Self {
        self.effects.rotate = Some(on);
        self
    }

    /// Sets the pivot. The default is the file's own, or else the centre.
    pub fn pivot(mut self, anchor: Anchor) -> Self {
        self.effects.pivot = Some(anchor);
        self
    }

    /// Makes the sprites nine-slices, which are never trimmed or rotated.
    pub fn nine_slice(mut self, nine_slice: NineSlice) -> Self {
        self.effects.nine_slice = Some(nine_slice);
        self
    }

    /// Keeps the sprites on one page with all others of the same group.
    pub fn group(mut self, group: impl Into<String>) -> Self {
        self.effects.group = Some(group.into());
        self
    }

    /// Whether numbered sprites make an animation. The default is on.
    pub fn animate(mut self, on: bool) -> Self {
        self.effects.animate = Some(on);
        self
    }

    /// Sets an animation's frames per second. The default is the file's own timing, or else 10.
    pub fn fps(mut self, frames_per_second: f64) -> Self {
        self.effects.timing = Some(Timing::FramesPerSecond(frames_per_second));
        self
    }

    /// Sets how long each of an animation's frames shows.
    pub fn durations(mut self, durations: impl IntoIterator<Item = Duration>) -> Self {
        self.effects.timing = Some(Timing::Durations(durations.into_iter().collect()));
        self
    }

    /// Sets an animation's direction. The default is the file's own, or else forward.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.effects.direction = Some(direction);
        self
    }

    /// Sets how often an animation plays. The default is the file's own count, or else for ever.
    pub fn repeat(mut self, repeat: Repeat) -> Self {
        self.effects.repeat = Some(repeat);
        self
    }

    /// Makes an animation of these sprites, which may repeat. The rule's pattern is its name.
    pub fn frames(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.effects.frames = Some(names.into_iter().map(Into::into).collect());
        self
    }
}

impl Effects {
    /// Takes over whatever `later` says, except a frame list, which belongs to one rule.
    pub(super) fn overlay(&mut self, later: &Self) {
        macro_rules! take {
            ($($field:ident)*) => {$(
                if later.$field.is_some() {
                    self.$field.clone_from(&later.$field);
                }
            )*};
        }
        take!(exclude name grid colour_key data trim shared_trim rotate pivot nine_slice group);
        take!(animate timing timed_by direction repeat);
    }

    /// Whether it says something that only a whole file can obey.
    pub(super) fn is_for_files(&self) -> bool {
        self.name.is_some()
            || self.grid.is_some()
            || self.colour_key.is_some()
            || self.data.is_some()
    }

    /// Whether to trim, where the packer says `by_default`.
    pub(crate) fn trims(&self, by_default: bool) -> bool {
        self.data != Some(true)
            && self.nine_slice.is_none()
            && self
                .trim
                .unwrap_or(by_default || self.shared_trim == Some(true))
    }

    pub(super) fn check(&self) -> Result<(), String> {
        const LONGEST: Duration = Duration::from_secs(1_000_000);
        self.pivot.unwrap_or_default().check()?;
        match &self.timing {
            Some(Timing::FramesPerSecond(rate)) if !(0.001..=1000.0).contains(rate) => {
                Err(format!("`fps` is {rate}, but must be from 0.001 to 1000"))
            }
            Some(Timing::Durations(all))
                if all.iter().any(|one| one.is_zero() || *one > LONGEST) =>
            {
                Err(format!(
                    "each of the `durations` must be above 0 and at most {LONGEST:?}"
                ))
            }
            _ if self.repeat == Some(Repeat::Times(0)) => Err("`repeat` must be at least 1".into()),
            _ if self.frames.as_ref().is_some_and(Vec::is_empty) => Err("`frames` is empty".into()),
            _ => Ok(()),
        }
    }
}
