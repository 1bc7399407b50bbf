//! What is to be packed, and the rules for the pages.

use std::fmt;

use crate::runtime::Size;

/// A rectangle to be placed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Item {
    /// The size before any rotation. An item with no area takes no room.
    pub size: Size,
    /// Never turn this item, even if [`Options::rotate`] is set.
    pub upright: bool,
    /// Items with the same group must share a page.
    pub group: Option<u32>,
    /// Items with the same affinity, such as the frames of an animation, share a page when that
    /// costs no extra page.
    pub affinity: Option<u32>,
}

impl Item {
    /// An item that may be turned and may go on any page.
    #[must_use]
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            upright: false,
            group: None,
            affinity: None,
        }
    }
}

/// The rules that a layout must keep. They all combine. Lengths are in pixels, at most 65,536.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The largest page. Default: 2048x2048.
    pub max_size: Size,
    /// The least distance between two items. None is needed at the edge of a page. Default: 2.
    pub padding: u32,
    /// The margin inside the edge of each page. Default: 0.
    pub border: u32,
    /// Allow quarter turns. Default: off.
    pub rotate: bool,
    /// Make both sides of each page powers of two. Default: off.
    pub power_of_two: bool,
    /// Make each page square. Default: off.
    pub square: bool,
    /// Make both sides of each page multiples of this. Default: 1.
    pub multiple_of: u32,
    /// Make each page exactly `max_size`. Default: off.
    pub fixed_size: bool,
    /// Make all pages the same size, as a texture array needs. Default: off.
    pub equal_pages: bool,
    /// The most pages allowed. Default: no limit.
    pub max_pages: Option<u32>,
    /// Make each item's `x` and `y` on its page multiples of this. Default: 1.
    pub align: u32,
    /// How places are chosen. Default: [`Strategy::Search`].
    pub strategy: Strategy,
    /// How long [`Strategy::Search`] looks. Default: [`Effort::Normal`].
    pub effort: Effort,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_size: Size::new(2048, 2048),
            padding: 2,
            border: 0,
            rotate: false,
            power_of_two: false,
            square: false,
            multiple_of: 1,
            fixed_size: false,
            equal_pages: false,
            max_pages: None,
            align: 1,
            strategy: Strategy::default(),
            effort: Effort::default(),
        }
    }
}

/// The search's budget. It is counted in steps, never in time, so results repeat exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// A tenth of the normal budget.
    Fast,
    /// Little enough to go unnoticed in a build script.
    #[default]
    Normal,
    /// Forty times the normal budget.
    Best,
}

impl Effort {
    /// Every effort, least first.
    pub const ALL: &[Self] = &[Self::Fast, Self::Normal, Self::Best];

    /// The name used on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Normal => "normal",
            Self::Best => "best",
        }
    }
}

/// How places are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Search for the fewest and smallest pages.
    #[default]
    Search,
    /// Put each item, in order, at the first free position in reading order.
    FirstFit,
    /// Put the items, in order, in equal cells, as a tile map needs.
    Grid,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Search, Self::FirstFit, Self::Grid];

    /// The name used on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::FirstFit => "first-fit",
            Self::Grid => "grid",
        }
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
