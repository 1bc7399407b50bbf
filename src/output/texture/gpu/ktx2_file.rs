//! The KTX2 container: a header, then each mip level with all its layers, smallest first.

use ktx2::{Format, Header, Index, LevelIndex, SupercompressionScheme, dfd};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::dimensions::{Dimensions, FileMap};
use crate::host::cache::{Cache, Digest};
use crate::host::parallel;
use crate::output::texture::kind::Encoding;
use crate::output::texture::options::TextureOptions;

/// The file's only metadata entry. It has no version number, which would change every file with
/// each release.
const WRITER: &[u8] = b"KTXwriter\0spritebake\0";

/// Vulkan's name for each encoding: plain, and then sRGB.
pub(super) const VULKAN_FORMATS: [(Encoding, [Format; 2]); 8] = [
    (
        Encoding::Rgba8,
        [Format::R8G8B8A8_UNORM, Format::R8G8B8A8_SRGB],
    ),
    (
        Encoding::Bc1,
        [Format::BC1_RGBA_UNORM_BLOCK, Format::BC1_RGBA_SRGB_BLOCK],
    ),
    (
        Encoding::Bc2,
        [Format::BC2_UNORM_BLOCK, Format::BC2_SRGB_BLOCK],
    ),
    (
        Encoding::Bc3,
        [Format::BC3_UNORM_BLOCK, Format::BC3_SRGB_BLOCK],
    ),
    (
        Encoding::Bc7,
        [Format::BC7_UNORM_BLOCK, Format::BC7_SRGB_BLOCK],
    ),
    (
        Encoding::Astc4x4,
        [Format::ASTC_4x4_UNORM_BLOCK, Format::ASTC_4x4_SRGB_BLOCK],
    ),
    (
        Encoding::Astc6x6,
        [Format::ASTC_6x6_UNORM_BLOCK, Format::ASTC_6x6_SRGB_BLOCK],
    ),
    (
        Encoding::Etc2,
        [
            Format::ETC2_R8G8B8A8_UNORM_BLOCK,
            Format::ETC2_R8G8B8A8_SRGB_BLOCK,
        ],
    ),
];

/// The map of a file that is not supercompressed.
pub(super) fn file_map(
    dimensions: &Dimensions,
    options: &TextureOptions,
) -> Result<FileMap, String> {
    let levels = 0..dimensions.levels;
    let lengths: Vec<_> = levels
        .map(|level| dimensions.whole_level_bytes(level))
        .collect();
    let header = header(dimensions, options, None, &lengths)?;
    let start = |layer: usize, level: u32| {
        level_start(header.len(), &lengths, level) + layer * dimensions.level_bytes(level)
    };
    let starts = |layer| {
        (0..dimensions.levels)
            .map(|level| start(layer, level))
            .collect()
    };
    Ok(FileMap {
        starts: (0..dimensions.layers as usize).map(starts).collect(),
        length: header.len() + lengths.iter().sum::<usize>(),
        header,
    })
}

/// The finished `file`, with each level compressed.
pub(super) fn supercompress(
    file: &[u8],
    file_map: &FileMap,
    dimensions: &Dimensions,
    options: &TextureOptions,
    cache: &Cache,
) -> Result<Vec<u8>, String> {
    // A level could be several frames, made in parallel, but Bevy reads only the first.
    let levels = parallel::map((0..).zip(&file_map.starts[0]), |(level, &start)| {
        let plain = &file[start..][..dimensions.whole_level_bytes(level)];
        let key = Digest::of("zstd level").bytes(plain);
        cache.get(key).unwrap_or_else(|| {
            let compressed = compress_to_vec(plain, CompressionLevel::Fastest);
            cache.put(key, &compressed);
            compressed
        })
    });
    let lengths: Vec<_> = levels.iter().map(Vec::len).collect();
    let scheme = Some(SupercompressionScheme::Zstandard);
    let mut file = header(dimensions, options, scheme, &lengths)?;
    levels.iter().rev().for_each(|level| file.extend(level));
    Ok(file)
}

fn level_start(header_length: usize, lengths: &[usize], level: u32) -> usize {
    header_length + lengths[level as usize + 1..].iter().sum::<usize>()
}

/// Everything before the smallest level. `lengths` has each level's bytes in the file.
fn header(
    dimensions: &Dimensions,
    options: &TextureOptions,
    supercompression_scheme: Option<SupercompressionScheme>,
    lengths: &[usize],
) -> Result<Vec<u8>, String> {
    let cannot = |cause: &dyn std::fmt::Display| {
        format!("cannot describe {} in KTX2: {cause}", options.texture)
    };
    let (_, formats) = (VULKAN_FORMATS.iter())
        .find(|(encoding, _)| *encoding == dimensions.encoding)
        .ok_or_else(|| cannot(&"Vulkan has no such format"))?;
    let format = formats[usize::from(options.srgb)];
    let (basic, type_size) =
        dfd::Basic::from_format_with(format, options.premultiply, None, None, None)
            .map_err(|error| cannot(&error))?;
    let block = dfd::Block::Basic(basic).to_vec();
    // The description's length counts itself; an entry's does not.
    let description = [&(block.len() as u32 + 4).to_le_bytes()[..], &block].concat();
    let mut entries = [&(WRITER.len() as u32).to_le_bytes(), WRITER].concat();
    entries.resize(entries.len().next_multiple_of(4), 0);

    let description_start = Header::LENGTH + lengths.len() * LevelIndex::LENGTH;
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
        supercompression_scheme,
        index: Index {
            dfd_byte_offset: description_start as u32,
            dfd_byte_length: description.len() as u32,
            kvd_byte_offset: entries_start as u32,
            kvd_byte_length: entries.len() as u32,
            sgd_byte_offset: 0,
            sgd_byte_length: 0,
        },
    };

    // Plain levels are whole blocks, so aligning the first aligns them all.
    let alignment = supercompression_scheme.map_or(dimensions.block_bytes(), |_| 1);
    let header_length = (entries_start + entries.len()).next_multiple_of(alignment);
    let mut header = header.as_bytes().to_vec();
    for (level, &length) in (0..).zip(lengths) {
        let index = LevelIndex {
            byte_offset: level_start(header_length, lengths, level) as u64,
            byte_length: length as u64,
            uncompressed_byte_length: dimensions.whole_level_bytes(level) as u64,
        };
        header.extend(index.as_bytes());
    }
    header.extend(description);
    header.extend(entries);
    header.resize(header_length, 0);
    Ok(header)
}
