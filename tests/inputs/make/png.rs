//! PNG and APNG files that are one row high.

use super::zlib;

pub const GREY: u8 = 0;
pub const RGB: u8 = 2;
pub const INDEXED: u8 = 3;
pub const GREY_ALPHA: u8 = 4;
pub const RGBA: u8 = 6;

pub fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    [
        b"\x89PNG\r\n\x1a\n".to_vec(),
        chunks.concat(),
        chunk(b"IEND", &[]),
    ]
    .concat()
}

pub fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let (body, mut crc) = ([name, data].concat(), flate2::Crc::new());
    crc.update(&body);
    [longs(&[data.len() as u32]), body, longs(&[crc.sum()])].concat()
}

pub fn header(width: u32, height: u32, depth: u8, colour: u8) -> Vec<u8> {
    let format = vec![depth, colour, 0, 0, 0];
    chunk(b"IHDR", &[longs(&[width, height]), format].concat())
}

pub fn row(samples: &[u8]) -> Vec<u8> {
    chunk(b"IDAT", &unfiltered(samples))
}

pub fn animation(frames: u32, plays: u32) -> Vec<u8> {
    chunk(b"acTL", &longs(&[frames, plays]))
}

/// `delay` is a fraction of a second.
pub fn frame(sequence: u32, x: u32, width: u32, delay: [u8; 2], dispose: u8, blend: u8) -> Vec<u8> {
    let timing = vec![0, delay[0], 0, delay[1], dispose, blend];
    chunk(
        b"fcTL",
        &[longs(&[sequence, width, 1, x, 0]), timing].concat(),
    )
}

pub fn frame_row(sequence: u32, samples: &[u8]) -> Vec<u8> {
    chunk(b"fdAT", &[longs(&[sequence]), unfiltered(samples)].concat())
}

fn unfiltered(samples: &[u8]) -> Vec<u8> {
    zlib(&[&[0], samples].concat())
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|long| long.to_be_bytes()).collect()
}
