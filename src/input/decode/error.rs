//! The message for a file that gave no pixels.

use std::fmt;
use std::path::Path;

use super::cause::Cause;
#[cfg(feature = "svg")]
use super::cause::Undrawable;
use super::file_type::FileType;
use crate::host::{Error, ErrorKind};

/// Prints the cause, the numbers and the way out. The caller adds the file's name.
#[derive(Clone, Debug)]
pub(crate) struct DecodeError {
    file_type: Option<FileType>,
    cause: Cause,
}

impl DecodeError {
    pub(super) fn new(file_type: FileType, cause: Cause) -> Self {
        Self {
            file_type: Some(file_type),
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
            Cause::TooManyLayers { .. } | Cause::SplitIntoTooManyPixels { .. } => {
                Some("max_total_pixels")
            }
            #[cfg(feature = "aseprite")]
            Cause::SplitIntoTooManySprites { .. }
            | Cause::TagsTooLong { .. }
            | Cause::TooManyBoxes { .. } => Some("max_sprites"),
            #[cfg(feature = "svg")]
            Cause::SvgTooLong { .. } => Some("max_file_size"),
            #[cfg(feature = "svg")]
            Cause::SvgTooCostly { .. } => Some("max_total_pixels"),
            _ => None,
        }
    }
}

impl From<Cause> for DecodeError {
    fn from(cause: Cause) -> Self {
        Self {
            file_type: None,
            cause,
        }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file_type = self.file_type.map_or("image", FileType::name);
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
            Cause::Foreign("SVG") => write!(
                f,
                "this file's format is SVG, which is read only as a sprite and with the `svg` \
                 option; turn that on, export it as PNG, or exclude it"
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
                 add it to the `features` on spritebake's line in Cargo.toml, or exclude the file"
            ),
            Cause::Truncated => write!(
                f,
                "the {file_type} file is damaged (it is cut short); restore it or save it again"
            ),
            Cause::Damaged(detail) => write!(
                f,
                "the {file_type} file is damaged ({detail}); restore it or save it again"
            ),
            Cause::Unsupported(detail) => write!(
                f,
                "this variety of {file_type} cannot be read ({detail}); export it as PNG"
            ),
            Cause::SideTooLong { size, limit } => write!(
                f,
                "the image is {size}, and the limit is {limit} pixels a side; \
                 scale it down"
            ),
            Cause::TooManyFrames { frames: 1, limit } => {
                write!(
                    f,
                    "the file has 1 frame, and the limit is {limit}; remove it"
                )
            }
            Cause::TooManyFrames { frames, limit } => write!(
                f,
                "the file has {frames} frames, and the limit is {limit}; \
                 remove some"
            ),
            Cause::TooManyPixels {
                size,
                frames,
                limit,
            } => {
                match frames {
                    1 => write!(f, "the image is {size}")?,
                    frames => write!(f, "the file has {frames} frames of {size}")?,
                }
                write!(
                    f,
                    ", which is {} pixels, and the limit is {limit}; \
                     scale it down",
                    size.area().saturating_mul(*frames as u64)
                )
            }
            #[cfg(feature = "aseprite")]
            Cause::TooManyLayers { pixels, limit } => write!(
                f,
                "the visible layers of all its frames come to {pixels} pixels, and \
                 the limit is {limit}; merge some layers"
            ),
            #[cfg(feature = "aseprite")]
            Cause::NoSuchLayer { pattern, layers } => write!(
                f,
                "no layer matches {pattern:?} in the `layers` rule; its layers include {}",
                layers.join(", ")
            ),
            #[cfg(feature = "aseprite")]
            Cause::UnmetRule(message) => f.write_str(message),
            #[cfg(feature = "aseprite")]
            Cause::SplitIntoTooManySprites { sprites, limit } => write!(
                f,
                "its layers and slices make {sprites} sprites, and the limit is {limit}; \
                 split it less"
            ),
            #[cfg(feature = "aseprite")]
            Cause::SplitIntoTooManyPixels { pixels, limit } => write!(
                f,
                "its layers and slices make sprites of {pixels} pixels in all, and the limit is \
                 {limit}; split it less"
            ),
            #[cfg(feature = "aseprite")]
            Cause::TagsTooLong { limit } => write!(
                f,
                "the frames and cues of all its tags, with their repeats, pass the limit of {limit}; \
                 remove some tags, lower their repeat counts"
            ),
            #[cfg(feature = "aseprite")]
            Cause::TooManyBoxes { limit } => write!(
                f,
                "each slice is a box on every frame, and the boxes pass the limit of {limit}; \
                 remove some slices"
            ),
            #[cfg(feature = "svg")]
            Cause::Undrawable { what, line } => write!(f, "line {line} {what}"),
            #[cfg(feature = "svg")]
            Cause::SvgTooLong { bytes, limit } => write!(
                f,
                "with its links, styles and entities written out it may have {bytes} bytes, and \
                 the limit for SVG is {limit}; simplify it"
            ),
            #[cfg(feature = "svg")]
            Cause::SvgTooCostly { limit } => write!(
                f,
                "drawing its shapes, dashes, patterns and filters would pass the limit of {limit} \
                 pixels; simplify it, scale it down"
            ),
        }?;
        match self.limit_option() {
            Some(option) => write!(f, " or raise `{option}`"),
            None => Ok(()),
        }
    }
}

#[cfg(feature = "svg")]
impl fmt::Display for Undrawable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text => write!(
                f,
                "holds text, whose look depends on the fonts of each machine; convert it to paths"
            ),
            Self::Html => write!(
                f,
                "holds a `foreignObject`, which only a browser can draw; remove any \
                 background blur, and convert the rest to paths"
            ),
            Self::Image => write!(
                f,
                "holds an embedded or linked image, which is not drawn; remove it, or export the \
                 whole as PNG"
            ),
            Self::StyleSheet => write!(
                f,
                "links to a style sheet, and no other file is read; copy the styles into this one"
            ),
            Self::Style(css) => write!(
                f,
                "uses {css:?}, which cannot be drawn as a browser draws it; write plain values in \
                 its place, or export the whole as PNG"
            ),
            Self::Link(address) => write!(
                f,
                "links to {address:?}, and no other file is read; copy what it needs into this one"
            ),
        }
    }
}

impl std::error::Error for DecodeError {}
