//! The builder, the run that it starts, and the run's results.

mod builder;
mod endings;
mod options;
mod packed;
mod pipeline;
mod progress;
mod stamp;

pub use builder::Packer;
pub use packed::{Packed, Summary};
pub use progress::{Progress, Stage};
