//! What a reload brings.

use std::fmt;
use std::time::Duration;

use crate::atlas::{OwnedAtlas, Scale};
use crate::handover::{Repacked, SetPixels};
use crate::host::counted;
use crate::pixels::Image;
use crate::runtime::Atlas;

/// An atlas that has been packed again, with its pixels. It prints as one line for the game's log.
pub struct Reloaded {
    pub(super) packed: Repacked,
    pub(super) took: Duration,
}

impl Reloaded {
    /// The pages, frames and animations.
    pub fn atlas(&self) -> Atlas<'_> {
        self.packed.atlas.atlas()
    }

    /// The pixels of each page.
    pub fn pages(&self) -> &[Image] {
        self.packed.sets.first().map_or(&[], |set| &set.pages)
    }

    /// The pixels of each page at one of the atlas's scales: the colours, or the map with the
    /// suffix `map`.
    pub fn pages_of(&self, scale: f64, map: Option<&str>) -> Option<&[Image]> {
        let is_wanted =
            |set: &&SetPixels| set.map.as_deref() == map && Scale(set.scale).is_near(Scale(scale));
        Some(&self.packed.sets.iter().find(is_wanted)?.pages)
    }

    /// The warnings that the build or the reload before this one did not give, one line each.
    pub fn warnings(&self) -> &[String] {
        &self.packed.warnings
    }

    /// Separates the atlas from the pixels of its pages.
    pub fn into_parts(self) -> (OwnedAtlas, Vec<Image>) {
        let base = self.packed.sets.into_iter().next();
        (self.packed.atlas, base.map_or(Vec::new(), |set| set.pages))
    }
}

impl fmt::Display for Reloaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, seconds) = (self.packed.atlas.name(), self.took.as_secs_f32());
        let sprites = counted(self.atlas().frames().len(), "sprite");
        let pages = counted(self.pages().len(), "page");
        write!(
            f,
            "reloaded the atlas {name:?} in {seconds:.2} s: {sprites} on {pages}"
        )
    }
}

impl fmt::Debug for Reloaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reloaded")
            .field(&format_args!("{self}"))
            .finish()
    }
}
