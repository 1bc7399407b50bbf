//! From loaded sprites to the bytes of every output: cut, bake and emit.

pub(crate) mod bake;
pub(crate) mod cut;
pub(crate) mod emit;
