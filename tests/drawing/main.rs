//! The runtime: drawing maths against a software rasteriser, animation timing and name order.

mod animation;
mod engines;
mod fonts;
mod hits;
mod levels;
mod nine_slice;
mod oracle;
mod order;
mod parts;
mod playhead;
mod quads;
mod raster;
#[cfg(feature = "bundle")]
mod seams;
mod snippets;
mod tiling;
