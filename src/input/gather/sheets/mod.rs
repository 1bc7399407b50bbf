//! Images that say how to cut them: by their names, by a descriptor beside them, or by a tileset.

mod cut_sheets;
mod cutter;
mod descriptors;
mod frames;

pub(crate) use cut_sheets::DefaultCut;
pub(super) use cut_sheets::cut_sheets;
