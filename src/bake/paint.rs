//! Draws the cutouts where the layout put them.

use rayon::prelude::*;

use super::arranged::{Arranged, Place, PlacedPiece};
use crate::compose;
use crate::cut::Cutout;
use crate::layout::Placement;
use crate::pixels::Image;
use crate::runtime::{Rect, Size};
use crate::settings::LayoutPlan;

/// Frees each whole cutout's pixels as it goes.
pub(crate) fn paint(cutouts: Vec<Cutout>, arranged: &Arranged, plan: &LayoutPlan) -> Vec<Image> {
    let mut by_page: Vec<Vec<_>> = arranged.pages.iter().map(|_| Vec::new()).collect();
    let mut diced = Vec::new();
    for (cutout, place) in cutouts.into_iter().zip(&arranged.places) {
        match place {
            Place::Whole(placement) => by_page[placement.page].push((cutout, placement)),
            Place::Diced(pieces) => diced.push((cutout, pieces)),
        }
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
                arranged.extrude,
            );
        }
        page
    };
    let mut pages: Vec<_> = by_page
        .into_par_iter()
        .zip(&arranged.pages)
        .map(paint_page)
        .collect();
    for (cutout, pieces) in diced {
        paint_pieces(&mut pages, &cutout.image, pieces, arranged.extrude, plan);
    }
    pages
}

/// A borrowed piece is painted over equal pixels, which is simpler than knowing whose they are.
fn paint_pieces(
    pages: &mut [Image],
    image: &Image,
    pieces: &[PlacedPiece],
    apron: u32,
    plan: &LayoutPlan,
) {
    let Some(extent) = compose::extent(pieces.iter().map(|piece| piece.part)) else {
        return;
    };
    let image = image.crop(extent);
    for PlacedPiece { part, placement } in pieces {
        let part = Rect {
            x: part.x - extent.x,
            y: part.y - extent.y,
            ..*part
        };
        let (page, rotation) = (&mut pages[placement.page], plan.rotation_of(placement));
        compose::place_piece(page, &image, part, placement.position, rotation, apron);
    }
}
