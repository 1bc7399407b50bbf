//! A finished atlas, which every output is written from.

use std::borrow::Cow;

use crate::atlas::OwnedAtlas;
use crate::codegen::SourceFile;
use crate::format::Descriptor;
use crate::pixels::Image;
use crate::settings::PageSetId;
use crate::texture::IndexedPages;

/// An atlas and its pixels, whether packed or kept.
pub(crate) struct Baked<'a> {
    /// The scale, and any map, that its pages hold.
    pub set: PageSetId,
    pub atlas: OwnedAtlas,
    pub pages: Cow<'a, [Image]>,
    /// The same pages, if they keep the palette of indexed art.
    pub indexed: Option<IndexedPages>,
    /// The width of the ring round each frame, as far as is known.
    pub extrude: u32,
    /// The file of each frame.
    pub sources: Vec<SourceFile<'a>>,
    /// A kept sheet's own descriptor, which can say more than `atlas`.
    pub descriptor: Option<Descriptor>,
    /// A kept sheet's atlas as the module would name it, if only the preview needs that.
    pub renamed: Option<OwnedAtlas>,
    /// A kept sheet's PNG files, to pass on unchanged.
    pub pngs: &'a [Option<Vec<u8>>],
    /// The first set has all the others here, each with an atlas in its own pixels.
    pub others: Vec<Self>,
}

/// A packed atlas that waits for its pages, which are painted at the same time.
pub(crate) struct Described<'a> {
    pub atlas: OwnedAtlas,
    pub extrude: u32,
    pub sources: Vec<SourceFile<'a>>,
}

impl Baked<'_> {
    /// Every set of pages, in the plan's order: each scale's colours, and then its maps.
    pub(crate) fn sets(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.others)
    }
}
