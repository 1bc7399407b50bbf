//! Pages as bare rows of pixels, in the formats of small screens.
//!
//! Loops over pixels are plain index loops, since calls are costly unoptimised.

mod direct;
mod files;
mod indexed;
mod rows;

pub(crate) use self::files::{RawFiles, mask_file, palette_file};
