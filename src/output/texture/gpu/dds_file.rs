//! The DDS container: a header, then each layer with its mip levels, largest first.

use super::dimensions::{Dimensions, FileMap};
use crate::output::texture::kind::Encoding;
use crate::output::texture::options::TextureOptions;

const HEADER_BYTES: u32 = 124;
const PIXEL_FORMAT_BYTES: u32 = 32;

// Which of the header's fields hold something.
const HAS_CAPS_SIZE_AND_FORMAT: u32 = 0x1007;
const HAS_PITCH: u32 = 0x8;
const HAS_MIP_COUNT: u32 = 0x2_0000;
const HAS_LINEAR_SIZE: u32 = 0x8_0000;

const FORMAT_IS_FOUR_CC: u32 = 0x4;
const FORMAT_IS_RGBA: u32 = 0x41;

const CAPS_TEXTURE: u32 = 0x1000;
const CAPS_MIPMAP: u32 = 0x40_0008;

const DIMENSION_2D: u32 = 3;
const ALPHA_STRAIGHT: u32 = 1;
const ALPHA_PREMULTIPLIED: u32 = 2;

/// How the header names the encoding.
enum PixelFormat {
    Masks,
    FourCc(&'static [u8; 4]),
    /// The format is in a second header, which readers from before Direct3D 10 do not know.
    Dx10,
}

impl PixelFormat {
    fn oldest_for(options: &TextureOptions) -> Self {
        match (options.texture.encoding(), options.premultiply) {
            _ if options.srgb || options.array => Self::Dx10,
            (Encoding::Rgba8, false) => Self::Masks,
            (Encoding::Bc1, false) => Self::FourCc(b"DXT1"),
            (Encoding::Bc2, true) => Self::FourCc(b"DXT2"),
            (Encoding::Bc2, false) => Self::FourCc(b"DXT3"),
            (Encoding::Bc3, true) => Self::FourCc(b"DXT4"),
            (Encoding::Bc3, false) => Self::FourCc(b"DXT5"),
            _ => Self::Dx10,
        }
    }

    fn words(&self) -> [u32; 8] {
        let four_cc = |code| {
            [
                PIXEL_FORMAT_BYTES,
                FORMAT_IS_FOUR_CC,
                u32::from_le_bytes(code),
                0,
                0,
                0,
                0,
                0,
            ]
        };
        match self {
            Self::Masks => [
                PIXEL_FORMAT_BYTES,
                FORMAT_IS_RGBA,
                0,
                32,
                0xff,
                0xff00,
                0xff_0000,
                0xff00_0000,
            ],
            Self::FourCc(code) => four_cc(**code),
            Self::Dx10 => four_cc(*b"DX10"),
        }
    }
}

pub(super) fn file_map(
    dimensions: &Dimensions,
    options: &TextureOptions,
) -> Result<FileMap, String> {
    let header = header(dimensions, options);
    let mut length = header.len();
    let mut next = |level| {
        let start = length;
        length += dimensions.level_bytes(level);
        start
    };
    let starts = (0..dimensions.layers)
        .map(|_| (0..dimensions.levels).map(&mut next).collect())
        .collect();
    if u32::try_from(length).is_err() {
        return Err(format!(
            "the DDS file would be {length} bytes, but loaders refuse 4 GiB or more; \
             use block compression, smaller pages without an array, or KTX2"
        ));
    }
    Ok(FileMap {
        header,
        starts,
        length,
    })
}

fn header(dimensions: &Dimensions, options: &TextureOptions) -> Vec<u8> {
    let (has_extent, extent) = match dimensions.encoding {
        Encoding::Rgba8 => (HAS_PITCH, dimensions.size.width * 4),
        _ => (HAS_LINEAR_SIZE, dimensions.level_bytes(0) as u32),
    };
    let flags = HAS_CAPS_SIZE_AND_FORMAT | HAS_MIP_COUNT | has_extent;
    let caps = CAPS_TEXTURE
        | if dimensions.levels > 1 {
            CAPS_MIPMAP
        } else {
            0
        };
    let format = PixelFormat::oldest_for(options);
    let depth = 1;

    let mut words = vec![u32::from_le_bytes(*b"DDS "), HEADER_BYTES, flags];
    words.extend([
        dimensions.size.height,
        dimensions.size.width,
        extent,
        depth,
        dimensions.levels,
    ]);
    words.extend([0; 11]);
    words.extend(format.words());
    words.extend([caps, 0, 0, 0, 0]);
    if matches!(format, PixelFormat::Dx10) {
        let alpha = if options.premultiply {
            ALPHA_PREMULTIPLIED
        } else {
            ALPHA_STRAIGHT
        };
        words.extend([
            dxgi_format(dimensions.encoding, options.srgb),
            DIMENSION_2D,
            0,
            dimensions.layers,
            alpha,
        ]);
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// The number of each sRGB format is one more than that of its plain one.
fn dxgi_format(encoding: Encoding, srgb: bool) -> u32 {
    let plain = match encoding {
        Encoding::Rgba8 => 28,
        Encoding::Bc1 => 71,
        Encoding::Bc2 => 74,
        Encoding::Bc3 => 77,
        Encoding::Bc7 => 98,
        // No kind of texture puts these into DDS, which calls them unknown.
        Encoding::Astc4x4 | Encoding::Astc6x6 | Encoding::Etc2 => return 0,
    };
    plain + u32::from(srgb)
}
