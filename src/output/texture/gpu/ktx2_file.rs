//! The KTX2 container: a header, then each mip level with all its layers, smallest first.

use ktx2::{Format, Header, Index, LevelIndex, dfd};

use super::dimensions::{Dimensions, FileMap};
use crate::output::texture::kind::Encoding;
use crate::output::texture::options::TextureOptions;

/// The file's only metadata entry. It has no version number, which would change every file with
/// each release.
const WRITER: &[u8] = b"KTXwriter\0spritebake\0";

pub(super) fn file_map(
    dimensions: &Dimensions,
    options: &TextureOptions,
) -> Result<FileMap, String> {
    let format = vulkan_format(dimensions.encoding, options.srgb);
    let (basic, type_size) =
        dfd::Basic::from_format_with(format, options.premultiply, None, None, None)
            .map_err(|error| format!("cannot describe {} in KTX2: {error}", options.texture))?;
    let block = dfd::Block::Basic(basic).to_vec();
    // The description's length counts itself; an entry's does not.
    let description = [&(block.len() as u32 + 4).to_le_bytes()[..], &block].concat();
    let mut entries = [&(WRITER.len() as u32).to_le_bytes(), WRITER].concat();
    entries.resize(entries.len().next_multiple_of(4), 0);

    let (layers, levels) = (dimensions.layers as usize, dimensions.levels as usize);
    let description_start = Header::LENGTH + levels * LevelIndex::LENGTH;
    let entries_start = description_start + description.len();
    let header = Header {
        format: Some(format),
        type_size,
        pixel_width: dimensions.size.width,
        pixel_height: dimensions.size.height,
        pixel_depth: 0,
        layer_count: if options.array { dimensions.layers } else { 0 },
        face_count: 1,
        level_count: dimensions.levels,
        supercompression_scheme: None,
        index: Index {
            dfd_byte_offset: description_start as u32,
            dfd_byte_length: description.len() as u32,
            kvd_byte_offset: entries_start as u32,
            kvd_byte_length: entries.len() as u32,
            sgd_byte_offset: 0,
            sgd_byte_length: 0,
        },
    };

    // Levels are whole blocks, so aligning the first aligns them all.
    let data_start = (entries_start + entries.len()).next_multiple_of(dimensions.block_bytes());
    let bytes_from = |level| {
        (level..dimensions.levels)
            .map(|level| dimensions.level_bytes(level) * layers)
            .sum::<usize>()
    };
    let start =
        |layer, level| data_start + bytes_from(level + 1) + layer * dimensions.level_bytes(level);
    let mut header = header.as_bytes().to_vec();
    for level in 0..dimensions.levels {
        let byte_length = (dimensions.level_bytes(level) * layers) as u64;
        let index = LevelIndex {
            byte_offset: start(0, level) as u64,
            byte_length,
            uncompressed_byte_length: byte_length,
        };
        header.extend(index.as_bytes());
    }
    header.extend(description);
    header.extend(entries);
    Ok(FileMap {
        header,
        starts: (0..layers)
            .map(|layer| {
                (0..dimensions.levels)
                    .map(|level| start(layer, level))
                    .collect()
            })
            .collect(),
        length: data_start + bytes_from(0),
    })
}

fn vulkan_format(encoding: Encoding, srgb: bool) -> Format {
    let (plain, with_curve) = match encoding {
        Encoding::Rgba8 => (Format::R8G8B8A8_UNORM, Format::R8G8B8A8_SRGB),
        Encoding::Bc1 => (Format::BC1_RGBA_UNORM_BLOCK, Format::BC1_RGBA_SRGB_BLOCK),
        Encoding::Bc2 => (Format::BC2_UNORM_BLOCK, Format::BC2_SRGB_BLOCK),
        Encoding::Bc3 => (Format::BC3_UNORM_BLOCK, Format::BC3_SRGB_BLOCK),
        Encoding::Bc7 => (Format::BC7_UNORM_BLOCK, Format::BC7_SRGB_BLOCK),
    };
    if srgb { with_curve } else { plain }
}
