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
    /// A pattern of a `layers` rule, and the names of the file's first few layers.
    #[cfg(feature = "aseprite")]
    NoSuchLayer {
        pattern: String,
        layers: Vec<String>,
    },
    /// What a rule asks for that the file cannot give, and the way out.
    #[cfg(feature = "aseprite")]
    UnmetRule(String),
    #[cfg(feature = "aseprite")]
    SplitIntoTooManySprites {
        sprites: usize,
        limit: usize,
    },
    #[cfg(feature = "aseprite")]
    SplitIntoTooManyPixels {
        pixels: u64,
        limit: u64,
    },
    /// The animations of all tags together would list more than `limit` frames.
    #[cfg(feature = "aseprite")]
    TagsTooLong {
        limit: usize,
    },
    /// Each slice is a box on every frame, and there would be more than `limit` boxes.
    #[cfg(feature = "aseprite")]
    TooManyBoxes {
        limit: usize,
    },
    #[cfg(feature = "svg")]
    Undrawable {
        what: Undrawable,
        line: u32,
    },
    /// The length of the text with its links, styles and entities written out.
    #[cfg(feature = "svg")]
    SvgTooLong {
        bytes: u64,
        limit: u64,
    },
    /// Drawing would touch more than `limit` pixels.
    #[cfg(feature = "svg")]
    SvgTooCostly {
        limit: u64,
    },
}

/// What an SVG file can hold that would be missing from its sprite.
#[cfg(feature = "svg")]
#[derive(Clone, Debug)]
pub(super) enum Undrawable {
    Text,
    Html,
    Image,
    StyleSheet,
    /// With the start of its address.
    Link(String),
    /// With the start of the declaration, selector or rule.
    Style(String),
}

#[cfg(feature = "svg")]
impl Undrawable {
    /// How many characters of the file a message quotes.
    pub(super) const QUOTED: usize = 80;

    pub(super) fn style(css: &str) -> Self {
        Self::Style(css.chars().take(Self::QUOTED).collect())
    }
}

impl Cause {
    pub(super) fn damaged(detail: impl Into<String>) -> Self {
        Self::Damaged(detail.into())
    }

    pub(super) fn invalid_data() -> Self {
        Self::damaged("its header or its pixel data is not valid")
    }

    pub(super) fn unusual_pixels() -> Self {
        Self::Unsupported("it has an unusual colour type or depth".into())
    }
}

impl From<ImageError> for Cause {
    /// The decoders' own words for damage are left out, since many are dumps of their internals.
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Self::Truncated
            }
            ImageError::Unsupported(error) => match error.kind() {
                UnsupportedErrorKind::GenericFeature(feature) => Self::Unsupported(feature),
                _ => Self::unusual_pixels(),
            },
            _ => Self::invalid_data(),
        }
    }
}
