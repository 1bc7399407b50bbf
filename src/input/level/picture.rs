//! What an editor's file asks of an image, and why it may not get that.

use std::fmt;

use crate::runtime::Rect;

/// A part of an image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    /// An index into the catalogue's images.
    pub image: usize,
    pub rect: Rect,
}

/// Why an image is not among the sprites. Each has the path as the editor wrote it.
pub(super) enum ImageFault {
    /// With a sprite of the same file name, if there is one.
    Missing(String, Option<String>),
    Elsewhere(String),
    Unreadable(String),
    Embedded,
}

impl fmt::Display for ImageFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(path, None) => write!(f, "the image {path:?} is missing"),
            Self::Missing(path, Some(sprite)) => write!(
                f,
                "the image {path:?} is missing; if it is now {sprite:?}, choose that in the editor"
            ),
            Self::Elsewhere(path) => write!(
                f,
                "the image {path:?} is not among the sprites; it must lie in a sprite folder, and not be left out"
            ),
            Self::Unreadable(path) => write!(f, "the image {path:?} cannot be read"),
            Self::Embedded => f.write_str("its image is embedded; save that as a file"),
        }
    }
}
