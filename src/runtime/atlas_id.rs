//! Which atlas a frame belongs to.

/// Tells the atlases of one game apart, so that no frame is drawn from another's pages.
///
/// It is a hash of the atlas's name, so it outlasts changes to the art, and atlases need different
/// names to have different ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AtlasId(pub(super) u32);

impl AtlasId {
    /// The id of a frame that is in no atlas, such as one from [`Frame::new`](super::frame::Frame::new).
    pub const NONE: Self = Self(0);

    /// The id of the atlas called `name`.
    #[must_use]
    pub const fn from_name(name: &str) -> Self {
        let mut rest = name.as_bytes();
        // FNV-1a.
        let mut hash = 0x811c_9dc5_u32;
        while let [byte, later @ ..] = rest {
            hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
            rest = later;
        }
        Self(hash)
    }

    /// The hash.
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }
}
