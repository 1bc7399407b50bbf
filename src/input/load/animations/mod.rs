//! The animations that files declare, that rules spell out, and that numbered names suggest.

mod collect;
mod infer;
mod listed;
mod marks;
mod numbering;
mod of_sheets;
mod ruled;

pub(super) use collect::collect;
pub(crate) use infer::{Candidate, Numbers, infer};
pub(super) use marks::mark_steps;
pub(super) use numbering::{animations_suggested_by, is_numbered};
pub(super) use of_sheets::{SheetFrames, animations_of_sheets};
