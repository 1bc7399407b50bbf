//! Images that say how to cut them: by their names, or by a descriptor beside them.

mod cut_sheets;
mod cutter;
mod descriptors;
mod frames;

pub(crate) use cut_sheets::DefaultCut;
pub(super) use cut_sheets::cut_sheets;
