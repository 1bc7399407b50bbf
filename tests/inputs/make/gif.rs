//! GIF files in which 0 is transparent and 1 to 3 are red, green and blue.

use super::words;

pub const KEEP: u8 = 1;
pub const CLEAR_AFTER: u8 = 2;
pub const RESTORE: u8 = 3;

pub fn file(width: u16, height: u16, blocks: &[Vec<u8>]) -> Vec<u8> {
    let palette = [9, 9, 9, 255, 0, 0, 0, 255, 0, 0, 0, 255];
    let size = words(&[width, height]);
    [
        b"GIF89a",
        &size[..],
        &[0x81, 1, 0],
        &palette,
        &blocks.concat(),
        b";",
    ]
    .concat()
}

pub fn looping(count: u16) -> Vec<u8> {
    [b"!\xff\x0bNETSCAPE2.0\x03\x01", &words(&[count])[..], &[0]].concat()
}

/// One row of pixels from `x` on.
pub fn frame(x: u16, indices: &[u8], hundredths: u8, disposal: u8) -> Vec<u8> {
    // With a code size of 7, each code is one byte.
    let codes = [&[128], indices, &[129]].concat();
    [
        &[b'!', 0xf9, 4, disposal << 2 | 1, hundredths, 0, 0, 0, b','][..],
        &words(&[x, 0, indices.len() as u16, 1]),
        &[0, 7, codes.len() as u8],
        &codes,
        &[0],
    ]
    .concat()
}
