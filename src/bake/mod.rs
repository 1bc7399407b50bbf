//! From cutouts to an atlas: arrange them, paint the pages, and describe the frames.

mod arrange;
mod baked;
mod describe;
mod kept;
mod large;
mod paint;

pub(crate) use arrange::arrange;
pub(crate) use baked::Baked;
pub(crate) use describe::describe;
pub(crate) use kept::keep;
pub(crate) use paint::paint;
