//! An atlas that already exists on disk, whichever tool wrote it.

mod loaded;
mod names;
mod open;
mod pages;
mod report;
mod rules_file;
mod unpack;

pub use loaded::Sheet;
pub(crate) use pages::find_image;
pub use report::Report;
pub(crate) use report::fill;
