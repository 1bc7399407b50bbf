//! The animations that files declare, that rules spell out, and that numbered names suggest.

mod collect;
mod infer;
mod numbering;

pub(super) use collect::collect;
pub(super) use infer::animation_suggested_by;
pub(crate) use infer::{Candidate, infer};
