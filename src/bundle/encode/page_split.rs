//! Finds the pages that the decoder can rebuild from their cutouts alone.

use crate::atlas::{AtlasData, CollectVec, sort};
use crate::bundle::chunks::{MOST_CHUNK_PIXELS, check_work};
use crate::bundle::subimages::{self, PageSplit, Subimage};
use crate::host::parallel;
use crate::pixels::{Image, compose};
use crate::runtime::{Point, Rotation};

/// A page with a larger cutout is split into tiles, which need less memory and spread over threads.
const MOST_CUTOUT_PIXELS: u64 = MOST_CHUNK_PIXELS / 2;

/// Splits each page into cutouts with rings of `extrude` pixels if that gives the page back
/// exactly, and otherwise into tiles.
pub(super) fn choose_splits(parts: &AtlasData, pages: &[Image], extrude: u32) -> Vec<PageSplit> {
    let cutouts = PageSplit::Cutouts { extrude };
    if parts.frames.iter().any(|frame| !frame.pieces.is_empty()) {
        return choose_by_redrawing(parts, pages, cutouts);
    }
    let mut by_page = vec![Vec::new(); pages.len()];
    for subimage in subimages::list(parts, &vec![cutouts; pages.len()]) {
        by_page[subimage.page].push(subimage);
    }
    let choose = |(page, mut subimages): (&Image, Vec<Subimage<'_>>)| {
        let small_enough =
            |subimage: &Subimage<'_>| subimage.rect.size().area() <= MOST_CUTOUT_PIXELS;
        let fits = subimages.iter().all(small_enough)
            && are_disjoint_on_blank_page(page, &mut subimages)
            && !parallel::map(&subimages, |subimage| has_extruded_ring(page, subimage))
                .contains(&false);
        if fits { cutouts } else { PageSplit::Tiles }
    };
    parallel::map(pages.iter().zip(by_page), choose)
}

/// Pieces overlap, so the only test is to draw the pages as the decoder would.
fn choose_by_redrawing(parts: &AtlasData, pages: &[Image], cutouts: PageSplit) -> Vec<PageSplit> {
    let mut splits = vec![cutouts; pages.len()];
    for subimage in subimages::list(parts, &splits.clone()) {
        if subimage.rect.size().area() > MOST_CUTOUT_PIXELS {
            splits[subimage.page] = PageSplit::Tiles;
            for piece in subimage.pieces {
                splits[piece.page] = PageSplit::Tiles;
            }
        }
    }
    let subimages = subimages::list(parts, &splits);
    if check_work(&subimages, parts, &splits).is_err() {
        return vec![PageSplit::Tiles; pages.len()];
    }
    let mut redrawn = pages
        .iter()
        .map(|page| Image::blank(page.size()))
        .collect_vec();
    for subimage in subimages {
        subimage.draw(&subimage.cut(pages), &mut redrawn, 0, &splits);
    }
    for page in (0..pages.len()).filter(|&page| redrawn[page] != pages[page]) {
        splits[page] = PageSplit::Tiles;
    }
    splits
}

/// Whether no two footprints overlap and every pixel outside them is zero.
fn are_disjoint_on_blank_page(page: &Image, subimages: &mut [Subimage<'_>]) -> bool {
    let (rgba, stride) = (page.rgba(), page.stride());
    let zeros = vec![0; stride];
    let is_blank = |y: usize, from: usize, to: usize| {
        from <= to && rgba[y * stride + from..y * stride + to] == zeros[from..to]
    };
    // For each row, how many bytes from the left have been checked.
    let mut done = vec![0; page.size().height as usize];
    sort::by_key(subimages, |subimage| subimage.rect.x);
    for subimage in subimages {
        let footprint = subimage.footprint(page.size());
        let rows = footprint.y as usize..footprint.bottom() as usize;
        for (y, done) in rows.clone().zip(&mut done[rows]) {
            if !is_blank(y, *done, footprint.x as usize * 4) {
                return false;
            }
            *done = footprint.right() as usize * 4;
        }
    }
    (0..done.len()).all(|y| is_blank(y, done[y], stride))
}

/// Whether the pixels around a subimage are those that extruding it would draw.
fn has_extruded_ring(page: &Image, subimage: &Subimage<'_>) -> bool {
    if subimage.extrude == 0 {
        return true;
    }
    let footprint = subimage.footprint(page.size());
    let inside = Point::new(subimage.rect.x - footprint.x, subimage.rect.y - footprint.y);
    let mut redrawn = Image::blank(footprint.size());
    compose::place(
        &mut redrawn,
        &page.crop(subimage.rect),
        inside,
        Rotation::None,
        subimage.extrude,
    );
    redrawn == page.crop(footprint)
}
