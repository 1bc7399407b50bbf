//! The writers of everything but descriptors and bundles. They make bytes, and touch no file.

pub(crate) mod codegen;
pub(crate) mod identifier;
pub(crate) mod png_chunk;
pub(crate) mod preview;
pub(crate) mod template;
pub(crate) mod texture;
