//! What can be wrong with an image file.

use std::io;

use image::error::{ImageError, UnsupportedErrorKind};

use crate::runtime::Size;

#[derive(Clone, Debug)]
pub(super) enum Cause {
    Empty,
    LfsPointer,
    Unrecognised,
    /// A format that is known but not read, by its name.
    Foreign(&'static str),
    #[cfg(not(feature = "aseprite"))]
    NeedsAsepriteFeature,
    Truncated,
    Damaged(String),
    Unsupported(String),
    SideTooLong {
        size: Size,
        limit: u32,
    },
    TooManyFrames {
        frames: usize,
        limit: usize,
    },
    TooManyPixels {
        size: Size,
        frames: usize,
        limit: u64,
    },
    #[cfg(feature = "aseprite")]
    TooManyLayers {
        pixels: u64,
        limit: u64,
    },
    /// What is wrong with the border of a nine-patch, and the way out.
    NinePatch(String),
}

impl Cause {
    pub(super) fn damaged(detail: impl Into<String>) -> Self {
        Self::Damaged(detail.into())
    }
}

impl From<ImageError> for Cause {
    fn from(error: ImageError) -> Self {
        // `image` wraps the decoder's words in the format's name, which our message has already.
        let detail = std::error::Error::source(&error)
            .map_or_else(|| error.to_string(), ToString::to_string);
        let detail = detail.trim_end().trim_end_matches('.').replace('\n', " ");
        match error {
            ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Self::Truncated
            }
            ImageError::Unsupported(error) => Self::Unsupported(match error.kind() {
                UnsupportedErrorKind::GenericFeature(feature) => feature,
                UnsupportedErrorKind::Color(colour) => format!("its colour type is {colour:?}"),
                _ => detail,
            }),
            _ => Self::Damaged(detail),
        }
    }
}
