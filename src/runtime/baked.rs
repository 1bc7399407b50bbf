//! All that a build made of one atlas, as one value.

use super::atlas::Atlas;
use super::page_set::PageSet;

/// An atlas with its embedded pages, and with what it takes to pack it again as the game runs.
/// A generated module's `baked()` gives it, and the engine crates take it.
///
/// The pages are embedded as the bundle, which is smaller than their image files, unless the build
/// script chose a `texture` or wrote no bundle.
#[derive(Clone, Copy, Debug)]
pub struct BakedAtlas {
    name: &'static str,
    tables: Tables,
    /// The pages, if there are no `page_sets`.
    only_set: PageSet,
    page_sets: &'static [PageSet],
    out_dir: Option<&'static str>,
}

/// Gives the atlas in an embedded bundle.
type ReadTables = fn(&'static [u8]) -> Atlas<'static>;

/// Where the frames, animations, fonts and maps are.
#[derive(Clone, Copy, Debug)]
enum Tables {
    Constants(Atlas<'static>),
    /// A frame takes a few bytes there, against some 200 as a constant. The linker can then drop
    /// the constants that the game does not use.
    Bundled {
        bundle: fn() -> &'static [u8],
        read: ReadTables,
    },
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
            tables: Tables::Constants(atlas),
            only_set: PageSet::new(1.0, None, &[], page_bytes),
            page_sets: &[],
            out_dir,
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn with_bundle(mut self, bundle: fn() -> &'static [u8]) -> Self {
        self.only_set = self.only_set.with_bundle(bundle);
        self
    }

    /// Takes the tables from the bundle too, if there is a way to `read` them. A game that reloads
    /// its art keeps the constants, which start more quickly.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_bundled_tables(
        mut self,
        bundle: fn() -> &'static [u8],
        read: Option<ReadTables>,
    ) -> Self {
        if let (Some(read), None) = (read, self.out_dir) {
            self.tables = Tables::Bundled { bundle, read };
        }
        self.with_bundle(bundle)
    }

    /// Sets the scales and maps that an engine may choose from. A module's `baked()` has them all.
    #[must_use]
    pub const fn with_page_sets(mut self, page_sets: &'static [PageSet]) -> Self {
        self.page_sets = page_sets;
        self
    }

    /// Its pages at each scale, or nothing if it was packed without scales or maps. Maps have sets
    /// of their own only if they are not inside a bundle.
    #[must_use]
    pub const fn page_sets(&self) -> &'static [PageSet] {
        self.page_sets
    }

    /// The stem of its files.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Its pages, frames and animations. With the feature `engine`, a release reads them from the
    /// embedded bundle, once.
    #[must_use]
    pub fn atlas(&self) -> Atlas<'static> {
        match self.tables {
            Tables::Constants(atlas) => atlas,
            Tables::Bundled { bundle, read } => read(bundle()),
        }
    }

    /// The bundle of the constants' scale, if that is how the pages are embedded.
    #[must_use]
    pub fn bundle_bytes(&self) -> Option<&'static [u8]> {
        self.only_set.bundle_bytes()
    }

    /// The sets to choose from. There is at least one.
    #[allow(dead_code)] // Only the engine crates ask.
    pub(crate) fn choices(&self) -> &[PageSet] {
        match self.page_sets {
            [] => core::slice::from_ref(&self.only_set),
            sets => sets,
        }
    }

    /// Where the build script wrote it. Only a debug build that is not wasm knows.
    #[allow(dead_code)] // Only live reloading asks.
    pub(crate) const fn out_dir(&self) -> Option<&'static str> {
        self.out_dir
    }
}
