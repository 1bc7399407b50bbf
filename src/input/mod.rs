//! From the builder's inputs to named sprites and their animations.

pub(crate) mod decode;
pub(crate) mod gather;
pub(crate) mod load;
pub(crate) mod sheet;
pub(crate) mod suggest;
