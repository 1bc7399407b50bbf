//! Aseprite documents.

mod layers;
mod pixels;
mod split;
mod timeline;
