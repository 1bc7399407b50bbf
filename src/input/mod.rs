//! From the builder's inputs to named sprites and their animations.

pub(crate) mod decode;
mod file_digest;
mod font;
pub(crate) mod gather;
pub(crate) mod level;
pub(crate) mod load;
pub(crate) mod sheet;
pub(crate) mod suggest;
