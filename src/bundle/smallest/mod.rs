//! Codes a chunk's pixels.

use alloc::vec::Vec;

use super::error::{Result, ensure};
use super::pieces::Pixel;
use super::wire::Reader;
use crate::runtime::Size;

pub(super) fn decode(mut coded: Reader<'_>, sizes: &[Size]) -> Result<Vec<Pixel>> {
    let bytes: u64 = sizes.iter().map(|size| size.area() * 4).sum();
    let rgba = coded.block(|length| {
        ensure(length == bytes, "a chunk has the wrong size").map(|()| length as usize)
    })?;
    Ok(rgba.as_chunks().0.to_vec())
}

#[cfg(feature = "build")]
pub(super) fn encode(pixels: &[Pixel], _: &[Size], coded: &mut super::wire::Writer) {
    coded.block(pixels.as_flattened(), super::wire::Effort::Probes(4));
}
