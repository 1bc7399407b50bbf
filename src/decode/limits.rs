//! How much one file may ask for.

use super::error::Cause;
use crate::limits::Limits;
use crate::runtime::Size;

/// No buffer can be longer than `isize::MAX`, and a pixel takes up to eight bytes on its way in.
const ADDRESSABLE_PIXELS: u64 = isize::MAX as u64 / 8;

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

    pub(super) fn check(self, limits: Limits) -> Result<(), Cause> {
        let Extent { size, frames } = self;
        let max_pixels = limits.max_total_pixels.min(ADDRESSABLE_PIXELS);
        if self.pixels() == 0 {
            Err(Cause::damaged(format!(
                "it holds no pixels, with {frames} frames of {size}"
            )))
        } else if size.width.max(size.height) > limits.max_image_side {
            Err(Cause::SideTooLong {
                size,
                limit: limits.max_image_side,
            })
        } else if frames > limits.max_sprites {
            Err(Cause::TooManyFrames {
                frames,
                limit: limits.max_sprites,
            })
        } else if self.pixels() > max_pixels {
            Err(Cause::TooManyPixels {
                extent: self,
                limit: max_pixels,
            })
        } else {
            Ok(())
        }
    }
}
