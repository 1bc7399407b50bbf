//! The entries of a rule's `animations`.

use std::time::Duration;

use super::from_json::{FromJson, Parsed};
use super::playback::{Playback, playback_setters};
use super::span::Span;
use super::timing::Timing;
use super::values::{AnimationRules, RuleValues, animation_setters};
use crate::atlas::{CollectVec, CueData, MarkList};
use crate::format::syntax::tree::Node;
use crate::runtime::{Direction, NamedBox, NamedPoint, Repeat};

/// An animation of a sheet's cells, or of an animated file's frames, for
/// [`Rule::animations`](super::Rule::animations).
///
/// ```
/// use spritebake::{Grid, Repeat, Rule, SheetAnimation};
///
/// let rule = Rule::new("characters/*.png")
///     .grid(Grid::cell_size(16, 16).columns(["down", "up", "left", "right"]))
///     .animations([
///         ("walk", SheetAnimation::steps(0..=3).fps(8.0)),
///         ("die", SheetAnimation::cells([20, 24]).repeat(Repeat::Times(1))),
///     ]);
/// ```
#[derive(Clone, Debug, PartialEq, Hash)]
#[must_use]
pub struct SheetAnimation {
    pub(super) pick: Pick,
    pub(super) values: RuleValues,
    pub(super) playback: Playback,
}

/// Which pictures of a file an entry plays.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum Pick {
    Steps(Vec<Span>),
    Cells(Vec<Span>),
}

impl SheetAnimation {
    /// These places along every lane of the grid, counted from 0. The entry `walk` gives one
    /// animation for each lane, such as `walk_down`.
    pub fn steps(steps: impl IntoIterator<Item = usize>) -> Self {
        Self::new(Pick::Steps(steps.into_iter().map(Span::of).collect_vec()))
    }

    /// One animation of these cells, counted from 0 in reading order.
    pub fn cells(cells: impl IntoIterator<Item = usize>) -> Self {
        Self::new(Pick::Cells(cells.into_iter().map(Span::of).collect_vec()))
    }

    fn new(pick: Pick) -> Self {
        Self {
            pick,
            values: RuleValues::default(),
            playback: Playback::default(),
        }
    }

    animation_setters!(values.animation);
    playback_setters!(playback);
}

impl Pick {
    pub(crate) fn spans(&self) -> &[Span] {
        let (Self::Steps(spans) | Self::Cells(spans)) = self;
        spans
    }
}

impl FromJson for SheetAnimation {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let (picks, animation, playback) = node.object(|keys| {
            let picks = (keys.get("steps")?, keys.get("cells")?);
            Ok((
                picks,
                AnimationRules::read(keys)?,
                Playback::read(node, keys)?,
            ))
        })?;
        let mut entry = Self::new(match picks {
            (Some(steps), None) => Pick::Steps(steps),
            (None, Some(cells)) => Pick::Cells(cells),
            _ => return Err(node.error("needs either `steps` or `cells`")),
        });
        (entry.values.animation, entry.playback) = (animation, playback);
        Ok(entry)
    }
}
