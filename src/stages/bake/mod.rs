//! From cutouts to an atlas: arrange them, paint the pages, and describe the frames.

mod arrange;
mod arranged;
mod arranger;
mod baked;
mod costly_jpegs;
mod describe;
mod diced;
mod indexes;
mod kept;
mod large;
mod originals;
mod outlines;
mod page_sets;
mod paint;
mod standalone;
mod whole_animations;

pub(crate) use arrange::arrange;
pub(crate) use baked::{Baked, BakedSet, Origin};
pub(crate) use describe::{Shapes, describe};
pub(crate) use indexes::keep_indexes;
pub(crate) use kept::keep;
pub(crate) use outlines::outlines;
pub(crate) use page_sets::with_pages;
pub(crate) use paint::paint;
