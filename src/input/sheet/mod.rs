//! An atlas that already exists on disk, whichever tool wrote it.

mod fill;
mod font_file;
mod loaded;
mod names;
mod open;
mod pages;
mod polygon;
mod ranking;
mod redrawn;
mod report;
mod restore;
mod rules_file;
mod unpack;

pub(crate) use fill::fill;
pub use loaded::Sheet;
pub(crate) use pages::{find_image, in_any_case};
pub use report::Report;
