//! Lossless WebP animations that are one row high.

use image::ImageFormat;

use super::{encode, picture};
use crate::packed::Rgba;

pub const CLEAR_AFTER: u8 = 1;
pub const REPLACE: u8 = 2;

pub fn file(width: u32, plays: u8, frames: &[Vec<u8>]) -> Vec<u8> {
    let header = chunk(
        b"VP8X",
        &[vec![0x12, 0, 0, 0], triples(&[width - 1, 0])].concat(),
    );
    let white_background = chunk(b"ANIM", &[255, 255, 255, 255, plays, 0]);
    chunk(
        b"RIFF",
        &[b"WEBP".to_vec(), header, white_background, frames.concat()].concat(),
    )
}

/// `x` is even.
pub fn frame(x: u32, pixels: &[Rgba], milliseconds: u32, flags: u8) -> Vec<u8> {
    let width = pixels.len() as u32;
    let still = encode(&picture(width, pixels), ImageFormat::WebP);
    let fields = triples(&[x / 2, 0, width - 1, 0, milliseconds]);
    chunk(b"ANMF", &[&fields[..], &[flags], &still[12..]].concat())
}

pub fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u32).to_le_bytes();
    [name, &length, data, &[0][..data.len() % 2]].concat()
}

fn triples(values: &[u32]) -> Vec<u8> {
    (values.iter())
        .flat_map(|value| value.to_le_bytes().into_iter().take(3))
        .collect()
}
