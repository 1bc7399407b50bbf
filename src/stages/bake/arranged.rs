//! Where the cutouts went.

use super::baked::Original;
use crate::atlas::{CollectVec, Ratio};
use crate::layout::{LayoutError, Placement};
use crate::runtime::{Rect, Size};

pub(crate) struct Arranged {
    pub pages: Vec<Size>,
    /// One for each distinct cutout.
    pub places: Vec<Place>,
    /// The width of the extrusion round a whole cutout, and of the apron round a piece.
    pub extrude: u32,
    pub originals: Vec<Original>,
}

pub(crate) enum Place {
    Whole(Placement),
    Diced(Vec<PlacedPiece>),
}

pub(crate) struct PlacedPiece {
    /// The part of the cutout that it shows.
    pub part: Rect,
    pub placement: Placement,
}

/// Why the cutouts have no layout.
pub(super) struct Misfit {
    pub cause: LayoutError,
    /// Those at fault, in order.
    pub cutouts: Vec<usize>,
}

impl Arranged {
    /// The same layout at another scale.
    pub(super) fn scaled(&self, ratio: Ratio) -> Self {
        let moved = |placement: &Placement| Placement {
            position: ratio.of_point(placement.position),
            ..*placement
        };
        let piece = |piece: &PlacedPiece| PlacedPiece {
            part: ratio.of_rect(piece.part),
            placement: moved(&piece.placement),
        };
        let place = |place: &Place| match place {
            Place::Whole(placement) => Place::Whole(moved(placement)),
            Place::Diced(pieces) => Place::Diced(pieces.iter().map(piece).collect_vec()),
        };
        Self {
            pages: self
                .pages
                .iter()
                .map(|&size| ratio.of_size(size))
                .collect_vec(),
            places: self.places.iter().map(place).collect_vec(),
            extrude: ratio.of(self.extrude),
            originals: Vec::new(),
        }
    }

    pub(super) fn area(&self) -> u64 {
        self.pages.iter().map(|page| page.area()).sum()
    }
}
