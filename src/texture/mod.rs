//! Pages as image files.

mod gpu;

pub use gpu::*;
