//! All that a build made of one atlas, as one value.

use super::atlas::Atlas;
use super::page_set::PageSet;

/// An atlas with its embedded pages, and with what it takes to pack it again as the game runs.
/// A generated module's `baked()` gives it, and the engine crates take it.
#[derive(Clone, Copy, Debug)]
pub struct BakedAtlas {
    name: &'static str,
    atlas: Atlas<'static>,
    page_bytes: fn(usize) -> &'static [u8],
    page_sets: &'static [PageSet],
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
            page_sets: &[],
            out_dir,
        }
    }

    /// Sets the scales that an engine may choose from. A module's `baked()` has them all.
    #[must_use]
    pub const fn with_page_sets(mut self, page_sets: &'static [PageSet]) -> Self {
        self.page_sets = page_sets;
        self
    }

    /// Its colour pages at each scale, or nothing if it was packed without scales or maps.
    #[must_use]
    pub const fn page_sets(&self) -> &'static [PageSet] {
        self.page_sets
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
    #[allow(dead_code)] // Only live reloading asks.
    pub(crate) const fn out_dir(&self) -> Option<&'static str> {
        self.out_dir
    }
}
