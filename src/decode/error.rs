//! Why a file gave no pixels.

use std::path::Path;
use std::{fmt, io};

use image::error::{ImageError, UnsupportedErrorKind};

use super::kind::Kind;
use super::limits::Extent;
use super::nine_patch::MarkerFault;
use crate::error::{Error, ErrorKind};
use crate::runtime::Size;

/// Prints the cause, the numbers and the way out. The caller adds the file's name.
#[derive(Clone, Debug)]
pub(crate) struct DecodeError {
    kind: Option<Kind>,
    cause: Cause,
}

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
        extent: Extent,
        limit: u64,
    },
    #[cfg(feature = "aseprite")]
    TooManyLayers {
        pixels: u64,
        limit: u64,
    },
    Markers(MarkerFault),
}

impl DecodeError {
    pub(super) fn new(kind: Kind, cause: Cause) -> Self {
        Self {
            kind: Some(kind),
            cause,
        }
    }

    /// The error for the file at `path`.
    pub(crate) fn at(&self, path: &Path) -> Error {
        let kind = self
            .limit_option()
            .map_or(ErrorKind::BadInput, |_| ErrorKind::Limit);
        Error::at(kind, path, self)
    }

    /// The option that would let the file through, if it is only past a limit.
    fn limit_option(&self) -> Option<&'static str> {
        match self.cause {
            Cause::SideTooLong { .. } => Some("max_image_side"),
            Cause::TooManyFrames { .. } => Some("max_sprites"),
            Cause::TooManyPixels { .. } => Some("max_total_pixels"),
            #[cfg(feature = "aseprite")]
            Cause::TooManyLayers { .. } => Some("max_total_pixels"),
            _ => None,
        }
    }
}

impl Cause {
    pub(super) fn damaged(detail: impl Into<String>) -> Self {
        Self::Damaged(detail.into())
    }
}

impl From<Cause> for DecodeError {
    fn from(cause: Cause) -> Self {
        Self { kind: None, cause }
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

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind.map_or("image", Kind::name);
        match &self.cause {
            Cause::Empty => write!(f, "the file is empty (0 bytes); save it again or remove it"),
            Cause::LfsPointer => write!(
                f,
                "this is a Git LFS pointer, not the image itself; run `git lfs pull` to fetch it"
            ),
            Cause::Unrecognised => write!(
                f,
                "this is not a PNG, JPEG, GIF, BMP, TGA, WebP, QOI or Aseprite file; \
                 export it as PNG, or exclude it"
            ),
            Cause::Foreign(name) => write!(
                f,
                "this file's format is {name}, which spritebake does not read; \
                 export it as PNG, or exclude it"
            ),
            #[cfg(not(feature = "aseprite"))]
            Cause::NeedsAsepriteFeature => write!(
                f,
                "Aseprite files need the `aseprite` feature; \
                 add `features = [\"aseprite\"]` to spritebake's line in Cargo.toml, or exclude it"
            ),
            Cause::Truncated => write!(
                f,
                "the {kind} file is damaged (it is cut short); restore it or save it again"
            ),
            Cause::Damaged(detail) => write!(
                f,
                "the {kind} file is damaged ({detail}); restore it or save it again"
            ),
            Cause::Unsupported(detail) => write!(
                f,
                "this variety of {kind} cannot be read ({detail}); export it as PNG"
            ),
            Cause::SideTooLong { size, limit } => write!(
                f,
                "the image is {size}, and the limit is {limit} pixels a side; \
                 scale it down"
            ),
            Cause::TooManyFrames { frames, limit } => write!(
                f,
                "the file has {frames} frames, and the limit is {limit}; \
                 remove some"
            ),
            Cause::TooManyPixels { extent, limit } => {
                match extent.frames {
                    1 => write!(f, "the image is {}", extent.size)?,
                    frames => write!(f, "the file has {frames} frames of {}", extent.size)?,
                }
                write!(
                    f,
                    ", which is {} pixels, and the limit is {limit}; \
                     scale it down",
                    extent.pixels()
                )
            }
            #[cfg(feature = "aseprite")]
            Cause::TooManyLayers { pixels, limit } => write!(
                f,
                "the visible layers and slices of all its frames come to {pixels} pixels, and \
                 the limit is {limit}; merge some layers"
            ),
            Cause::Markers(fault) => fault.fmt(f),
        }?;
        match self.limit_option() {
            Some(option) => write!(f, " or raise `{option}`"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for DecodeError {}
