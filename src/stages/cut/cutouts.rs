//! What takes room on the pages.

use crate::host::cache::{Digest, stored_struct};
use crate::layout::Item;
use crate::options::settings::PerSet;
use crate::pixels::Image;
use crate::runtime::Rect;

pub(crate) struct Cutouts {
    /// In the order of the first sprite that shows each.
    pub distinct: Vec<Cutout>,
    pub of_sprite: Vec<CutoutUse>,
}

/// Pixels as they will lie on a page. One or more sprites show them.
#[derive(Clone)]
pub(crate) struct Cutout {
    pub pixels: PerSet<CutPixels>,
    /// A hash of `pixels`.
    pub digest: Digest,
    /// Whether every sprite that shows it lets it be turned.
    pub may_turn: bool,
    /// Cutouts with the same number must share a page.
    pub group: Option<u32>,
    /// Whether it is a page by itself, and so takes no part in the layout.
    pub is_standalone: bool,
}

/// A sprite's pixels in one set of pages, trimmed and then bled or premultiplied.
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct CutPixels {
    pub image: Image,
    /// Whether it is a map that is painted on opaque black.
    pub is_on_black: bool,
}

stored_struct!(CutPixels { image, is_on_black });

impl Cutouts {
    pub(crate) fn shown_by(&self, sprite: usize) -> &Cutout {
        &self.distinct[self.of_sprite[sprite].cutout]
    }
}

impl Cutout {
    /// Its colours, in the pixels that the layout is measured in.
    pub(crate) fn image(&self) -> &Image {
        &self.pixels.base().image
    }

    /// The room that it needs in one piece.
    pub(crate) fn item(&self) -> Item {
        Item {
            upright: !self.may_turn,
            group: self.group,
            ..Item::new(self.image().size())
        }
    }
}

/// Where a sprite shows a cutout.
#[derive(Clone, Copy)]
pub(crate) struct CutoutUse {
    /// An index into [`Cutouts::distinct`].
    pub cutout: usize,
    /// The part of the sprite that the cutout covers.
    pub rect: Rect,
}
