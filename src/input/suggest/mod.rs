//! The rules that art seems to need.
//!
//! What is guessed from pixels is only ever suggested, since a repaint must not make a constant
//! come or go.

mod advice;
mod neighbours;
mod numbered;
mod patterns;
mod stills;
mod suggestions;
mod survey;

pub use suggestions::Suggestions;
pub(crate) use suggestions::grid_rules;
pub(crate) use survey::suggest;
