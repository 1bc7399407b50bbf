//! The builder, the run that it starts, and the run's results.

mod builder;
mod cargo;
mod claims;
mod copy;
#[cfg(feature = "cli")]
mod drafts;
mod failure;
mod options;
mod packed;
mod pipeline;
mod progress;
mod recipe;
mod rerun;
mod stamp;
mod start;
mod suggest;
mod uncut_sheets;
mod whole_sheets;

pub use builder::Packer;
pub use packed::{Packed, Summary};
pub use progress::{Progress, Stage};
