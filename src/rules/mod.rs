//! Settings for single sprites, chosen by pattern.

mod anchor;
mod book;
pub(crate) mod field;
mod glob;
mod grid;
pub(crate) mod json;
mod rule;

pub use anchor::Anchor;
pub(crate) use book::{RuleBook, Scope, Subject};
pub use grid::Grid;
pub use rule::Rule;
pub(crate) use rule::{Effects, Timing};

pub(crate) const RULES_FILE: &str = "spritebake.json";
