//! Pages as PNG, DDS, KTX, KTX2 and raw files, from sprites to the pixels that a reader decodes.

#![cfg(feature = "build")]

#[cfg_attr(not(feature = "gpu"), allow(dead_code))]
mod art;
#[cfg(all(feature = "astc", feature = "etc2"))]
mod browsers;
#[cfg(feature = "gpu")]
mod containers;
#[cfg(feature = "gpu")]
mod corpus;
#[cfg(feature = "gpu")]
mod decode;
#[cfg(feature = "gpu")]
mod devices;
#[cfg(feature = "gpu")]
mod diced;
#[path = "../support/jpeg.rs"]
mod jpeg;
#[cfg(feature = "gpu")]
mod leaks;
#[cfg(feature = "gpu")]
mod mips;
#[cfg(feature = "gpu")]
mod phones;
#[cfg(feature = "gpu")]
mod png8;
#[cfg(feature = "gpu")]
mod premultiplied;
mod raw;
#[cfg(feature = "gpu")]
mod read_back;
#[cfg(feature = "gpu")]
mod readers;
mod standalone;
#[cfg(feature = "gpu")]
mod supercompressed;
#[path = "../support/mod.rs"]
mod support;
