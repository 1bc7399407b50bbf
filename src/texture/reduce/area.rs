//! The parts of a page that frames show.

use std::collections::HashSet;

use crate::pixels::Image;
use crate::runtime::{Page, Rect, Rotation};

/// A rectangle of a page that holds one image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::texture) struct Area {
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

/// The distinct areas that the frames of `page` show.
pub(in crate::texture) fn areas(page: &Page<'_>) -> Vec<Area> {
    let mut seen = HashSet::new();
    let areas = page.frames().iter().map(|frame| Area {
        rect: frame.rect(),
        rotation: frame.rotation(),
    });
    areas
        .filter(|&area| area.rect.size().area() > 0 && seen.insert(area))
        .collect()
}
