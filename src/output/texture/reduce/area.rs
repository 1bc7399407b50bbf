//! The parts of a page that frames show.

use std::collections::HashSet;

use crate::pixels::Image;
use crate::runtime::{Atlas, Rect, Rotation};

/// A rectangle of a page that holds one image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::output::texture) struct Area {
    pub rect: Rect,
    pub rotation: Rotation,
}

impl Area {
    /// Whether every pixel of this area of `page` has an alpha of at least `least`.
    pub fn has_alpha_from(&self, least: u8, page: &Image) -> bool {
        let image = page.crop(self.rect);
        (image.rgba().as_chunks::<4>().0.iter()).all(|pixel| pixel[3] >= least)
    }
}

/// For each page, the distinct areas that frames and the pieces of diced frames show.
pub(in crate::output::texture) fn areas(atlas: Atlas<'_>) -> Vec<Vec<Area>> {
    let mut areas = vec![Vec::new(); atlas.pages().len()];
    let mut seen = HashSet::new();
    for piece in atlas
        .frames()
        .iter()
        .flat_map(|frame| frame.stored_pieces())
    {
        let area = Area {
            rect: piece.rect(),
            rotation: piece.rotation(),
        };
        if area.rect.size().area() > 0 && seen.insert((piece.page(), area)) {
            areas[piece.page()].push(area);
        }
    }
    areas
}
