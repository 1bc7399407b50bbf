//! Settings for single sprites, chosen by pattern.

mod anchor;
mod book;
mod cues;
mod decoding;
mod field;
mod frame_list;
mod glob;
mod grid;
mod index;
mod json;
mod keys;
mod new_name;
mod rule;
mod scope;
mod stored;
mod values;
mod wildcard;

pub use anchor::Anchor;
pub(crate) use book::{RULES_FILE, RuleBook, Subject};
pub(crate) use cues::Cues;
pub use decoding::Slices;
pub(crate) use field::{Field, FromField, Object, Parsed};
pub(crate) use frame_list::ListFault;
#[cfg(feature = "aseprite")]
pub(crate) use glob::Glob;
pub(crate) use glob::escape_pattern;
pub use grid::Grid;
pub(crate) use grid::GridRule;
pub(crate) use keys::{first, keys};
pub(crate) use new_name::has_placeholder;
pub use rule::Rule;
pub(crate) use scope::Scope;
pub(crate) use values::{
    Colour, FileRules, LONGEST_DURATION, MatchedRules, RuleValues, Speed, Timing,
};
