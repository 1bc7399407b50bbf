//! Names as Rust identifiers. Generated names are API, so these rules never change.

mod clash;
mod words;

pub(crate) use clash::{Claim, Clash, distinct};
pub(crate) use words::{ANIMATION_SUFFIX, Case, FONT_SUFFIX, MAP_SUFFIX, animation_path, constant};
