//! What takes room on the pages.

use crate::cache::Digest;
use crate::layout::Item;
use crate::pixels::Image;
use crate::runtime::Rect;

pub(crate) struct Cutouts {
    /// In the order of the first sprite that shows each.
    pub distinct: Vec<Cutout>,
    pub of_sprite: Vec<CutoutUse>,
}

/// Pixels as they will lie on a page. One or more sprites show them.
pub(crate) struct Cutout {
    pub image: Image,
    /// Its pixels in each further set of pages, in the plan's order.
    pub others: Vec<Image>,
    /// The places of the sets in which it is a map painted on opaque black.
    pub sets_on_black: Vec<usize>,
    /// A hash of all those images.
    pub digest: Digest,
    /// Whether every sprite that shows it lets it be turned.
    pub may_turn: bool,
    /// Cutouts with the same number must share a page.
    pub group: Option<u32>,
}

impl Cutout {
    /// The room that it needs in one piece.
    pub(crate) fn item(&self) -> Item {
        Item {
            upright: !self.may_turn,
            group: self.group,
            ..Item::new(self.image.size())
        }
    }
}

/// Where a sprite shows a cutout.
#[derive(Clone, Copy)]
pub(crate) struct CutoutUse {
    /// A place in [`Cutouts::distinct`].
    pub cutout: usize,
    /// The part of the sprite that the cutout covers.
    pub rect: Rect,
}
