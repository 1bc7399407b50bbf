//! The kinds of file that a page can be written as.

use std::fmt;

use crate::runtime::RawFormat;

/// How pages are stored. DDS and KTX2 need the `gpu` feature, ASTC blocks the `astc` feature and
/// ETC2 blocks the `etc2` feature. [`RawFormat`] describes the bytes of the raw kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Texture {
    /// PNG: exact and small on disk, but decoded when it is loaded.
    #[default]
    Png,
    /// DDS with exact pixels, 4 bytes each.
    DdsRgba8,
    /// DDS with BC1 (DXT1) blocks: half a byte a pixel, alpha on or off.
    DdsBc1,
    /// DDS with BC2 (DXT3) blocks: a byte a pixel, 16 levels of alpha.
    DdsBc2,
    /// DDS with BC3 (DXT5) blocks: a byte a pixel, smooth alpha.
    DdsBc3,
    /// DDS with BC7 blocks: a byte a pixel, the best quality.
    DdsBc7,
    /// KTX2 with exact pixels, 4 bytes each.
    Ktx2Rgba8,
    /// KTX2 with BC1 (DXT1) blocks: half a byte a pixel, alpha on or off.
    Ktx2Bc1,
    /// KTX2 with BC2 (DXT3) blocks: a byte a pixel, 16 levels of alpha.
    Ktx2Bc2,
    /// KTX2 with BC3 (DXT5) blocks: a byte a pixel, smooth alpha.
    Ktx2Bc3,
    /// KTX2 with BC7 blocks: a byte a pixel, the best quality.
    Ktx2Bc7,
    /// PNG with at most 256 colours on a page: about a third of the size, and lossy if the art has
    /// more. It needs the `palette` feature.
    Png8,
    /// Bare rows of exact pixels, 4 bytes each.
    RawRgba8,
    /// Bare rows with 4 bits of each channel.
    RawRgba4444,
    /// Bare rows of RGB565 with the high byte first, as most SPI panels take it, and a mask.
    RawRgb565Be,
    /// Bare rows of RGB565 with the low byte first, as most frame buffers hold it, and a mask.
    RawRgb565Le,
    /// Bare rows with 256 levels of grey, and a mask.
    RawGray8,
    /// Bare rows with 16 levels of grey, and a mask.
    RawGray4,
    /// Bare rows with 4 levels of grey, and a mask.
    RawGray2,
    /// Bare rows of one bit a pixel, and a mask.
    RawMono,
    /// Bare rows of 8-bit indices into a palette of up to 256 colours.
    RawIndexed8,
    /// Bare rows of 4-bit indices into a palette of up to 16 colours.
    RawIndexed4,
    /// Bare rows of 2-bit indices into a palette of up to 4 colours.
    RawIndexed2,
    /// Bare rows of 1-bit indices into a palette of up to 2 colours.
    RawIndexed1,
    /// KTX2 with ASTC blocks of 4x4 pixels, for phones: a byte a pixel, as good as BC7.
    Ktx2Astc4x4,
    /// KTX2 with ASTC blocks of 6x6 pixels, for phones: 0.44 bytes a pixel.
    Ktx2Astc6x6,
    /// KTX2 with ETC2 blocks, which older phones have too: a byte a pixel, smooth alpha.
    Ktx2Etc2,
    /// Like [`Ktx2Astc4x4`](Self::Ktx2Astc4x4), in the KTX 1 file that web engines load.
    KtxAstc4x4,
    /// Like [`Ktx2Astc6x6`](Self::Ktx2Astc6x6), in the KTX 1 file that web engines load.
    KtxAstc6x6,
    /// Like [`Ktx2Etc2`](Self::Ktx2Etc2), in the KTX 1 file that web engines load.
    KtxEtc2,
}

/// The file format that holds the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Png,
    Dds,
    Ktx,
    Ktx2,
    /// No container: only the rows of pixels.
    Raw(RawFormat),
}

/// How the GPU holds the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Encoding {
    Rgba8,
    Bc1,
    Bc2,
    Bc3,
    Bc7,
    Astc4x4,
    Astc6x6,
    /// ETC2 colours with EAC alpha.
    Etc2,
}

