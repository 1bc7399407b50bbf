//! Writes small files byte by byte, including those that no encoder would.

#[cfg(feature = "aseprite")]
pub mod aseprite;
pub mod gif;
pub mod icc;
pub mod png;
pub mod webp;

use std::io::{Cursor, Write};

use image::{DynamicImage, ImageFormat, RgbaImage};

use crate::packed::Rgba;

pub fn picture(width: u32, pixels: &[Rgba]) -> DynamicImage {
    let height = pixels.len() as u32 / width;
    RgbaImage::from_raw(width, height, pixels.concat())
        .unwrap()
        .into()
}

pub fn encode(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Little-endian 16-bit fields.
pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|word| word.to_le_bytes()).collect()
}
