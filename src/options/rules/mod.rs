//! Settings for single sprites, chosen by pattern.

mod anchor;
mod audit;
mod book;
mod checked_rule;
mod decoding;
mod frame_list;
mod from_json;
mod glob;
mod grid;
mod index;
mod json;
mod keys;
mod matched;
mod new_name;
mod rule;
mod scope;
mod timing;
mod values;
mod wildcard;

pub use anchor::Anchor;
pub(crate) use audit::{Audit, Need};
pub(crate) use book::{InMemory, RULES_FILE, RuleBook};
pub(crate) use checked_rule::Subject;
pub use decoding::Slices;
pub(crate) use frame_list::{FrameList, ListFault};
pub(crate) use from_json::{FromJson, Object, Parsed};
#[cfg(feature = "aseprite")]
pub(crate) use glob::Glob;
pub(crate) use glob::escape_pattern;
pub use grid::Grid;
pub(crate) use grid::GridRule;
pub(crate) use keys::{first, keys};
pub(crate) use matched::{MatchedRules, Said};
pub(crate) use new_name::has_placeholder;
pub use rule::Rule;
pub(crate) use scope::Scope;
pub(crate) use timing::{LONGEST_DURATION, Timing};
pub(crate) use values::{Colour, FileRules};
