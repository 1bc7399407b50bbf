//! A baked level. Its methods are in the files `map_*`, which a module has only if it needs them.

use ::core::fmt;

use super::animation::Animation;
use super::atlas_id::AtlasId;
use super::frame::Frame;

/// A map from Tiled, or a level from `LDtk`.
///
/// Its distances are in the editor's pixels, with y down, from the top-left of the picture that the
/// editor would export.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileMap<'a> {
    name: &'a str,
    /// Laid out as `map_records` says.
    pub(super) bytes: &'a [u8],
    pub(super) frames: &'a [Frame<'a>],
    pub(super) animations: &'a [Animation<'a>],
}

impl<'a> TileMap<'a> {
    /// A map whose `bytes` refer to all the `frames` and `animations` of its atlas.
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        name: &'a str,
        bytes: &'a [u8],
        frames: &'a [Frame<'a>],
        animations: &'a [Animation<'a>],
    ) -> Self {
        Self {
            name,
            bytes,
            frames,
            animations,
        }
    }

    /// The path of its file without the extension. For `LDtk`, the level's name follows.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The atlas of its tiles.
    #[must_use]
    pub const fn atlas_id(&self) -> AtlasId {
        match self.frames {
            [first, ..] => first.atlas_id(),
            [] => AtlasId::NONE,
        }
    }
}

impl fmt::Debug for TileMap<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileMap")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
