//! Aseprite documents.

mod layers;
mod pixels;
mod timeline;
