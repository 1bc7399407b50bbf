//! How much one file may ask for.

use super::error::Cause;
use crate::runtime::Size;

/// The most that one file may decode to.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct DecodeLimits {
    pub max_side: u32,
    /// All frames of the file together.
    pub max_pixels: u64,
    pub max_frames: usize,
}

/// What a file's headers say it holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub size: Size,
    pub frames: usize,
}

impl Extent {
    pub(super) fn still(size: Size) -> Self {
        Self { size, frames: 1 }
    }

    pub(super) fn pixels(self) -> u64 {
        self.size.area().saturating_mul(self.frames as u64)
    }
}

/// No buffer can be longer than `isize::MAX`, and a pixel takes up to eight bytes on its way in.
const ADDRESSABLE_PIXELS: u64 = isize::MAX as u64 / 8;

impl DecodeLimits {
    pub(super) fn check(self, extent: Extent) -> Result<(), Cause> {
        let Extent { size, frames } = extent;
        let max_pixels = self.max_pixels.min(ADDRESSABLE_PIXELS);
        if extent.pixels() == 0 {
            Err(Cause::damaged(format!(
                "it holds no pixels, with {frames} frames of {size}"
            )))
        } else if size.width.max(size.height) > self.max_side {
            Err(Cause::SideTooLong {
                size,
                limit: self.max_side,
            })
        } else if frames > self.max_frames {
            Err(Cause::TooManyFrames {
                frames,
                limit: self.max_frames,
            })
        } else if extent.pixels() > max_pixels {
            Err(Cause::TooManyPixels {
                extent,
                limit: max_pixels,
            })
        } else {
            Ok(())
        }
    }
}
