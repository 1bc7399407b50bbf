//! Packs a number for each pixel into rows of bytes.

use crate::output::texture::reduce::Rgba;
use crate::pixels::Image;
use crate::runtime::RawFormat;

/// A screen that cannot blend draws the pixels that have at least this alpha.
pub(super) const LEAST_DRAWN_ALPHA: u8 = 128;

/// The rows of `image`, where `value` gives the bits of a pixel with its first byte highest.
pub(super) fn pack(
    image: &Image,
    format: RawFormat,
    mut value: impl FnMut(Rgba) -> u32,
) -> Vec<u8> {
    let size = image.size();
    let (width, bits) = (size.width as usize, format.bits() as usize);
    let stride = format.stride(size.width);
    let mut bytes = vec![0; stride * size.height as usize];
    let rows = image.rgba().as_chunks::<4>().0.chunks(width.max(1));
    for (row, out) in rows.zip(bytes.chunks_mut(stride.max(1))) {
        let mut x = 0;
        while x < width {
            let (value, mut bit, end) = (value(row[x]), x * bits, (x + 1) * bits);
            if bits < 8 {
                out[bit / 8] |= (value as u8) << (8 - bits - bit % 8);
            }
            while bit + 8 <= end {
                bit += 8;
                out[bit / 8 - 1] = (value >> (end - bit)) as u8;
            }
            x += 1;
        }
    }
    bytes
}
