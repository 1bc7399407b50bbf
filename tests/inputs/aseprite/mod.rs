//! Aseprite documents.

mod companions;
mod cues;
mod layers;
mod pixels;
mod split;
mod timeline;
