//! Pages for the GPU.
