//! A file's size and number of frames, and the limits on them.

use super::cause::Cause;
use crate::host::Limits;
use crate::runtime::Size;

/// No buffer can be longer than `isize::MAX`, and a 16-bit pixel takes eight bytes.
const ADDRESSABLE_PIXELS: u64 = isize::MAX as u64 / 8;

/// What a file's headers say it holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dimensions {
    pub size: Size,
    pub frames: usize,
}

impl Dimensions {
    pub(super) fn still(size: Size) -> Self {
        Self { size, frames: 1 }
    }

    pub(super) fn pixels(self) -> u64 {
        self.size.area().saturating_mul(self.frames as u64)
    }

    pub(super) fn check(self, limits: Limits) -> Result<(), Cause> {
        let Dimensions { size, frames } = self;
        let max_pixels = limits.max_total_pixels.min(ADDRESSABLE_PIXELS);
        if frames == 0 {
            Err(Cause::damaged("it has no frames"))
        } else if size.area() == 0 {
            Err(Cause::damaged(format!("its size is {size}")))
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
                size,
                frames,
                limit: max_pixels,
            })
        } else {
            Ok(())
        }
    }
}
