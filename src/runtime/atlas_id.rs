//! Which atlas a frame belongs to.

/// Tells the atlases of one game apart, so that no frame is drawn from another's pages.
///
/// It is a hash of the atlas's name, so it outlasts changes to the art, and atlases need different
/// names to have different ids. Frames get it from `include_atlas!`. Others have [`NONE`](Self::NONE),
/// and so are equal whenever their names and geometry are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AtlasId(u32);

impl AtlasId {
    /// The id of a frame that does not know its atlas.
    pub const NONE: Self = Self(0);

    /// The id of the atlas called `name`.
    ///
    /// A `-0` at the end does not count. A bundle holds no name but its pages', and the first of
    /// those is `NAME.png` or `NAME-0.png` as the number of pages changes.
    #[doc(hidden)]
    #[must_use]
    pub const fn from_name(name: &str) -> Self {
        let mut rest = name.as_bytes();
        while let [earlier @ .., b'-', b'0'] = rest {
            rest = earlier;
        }
        // FNV-1a.
        let mut hash = 0x811c_9dc5_u32;
        while let [byte, later @ ..] = rest {
            hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
            rest = later;
        }
        Self(hash)
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    #[doc(hidden)]
    #[must_use]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The hash.
    #[doc(hidden)]
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }
}
