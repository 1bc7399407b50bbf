//! A finished atlas, which every output is written from.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use crate::atlas::OwnedAtlas;
use crate::format::Descriptor;
use crate::options::settings::{PageSetId, PerSet};
use crate::output::codegen::SourceFile;
use crate::output::texture::IndexedPages;
use crate::pixels::Image;

/// An atlas and its pixels.
pub(crate) struct Baked<'a> {
    pub origin: Origin<'a>,
    /// The file of each frame.
    pub sources: Vec<SourceFile<'a>>,
    pub sets: PerSet<BakedSet<'a>>,
}

pub(crate) enum Origin<'a> {
    Packed,
    /// It is an existing sheet, with the layout that it had.
    Kept(Box<KeptSheet<'a>>),
}

pub(crate) struct KeptSheet<'a> {
    pub path: &'a Path,
    /// It can say more than the atlas does.
    pub descriptor: Descriptor,
    /// The atlas as the module would name it, if only the preview needs that.
    pub renamed: Option<OwnedAtlas>,
    /// The pages' PNG files, if they are to be passed on unchanged.
    pub pngs: &'a [Option<Vec<u8>>],
}

/// One set of pages, with an atlas in its own pixels.
pub(crate) struct BakedSet<'a> {
    pub id: PageSetId,
    pub atlas: OwnedAtlas,
    pub pages: Cow<'a, [Image]>,
    /// The same pages, if they keep the palette of indexed art.
    pub indexed: Option<IndexedPages>,
    /// The width of the ring round each frame, as far as is known.
    pub extrude: u32,
    /// The art files that are some of its pages, in the order of those.
    pub originals: Vec<Original>,
}

/// An art file that is a page as it is.
#[derive(Clone)]
pub(crate) struct Original {
    pub set: PageSetId,
    pub page: usize,
    pub bytes: Arc<[u8]>,
    /// Otherwise it is a PNG.
    pub is_jpeg: bool,
}

/// A packed atlas that waits for its pages, which are painted at the same time.
pub(crate) struct Described<'a> {
    pub atlas: OwnedAtlas,
    pub extrude: u32,
    pub sources: Vec<SourceFile<'a>>,
    pub originals: Vec<Original>,
}

impl BakedSet<'_> {
    pub(crate) fn original(&self, page: usize) -> Option<&Original> {
        let found = self.originals.binary_search_by_key(&page, |it| it.page);
        found.ok().map(|index| &self.originals[index])
    }

    pub(crate) fn jpeg(&self, page: usize) -> Option<&[u8]> {
        let original = self.original(page)?;
        original.is_jpeg.then_some(&original.bytes)
    }
}

impl<'a> Baked<'a> {
    /// The atlas that the constants describe.
    pub(crate) fn atlas(&self) -> &OwnedAtlas {
        &self.sets.base().atlas
    }

    /// The colours at each resolution.
    pub(crate) fn colour_sets(&self) -> impl Iterator<Item = &BakedSet<'a>> {
        self.sets.iter().filter(|set| set.id.map.is_none())
    }
}
