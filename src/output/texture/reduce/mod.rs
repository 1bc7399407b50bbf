//! Reduces pages to fewer colours, for `png8` and the raw formats.
//!
//! Loops over pixels are plain index loops, since calls are costly unoptimised.

mod area;
mod colour_map;
mod dither;
mod histogram;
mod palette;
mod quantise;

pub(super) use self::area::{Area, areas};
pub(super) use self::colour_map::{ColourMap, Rgba};
pub(super) use self::dither::dither;
pub(super) use self::histogram::Histogram;
pub(super) use self::palette::Palette;
pub(super) use self::quantise::quantise;
