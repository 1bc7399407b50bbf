//! The kinds of file that a page can be written as.

use std::fmt;

/// How pages are stored. All but [`Png`](Self::Png) need the `gpu` feature.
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
}

/// The file format that holds the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Png,
    Dds,
    Ktx2,
}

/// How the GPU holds the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Encoding {
    Rgba8,
    Bc1,
    Bc2,
    Bc3,
    Bc7,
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
        }
    }

    /// The file name extension, without a dot.
    #[must_use]
    pub const fn extension(self) -> &'static str {
        match self.container() {
            Container::Png => "png",
            Container::Dds => "dds",
            Container::Ktx2 => "ktx2",
        }
    }

    pub(super) const fn container(self) -> Container {
        match self {
            Self::Png => Container::Png,
            Self::DdsRgba8 | Self::DdsBc1 | Self::DdsBc2 | Self::DdsBc3 | Self::DdsBc7 => {
                Container::Dds
            }
            Self::Ktx2Rgba8 | Self::Ktx2Bc1 | Self::Ktx2Bc2 | Self::Ktx2Bc3 | Self::Ktx2Bc7 => {
                Container::Ktx2
            }
        }
    }

    pub(super) const fn encoding(self) -> Encoding {
        match self {
            Self::Png | Self::DdsRgba8 | Self::Ktx2Rgba8 => Encoding::Rgba8,
            Self::DdsBc1 | Self::Ktx2Bc1 => Encoding::Bc1,
            Self::DdsBc2 | Self::Ktx2Bc2 => Encoding::Bc2,
            Self::DdsBc3 | Self::Ktx2Bc3 => Encoding::Bc3,
            Self::DdsBc7 | Self::Ktx2Bc7 => Encoding::Bc7,
        }
    }

    pub(super) fn missing_feature(self) -> String {
        format!(
            "{self} pages need the `gpu` feature; add `features = [\"gpu\"]` to spritebake in Cargo.toml"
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
            _ => 4,
        }
    }
}
