//! Reads a KTX2 file's header.
//!
//! The library's `Reader` panics on some damaged format descriptions, so only its parsers of the
//! fixed parts are used.

use ktx2::dfd::DataFormatFlags;
use ktx2::{Header, KeyValueDataIterator, LevelIndex, SupercompressionScheme, TransferFunction};

use super::arrangement::Arrangement;
use super::top_level::{CUT_SHORT, NOT_FLAT, TopLevel, damaged, layer_bytes, look_up, unsupported};
use crate::output::texture::gpu::codec;
use crate::output::texture::gpu::ktx2_file::VULKAN_FORMATS;
use crate::runtime::Size;

pub(super) fn read(bytes: &[u8]) -> Result<TopLevel<'_>, String> {
    let (header, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
    let header = Header::from_bytes(header).map_err(damaged)?;
    if header.face_count > 1 || header.pixel_depth > 1 {
        return Err(unsupported(NOT_FLAT));
    }
    let level = LevelIndex::from_bytes(rest.first_chunk().ok_or(CUT_SHORT)?);
    let inflated_length = match header.supercompression_scheme {
        None => None,
        Some(SupercompressionScheme::Zstandard) => Some(level.uncompressed_byte_length),
        Some(_) => return Err(unsupported("it is supercompressed, but not with zstd")),
    };
    let (encoding, is_srgb_format) = (header.format)
        .and_then(|format| look_up(&VULKAN_FORMATS, &format))
        .ok_or_else(|| unsupported("spritebake does not write its encoding"))?;
    let size = Size::new(header.pixel_width, header.pixel_height.max(1));
    let description = bytes.get(header.index.dfd_byte_offset as usize..);
    let &[.., transfer_function, flags] = description
        .and_then(<[u8]>::first_chunk::<16>)
        .ok_or(CUT_SHORT)?;
    let entries = (bytes.get(header.index.kvd_byte_offset as usize..))
        .and_then(|rest| rest.get(..header.index.kvd_byte_length as usize))
        .ok_or(CUT_SHORT)?;
    Ok(TopLevel {
        size,
        layers: header.layer_count.max(1),
        is_srgb: transfer_function == TransferFunction::SRGB.value(),
        is_premultiplied: flags & DataFormatFlags::ALPHA_PREMULTIPLIED.bits() != 0,
        codec: codec::of(encoding, is_srgb_format)?,
        arrangement: Arrangement::new(KeyValueDataIterator::new(entries)).map_err(damaged)?,
        data: bytes.get(level.byte_offset as usize..).ok_or(CUT_SHORT)?,
        inflated_length,
        layer_bytes: layer_bytes(encoding, size),
        stride: layer_bytes(encoding, size),
    })
}
