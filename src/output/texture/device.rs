//! What each class of GPU is sure to support.

use std::fmt;

/// The weakest GPU that the pages must load on. It sets the largest page, and options that
/// the device lacks become errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// Direct3D feature level 9.1: pages up to 2048.
    D3d9_1,
    /// Direct3D feature level 9.2: pages up to 2048.
    D3d9_2,
    /// Direct3D feature level 9.3: pages up to 4096.
    D3d9_3,
    /// Direct3D feature level 10.0: pages up to 8192.
    D3d10_0,
    /// Direct3D feature level 10.1: pages up to 8192.
    D3d10_1,
    /// Direct3D feature level 11.0: pages up to 16384.
    D3d11_0,
    /// Direct3D feature level 11.1: pages up to 16384.
    D3d11_1,
    /// WebGL 2: pages up to 2048.
    WebGl2,
}

pub(super) struct Limits {
    pub side: u32,
    /// `None` if the device has no texture arrays.
    pub layers: Option<u32>,
    pub has_bc7: bool,
    /// Whether it can have ASTC and ETC2.
    pub has_phone_blocks: bool,
    pub mips_need_power_of_two: bool,
}

impl Device {
    /// Every device.
    pub const ALL: &[Self] = &[
        Self::D3d9_1,
        Self::D3d9_2,
        Self::D3d9_3,
        Self::D3d10_0,
        Self::D3d10_1,
        Self::D3d11_0,
        Self::D3d11_1,
        Self::WebGl2,
    ];

    /// The name that `--device` takes, such as `d3d9.3`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::D3d9_1 => "d3d9.1",
            Self::D3d9_2 => "d3d9.2",
            Self::D3d9_3 => "d3d9.3",
            Self::D3d10_0 => "d3d10.0",
            Self::D3d10_1 => "d3d10.1",
            Self::D3d11_0 => "d3d11.0",
            Self::D3d11_1 => "d3d11.1",
            Self::WebGl2 => "webgl2",
        }
    }

    pub(super) const fn limits(self) -> Limits {
        let (side, layers) = match self {
            Self::D3d9_1 | Self::D3d9_2 => (2048, None),
            Self::D3d9_3 => (4096, None),
            Self::D3d10_0 | Self::D3d10_1 => (8192, Some(512)),
            Self::D3d11_0 | Self::D3d11_1 => (16384, Some(2048)),
            Self::WebGl2 => (2048, Some(256)),
        };
        Limits {
            side,
            layers,
            has_bc7: matches!(self, Self::D3d11_0 | Self::D3d11_1),
            has_phone_blocks: matches!(self, Self::WebGl2),
            mips_need_power_of_two: matches!(self, Self::D3d9_1 | Self::D3d9_2 | Self::D3d9_3),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