impl Texture {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Png,
        Self::DdsRgba8,
        Self::DdsBc1,
        Self::DdsBc2,
        Self::DdsBc3,
        Self::DdsBc7,
        Self::Ktx2Rgba8,
        Self::Ktx2Bc1,
        Self::Ktx2Bc2,
        Self::Ktx2Bc3,
        Self::Ktx2Bc7,
        Self::Ktx2Astc4x4,
        Self::Ktx2Astc6x6,
        Self::Ktx2Etc2,
        Self::KtxAstc4x4,
        Self::KtxAstc6x6,
        Self::KtxEtc2,
        Self::Png8,
        Self::RawRgba8,
        Self::RawRgba4444,
        Self::RawRgb565Be,
        Self::RawRgb565Le,
        Self::RawGray8,
        Self::RawGray4,
        Self::RawGray2,
        Self::RawMono,
        Self::RawIndexed8,
        Self::RawIndexed4,
        Self::RawIndexed2,
        Self::RawIndexed1,
    ];

    /// The name that `--texture` takes, such as `dds-bc3`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::DdsRgba8 => "dds-rgba8",
            Self::DdsBc1 => "dds-bc1",
            Self::DdsBc2 => "dds-bc2",
            Self::DdsBc3 => "dds-bc3",
            Self::DdsBc7 => "dds-bc7",
            Self::Ktx2Rgba8 => "ktx2-rgba8",
            Self::Ktx2Bc1 => "ktx2-bc1",
            Self::Ktx2Bc2 => "ktx2-bc2",
            Self::Ktx2Bc3 => "ktx2-bc3",
            Self::Ktx2Bc7 => "ktx2-bc7",
            Self::Ktx2Astc4x4 => "ktx2-astc4x4",
            Self::Ktx2Astc6x6 => "ktx2-astc6x6",
            Self::Ktx2Etc2 => "ktx2-etc2",
            Self::KtxAstc4x4 => "ktx-astc4x4",
            Self::KtxAstc6x6 => "ktx-astc6x6",
            Self::KtxEtc2 => "ktx-etc2",
            Self::Png8 => "png8",
            Self::RawRgba8 => "raw-rgba8",
            Self::RawRgba4444 => "raw-rgba4444",
            Self::RawRgb565Be => "raw-rgb565-be",
            Self::RawRgb565Le => "raw-rgb565-le",
            Self::RawGray8 => "raw-gray8",
            Self::RawGray4 => "raw-gray4",
            Self::RawGray2 => "raw-gray2",
            Self::RawMono => "raw-mono",
            Self::RawIndexed8 => "raw-indexed8",
            Self::RawIndexed4 => "raw-indexed4",
            Self::RawIndexed2 => "raw-indexed2",
            Self::RawIndexed1 => "raw-indexed1",
        }
    }

    /// The file name extension, without a dot.
    #[must_use]
    pub const fn extension(self) -> &'static str {
        match self.container() {
            Container::Png => "png",
            Container::Dds => "dds",
            Container::Ktx => "ktx",
            Container::Ktx2 => "ktx2",
            Container::Raw(_) => "raw",
        }
    }

    /// How a raw page stores its pixels, or `None` for any other kind.
    #[must_use]
    pub const fn raw_format(self) -> Option<RawFormat> {
        match self.container() {
            Container::Raw(format) => Some(format),
            Container::Png | Container::Dds | Container::Ktx | Container::Ktx2 => None,
        }
    }

    /// Whether its pixels are always indexes into a palette.
    pub(crate) fn is_indexed(self) -> bool {
        self == Self::Png8 || self.raw_format().is_some_and(RawFormat::is_indexed)
    }

    /// The texture with its encoding in another `container`.
    pub(super) fn alike_in(self, container: Container) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|it| it.container() == container && it.encoding() == self.encoding())
    }

    pub(super) const fn container(self) -> Container {
        match self {
            Self::Png | Self::Png8 => Container::Png,
            Self::DdsRgba8 | Self::DdsBc1 | Self::DdsBc2 | Self::DdsBc3 | Self::DdsBc7 => {
                Container::Dds
            }
            Self::Ktx2Rgba8
            | Self::Ktx2Bc1
            | Self::Ktx2Bc2
            | Self::Ktx2Bc3
            | Self::Ktx2Bc7
            | Self::Ktx2Astc4x4
            | Self::Ktx2Astc6x6
            | Self::Ktx2Etc2 => Container::Ktx2,
            Self::KtxAstc4x4 | Self::KtxAstc6x6 | Self::KtxEtc2 => Container::Ktx,
            Self::RawRgba8 => Container::Raw(RawFormat::Rgba8),
            Self::RawRgba4444 => Container::Raw(RawFormat::Rgba4444),
            Self::RawRgb565Be => Container::Raw(RawFormat::Rgb565Be),
            Self::RawRgb565Le => Container::Raw(RawFormat::Rgb565Le),
            Self::RawGray8 => Container::Raw(RawFormat::Gray8),
            Self::RawGray4 => Container::Raw(RawFormat::Gray4),
            Self::RawGray2 => Container::Raw(RawFormat::Gray2),
            Self::RawMono => Container::Raw(RawFormat::Mono),
            Self::RawIndexed8 => Container::Raw(RawFormat::Indexed8),
            Self::RawIndexed4 => Container::Raw(RawFormat::Indexed4),
            Self::RawIndexed2 => Container::Raw(RawFormat::Indexed2),
            Self::RawIndexed1 => Container::Raw(RawFormat::Indexed1),
        }
    }

    pub(super) const fn encoding(self) -> Encoding {
        match self {
            Self::DdsBc1 | Self::Ktx2Bc1 => Encoding::Bc1,
            Self::DdsBc2 | Self::Ktx2Bc2 => Encoding::Bc2,
            Self::DdsBc3 | Self::Ktx2Bc3 => Encoding::Bc3,
            Self::DdsBc7 | Self::Ktx2Bc7 => Encoding::Bc7,
            Self::KtxAstc4x4 | Self::Ktx2Astc4x4 => Encoding::Astc4x4,
            Self::KtxAstc6x6 | Self::Ktx2Astc6x6 => Encoding::Astc6x6,
            Self::KtxEtc2 | Self::Ktx2Etc2 => Encoding::Etc2,
            _ => Encoding::Rgba8,
        }
    }

    pub(super) fn missing_feature(self) -> String {
        let feature = match self {
            Self::Png8 => "palette",
            _ => self.encoding().feature(),
        };
        format!(
            "{self} pages need the `{feature}` feature; add `features = [\"{feature}\"]` to spritebake in Cargo.toml"
        )
    }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Encoding {
    /// The side, in pixels, of the square that is encoded as one.
    pub(super) const fn block_side(self) -> u32 {
        match self {
            Self::Rgba8 => 1,
            Self::Astc6x6 => 6,
            _ => 4,
        }
    }

    /// The Cargo feature that writes and reads it.
    pub(super) const fn feature(self) -> &'static str {
        match self {
            Self::Astc4x4 | Self::Astc6x6 => "astc",
            Self::Etc2 => "etc2",
            _ => "gpu",
        }
    }

    /// Whether that feature is on.
    #[allow(
        clippy::match_like_matches_macro,
        reason = "the arms depend on the features"
    )]
    pub(super) const fn is_built(self) -> bool {
        match self {
            Self::Astc4x4 | Self::Astc6x6 => cfg!(feature = "astc"),
            Self::Etc2 => cfg!(feature = "etc2"),
            _ => cfg!(feature = "gpu"),
        }
    }

    pub(super) const fn is_for_phones(self) -> bool {
        matches!(self, Self::Astc4x4 | Self::Astc6x6 | Self::Etc2)
    }
}

/// Whether `bytes` start as a DDS, KTX or KTX2 file does.
pub(crate) fn is_gpu_texture(bytes: &[u8]) -> bool {
    bytes.starts_with(b"DDS ") || bytes.starts_with(b"\xabKTX ")
}
