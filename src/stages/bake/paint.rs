//! Draws the cutouts where the layout put them.

use super::arranged::{Arranged, Place, PlacedPiece};
use crate::atlas::CollectVec;
use crate::host::parallel;
use crate::layout::Placement;
use crate::options::settings::{LayoutPlan, PageSetId, PerSet, Plan};
use crate::pixels::{Image, compose, normals};
use crate::runtime::{Rect, Size};
use crate::stages::cut::Cutout;

pub(crate) fn paint(cutouts: Vec<Cutout>, arranged: &Arranged, plan: &Plan) -> PerSet<Vec<Image>> {
    let mut images = (plan.page_sets).for_each_set(|_| Vec::with_capacity(cutouts.len()));
    for cutout in cutouts {
        for (set, pixels) in images.iter_mut().zip(cutout.pixels) {
            set.push(pixels.image);
        }
    }
    let paint_scaled = |(images, set): (Vec<Image>, PageSetId)| {
        let empty_page = if plan.page_sets.holds_normals(set) {
            normals::flat
        } else {
            Image::blank
        };
        match set.resolution {
            0 => paint_set(images, arranged, empty_page, &plan.layout),
            other => {
                let arranged = arranged.scaled(plan.page_sets.resolutions[other].ratio);
                paint_set(images, &arranged, empty_page, &plan.layout)
            }
        }
    };
    images.zip(plan.page_sets.all()).par_map(paint_scaled)
}

/// `images` has one for each cutout. It frees each whole one as it goes.
fn paint_set(
    images: Vec<Image>,
    arranged: &Arranged,
    empty_page: fn(Size) -> Image,
    plan: &LayoutPlan,
) -> Vec<Image> {
    let mut by_page: Vec<Vec<_>> = arranged.pages.iter().map(|_| Vec::new()).collect_vec();
    let mut diced = Vec::new();
    for (image, place) in images.into_iter().zip(&arranged.places) {
        match place {
            Place::Whole(placement) => by_page[placement.page].push((image, placement)),
            Place::Diced(pieces) => diced.push((image, pieces)),
        }
    }
    let paint_page = |(images, &size): (Vec<(Image, &Placement)>, &Size)| {
        let mut page = empty_page(size);
        for (image, placement) in images {
            let rotation = plan.rotation_of(placement);
            compose::place(
                &mut page,
                &image,
                placement.position,
                rotation,
                arranged.extrude,
            );
        }
        page
    };
    let mut pages = parallel::map(by_page.into_iter().zip(&arranged.pages), paint_page);
    for (image, pieces) in diced {
        paint_pieces(&mut pages, &image, pieces, arranged.extrude, plan);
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
