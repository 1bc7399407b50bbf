//! What takes room on the pages.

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
    /// Whether every sprite that shows it lets it be turned.
    pub may_turn: bool,
    /// Cutouts with the same number must share a page.
    pub group: Option<u32>,
}

/// Where a sprite shows a cutout.
#[derive(Clone, Copy)]
pub(crate) struct CutoutUse {
    /// A place in [`Cutouts::distinct`].
    pub cutout: usize,
    /// The part of the sprite that the cutout covers.
    pub rect: Rect,
}
