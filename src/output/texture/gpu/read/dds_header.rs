//! Reads a DDS file's header.

use dds::header::{AlphaMode, Header, ParseOptions};
use dds::{Format, PixelInfo};

use super::arrangement::Arrangement;
use super::top_level::{NOT_FLAT, TopLevel, damaged, unsupported};
use crate::output::texture::gpu::codec;
use crate::runtime::Size;

pub(super) fn read(mut bytes: &[u8]) -> Result<TopLevel<'_>, String> {
    let options = ParseOptions::new_permissive(Some(bytes.len() as u64));
    let header = Header::read(&mut bytes, &options).map_err(damaged)?;
    if header.is_cube_map() || header.is_volume() {
        return Err(unsupported(NOT_FLAT));
    }
    // The stored colours are wanted, and the library would divide these two formats' by alpha.
    let (format, is_premultiplied) = match Format::from_header(&header).map_err(unsupported)? {
        Format::BC2_UNORM_PREMULTIPLIED_ALPHA => (Format::BC2_UNORM, true),
        Format::BC3_UNORM_PREMULTIPLIED_ALPHA => (Format::BC3_UNORM, true),
        format => (format, header.alpha_mode() == AlphaMode::Premultiplied),
    };
    let size = Size::new(header.width(), header.height());
    let level_bytes = |level: u32| {
        let shrunk = dds::Size::new((size.width >> level).max(1), (size.height >> level).max(1));
        (PixelInfo::from(format).surface_bytes(shrunk)).unwrap_or(u64::MAX)
    };
    let levels = 0..header.mipmap_count().get().min(u32::BITS);
    Ok(TopLevel {
        size,
        layers: header.array_size(),
        is_srgb: header.is_srgb(),
        is_premultiplied,
        codec: codec::of_dds(format),
        arrangement: Arrangement::default(),
        data: bytes,
        inflated_length: None,
        layer_bytes: level_bytes(0),
        stride: levels.map(level_bytes).fold(0, u64::saturating_add),
    })
}
