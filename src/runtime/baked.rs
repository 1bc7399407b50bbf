//! All that a build made of one atlas, as one value.

use super::atlas::Atlas;

/// An atlas with its embedded pages, and with what it takes to pack it again as the game runs.
/// A generated module's `baked()` gives it, and the engine crates take it.
#[derive(Clone, Copy, Debug)]
pub struct BakedAtlas {
    name: &'static str,
    atlas: Atlas<'static>,
    page_bytes: fn(usize) -> &'static [u8],
    out_dir: Option<&'static str>,
}

impl BakedAtlas {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        name: &'static str,
        atlas: Atlas<'static>,
        page_bytes: fn(usize) -> &'static [u8],
        out_dir: Option<&'static str>,
    ) -> Self {
        Self {
            name,
            atlas,
            page_bytes,
            out_dir,
        }
    }

    /// The stem of its files.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Its pages, frames and animations.
    #[must_use]
    pub const fn atlas(&self) -> Atlas<'static> {
        self.atlas
    }

    /// The image file of a page, or nothing if there is no such page or it is not embedded.
    #[must_use]
    pub fn page_bytes(&self, page: usize) -> &'static [u8] {
        (self.page_bytes)(page)
    }

    /// Where the build script wrote it. Only a debug build that is not wasm knows.
    #[doc(hidden)]
    #[must_use]
    pub const fn out_dir(&self) -> Option<&'static str> {
        self.out_dir
    }
}
