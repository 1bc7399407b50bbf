//! ETC2 colours with EAC alpha, by etcpak.
//!
//! The library is built for speed. It misses a flat colour by up to 7 levels, and softens a hard
//! edge of alpha. Sprites are full of both, so those halves of a block are written here.

use ctt_etcpak::{Surface, decode, etc2_rgba};

use super::interface::Codec;
use crate::runtime::Size;

/// Four rows of four RGBA pixels.
type Pixels = [[u8; 4]; 16];

/// The format's tables of what a pixel can add to, or take from, all channels of its block's colour.
const STEPS: [[i32; 2]; 8] = [
    [2, 8],
    [5, 17],
    [9, 29],
    [13, 42],
    [18, 60],
    [24, 80],
    [33, 106],
    [47, 183],
];

pub(super) struct Etc2;

impl Codec for Etc2 {
    fn encode(&self, column: &[u8]) -> Result<Vec<u8>, String> {
        // The library takes BGRA, though it gives back RGBA.
        let mut bgra = column.to_vec();
        for [red, _, blue, _] in bgra.as_chunks_mut().0 {
            (*red, *blue) = (*blue, *red);
        }
        let surface = Surface::new(&bgra, 4, column.len() as u32 / 16);
        let use_heuristics = true;
        let mut blocks = etc2_rgba::compress_blocks(&surface, use_heuristics);
        let halves = blocks.as_chunks_mut::<8>().0.as_chunks_mut().0;
        let pixels = column.as_chunks().0.as_chunks().0;
        for ([alpha, colours], pixels) in halves.iter_mut().zip(pixels) {
            *alpha = hard_alpha(pixels).unwrap_or(*alpha);
            *colours = flat_colour(pixels).unwrap_or(*colours);
        }
        Ok(blocks)
    }

    fn decode(&self, blocks: &[u8], size: Size) -> Result<Vec<u8>, String> {
        // The library handles only whole blocks.
        let [width, height] = [size.width, size.height].map(|side| side.next_multiple_of(4));
        let padded = decode::decode_rgba(blocks, width, height);
        let rows = padded.chunks(width as usize * 4).take(size.height as usize);
        let rows: Vec<_> = rows.map(|row| &row[..size.width as usize * 4]).collect();
        Ok(rows.concat())
    }
}

/// The exact alpha half of a block in which each pixel is opaque or transparent.
fn hard_alpha(pixels: &Pixels) -> Option<[u8; 8]> {
    // A base of 128, and 15 times the first table, whose extremes are then clamped to 0 and 255.
    let mut bits: u64 = 0x80f0;
    for at in 0..16 {
        // The format goes column by column.
        bits = bits << 3
            | match pixels[at % 4 * 4 + at / 4][3] {
                0 => 3,
                255 => 7,
                _ => return None,
            };
    }
    Some(bits.to_be_bytes())
}

/// The nearest colour half of a block whose pixels all have one colour.
fn flat_colour(pixels: &Pixels) -> Option<[u8; 8]> {
    let colour = &pixels[0][..3];
    if pixels.iter().any(|pixel| pixel[..3] != *colour) {
        return None;
    }
    let (mut best, mut least_error) = (None, i32::MAX);
    for choice in 0..32 {
        let (table, is_negative, is_large) = (choice >> 2, choice >> 1 & 1, choice & 1);
        let step =
            STEPS[usize::from(table)][usize::from(is_large)] * (1 - 2 * i32::from(is_negative));
        // Both halves of the block get this table and one colour, and every pixel this step.
        let (high, low) = (255 * is_negative, 255 * is_large);
        let mut half = [
            0,
            0,
            0,
            table << 5 | table << 2 | 0b10,
            high,
            high,
            low,
            low,
        ];
        let mut error = 0;
        for (base, &wanted) in half.iter_mut().zip(colour) {
            let five_bits = ((i32::from(wanted) - step).clamp(0, 255) * 31 + 127) / 255;
            let decoded = ((five_bits << 3 | five_bits >> 2) + step).clamp(0, 255);
            error += (decoded - i32::from(wanted)).pow(2);
            *base = (five_bits as u8) << 3;
        }
        if error < least_error {
            (best, least_error) = (Some(half), error);
        }
    }
    best
}
