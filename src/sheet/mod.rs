//! An atlas that already exists on disk, whichever tool wrote it.

mod loaded;
mod names;
mod open;
mod report;
mod unpack;

pub use loaded::Sheet;
pub use report::Report;
pub(crate) use report::fill;
