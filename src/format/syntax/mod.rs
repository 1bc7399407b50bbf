//! Text, XML, JSON and binary fields, whatever they describe.

pub(super) mod binary;
pub(crate) mod json_tree;
pub(crate) mod text;
pub(crate) mod tree;
pub(crate) mod xml;
