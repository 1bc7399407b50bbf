//! Aseprite documents.

mod companions;
mod cues;
mod lanes;
mod layers;
mod pixels;
mod split;
mod timeline;
