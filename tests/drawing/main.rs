//! The runtime: drawing maths against a software rasteriser, animation timing and name order.

mod animation;
mod engines;
mod nine_slice;
mod oracle;
mod order;
mod quads;
mod raster;
mod snippets;
