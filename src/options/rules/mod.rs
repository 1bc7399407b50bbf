//! Settings for single sprites, chosen by pattern.

mod anchor;
mod audit;
mod book;
mod checked_rule;
mod decoding;
mod font;
mod frame_list;
mod from_json;
mod glob;
mod grid;
mod index;
mod json;
mod keys;
mod marker;
mod matched;
mod new_name;
mod playback;
mod regions;
mod rule;
mod scope;
mod sheet_animation;
mod span;
mod timing;
mod values;
mod wildcard;
#[cfg(feature = "cli")]
mod written;

pub use anchor::Anchor;
pub(crate) use audit::{Audit, Need};
pub(crate) use book::{InMemory, RULES_FILE, RuleBook};
pub(crate) use checked_rule::{SheetEntry, Subject};
pub use decoding::Slices;
pub(crate) use font::{CellOrder, FontKind};
pub use font::{FontRule, GridFont, TrueType};
pub(crate) use frame_list::{FrameList, ListFault};
pub(crate) use from_json::{FromJson, Object, Parsed};
#[cfg(any(feature = "aseprite", feature = "ttf"))]
pub(crate) use glob::Glob;
pub(crate) use glob::escape_pattern;
pub use grid::Grid;
pub(crate) use grid::{Cells, LaneKind, Lanes};
pub(crate) use keys::{first, keys};
pub(crate) use marker::split_marker;
pub(crate) use matched::{MatchedRules, Said};
pub(crate) use new_name::has_placeholder;
pub(crate) use regions::Region;
pub use rule::Rule;
pub(crate) use scope::Scope;
pub(crate) use sheet_animation::Pick;
pub use sheet_animation::SheetAnimation;
pub(crate) use timing::{LONGEST_DURATION, Timing};
pub(crate) use values::{Colour, FileRules};
#[cfg(feature = "cli")]
pub(crate) use {span::Span, written::RulePlace};
