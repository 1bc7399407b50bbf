//! Draws the cutouts where the layout put them.

use rayon::prelude::*;

use crate::compose;
use crate::cut::Cutout;
use crate::layout::{Layout, Placement};
use crate::pixels::Image;
use crate::runtime::Size;
use crate::settings::LayoutPlan;

/// Frees each cutout's pixels as it goes.
pub(crate) fn paint(cutouts: Vec<Cutout>, layout: &Layout, plan: &LayoutPlan) -> Vec<Image> {
    let mut by_page: Vec<Vec<_>> = layout.pages.iter().map(|_| Vec::new()).collect();
    for (cutout, placement) in cutouts.into_iter().zip(&layout.placements) {
        by_page[placement.page].push((cutout, placement));
    }
    let paint_page = |(cutouts, &size): (Vec<(Cutout, &Placement)>, &Size)| {
        let mut page = Image::blank(size);
        for (cutout, placement) in cutouts {
            let rotation = plan.rotation_of(placement);
            compose::place(
                &mut page,
                &cutout.image,
                placement.position,
                rotation,
                plan.extrude,
            );
        }
        page
    };
    by_page
        .into_par_iter()
        .zip(&layout.pages)
        .map(paint_page)
        .collect()
}
