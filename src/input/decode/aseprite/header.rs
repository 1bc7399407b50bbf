//! The first 128 bytes of a document.

use crate::input::decode::cause::Cause;
use crate::input::decode::dimensions::Dimensions;
use crate::input::decode::reader::Reader;

pub(super) struct Header<'a> {
    pub dimensions: Dimensions,
    pub mode: ColourMode,
    pub has_layer_opacity: bool,
    /// Whether a group is composed on its own first, and has an opacity and a blend mode.
    pub isolates_groups: bool,
    /// For frames that have no duration of their own.
    pub default_milliseconds: u16,
    pub pixel_shape: [u8; 2],
    /// The rest of the file.
    pub frames: &'a [u8],
}

impl<'a> Header<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut file = Reader(bytes);
        let mut header = Reader(file.take(128)?);
        header.take(6)?;
        let frames = header.u16()?.into();
        let size = header.size()?;
        let (depth, flags, default_milliseconds) = (header.u16()?, header.u32()?, header.u16()?);
        header.take(8)?;
        let transparent = header.u8()?;
        header.take(5)?;
        Ok(Self {
            dimensions: Dimensions { size, frames },
            mode: match depth {
                8 => ColourMode::Indexed { transparent },
                16 => ColourMode::Grey,
                _ => ColourMode::Rgba,
            },
            has_layer_opacity: flags & 1 != 0,
            isolates_groups: flags & 2 != 0,
            default_milliseconds,
            pixel_shape: header.array()?,
            frames: file.0,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColourMode {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

impl ColourMode {
    pub(super) fn bytes_per_pixel(self) -> u64 {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}
