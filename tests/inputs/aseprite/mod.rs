//! Aseprite documents.

mod cues;
mod layers;
mod pixels;
mod split;
mod timeline;
