//! The choice between time and size, which pages and bundles share.

use core::fmt;

/// How hard pixels are compressed. It never changes the layout or the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// The quickest to write, for debug builds.
    Fast,
    /// Much smaller, and about as quick to decode as a PNG.
    Small,
    /// The smallest bundle, and ten to twenty times slower to decode than a PNG.
    Smallest,
}

impl Compression {
    /// Every choice, from the quickest to the smallest.
    pub const ALL: &'static [Self] = &[Self::Fast, Self::Small, Self::Smallest];

    /// The name on the command line: `fast`, `small` or `smallest`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Small => "small",
            Self::Smallest => "smallest",
        }
    }
}

impl fmt::Display for Compression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
