//! What the generated `Id` enums share.

use ::core::fmt;

/// The error of parsing a folder's `Id` from a name that none of its sprites has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownSpriteName {
    folder: &'static str,
}

impl UnknownSpriteName {
    /// The error for the `Id` of `folder`.
    #[doc(hidden)]
    #[must_use]
    pub const fn new(folder: &'static str) -> Self {
        Self { folder }
    }
}

impl fmt::Display for UnknownSpriteName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.folder {
            "" => f.write_str("no sprite has this name"),
            folder => write!(f, "no sprite in the folder {folder:?} has this name"),
        }
    }
}

impl ::core::error::Error for UnknownSpriteName {}
