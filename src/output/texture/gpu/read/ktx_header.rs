//! Reads a KTX 1 file's header.

use ktx2::KeyValueDataIterator;

use super::arrangement::Arrangement;
use super::top_level::{CUT_SHORT, NOT_FLAT, TopLevel, damaged, layer_bytes, look_up, unsupported};
use crate::output::texture::gpu::codec;
use crate::output::texture::gpu::ktx_file::{BYTE_ORDER, GL_FORMATS, PREMULTIPLIED};
use crate::runtime::Size;

/// `bytes` start after the signature.
pub(super) fn read(bytes: &[u8]) -> Result<TopLevel<'_>, String> {
    let words: &[[u8; 4]; 13] = bytes.as_chunks().0.first_chunk().ok_or(CUT_SHORT)?;
    let [
        order,
        _,
        _,
        _,
        format,
        _,
        width,
        height,
        depth,
        layers,
        faces,
        _,
        entry_bytes,
    ] = words.map(u32::from_le_bytes);
    if order != BYTE_ORDER {
        return Err(unsupported("it is not little-endian"));
    }
    if faces > 1 || depth > 1 {
        return Err(unsupported(NOT_FLAT));
    }
    let (encoding, is_srgb) = look_up(&GL_FORMATS, &format)
        .ok_or_else(|| unsupported("it is none of ASTC 4x4, ASTC 6x6 and ETC2 with alpha"))?;
    let (entries, rest) = bytes[size_of_val(words)..]
        .split_at_checked(entry_bytes as usize)
        .ok_or(CUT_SHORT)?;
    // KTX2 kept the form of these entries.
    let entries = || KeyValueDataIterator::new(entries);
    let size = Size::new(width, height.max(1));
    Ok(TopLevel {
        size,
        layers: layers.max(1),
        is_srgb,
        is_premultiplied: entries().any(|entry| entry == PREMULTIPLIED),
        codec: codec::of(encoding, is_srgb)?,
        arrangement: Arrangement::new(entries()).map_err(damaged)?,
        // The level's length comes first.
        data: rest.get(size_of::<u32>()..).ok_or(CUT_SHORT)?,
        inflated_length: None,
        layer_bytes: layer_bytes(encoding, size),
        stride: layer_bytes(encoding, size),
    })
}
