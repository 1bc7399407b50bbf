//! Where the cutouts went.

use crate::layout::{LayoutError, Placement};
use crate::runtime::{Rect, Size};

pub(crate) struct Arranged {
    pub pages: Vec<Size>,
    /// One for each distinct cutout.
    pub places: Vec<Place>,
    /// The width of the extrusion round a whole cutout, and of the apron round a piece.
    pub extrude: u32,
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
    pub(super) fn area(&self) -> u64 {
        self.pages.iter().map(|page| page.area()).sum()
    }
}
