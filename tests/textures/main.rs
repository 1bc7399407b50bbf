//! Pages as PNG, DDS and KTX2 files, from sprites to the pixels that a reader decodes.

#![cfg(feature = "gpu")]

mod art;
mod containers;
mod corpus;
mod decode;
mod devices;
mod leaks;
mod mips;
mod premultiplied;
mod readers;
#[path = "../support/mod.rs"]
mod support;
