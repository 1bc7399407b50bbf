//! Finds the pages that the decoder can rebuild from their sprites alone.

use rayon::prelude::*;

use crate::atlas::AtlasData;
use crate::bundle::pieces::{self, Cut, MOST_CHUNK_PIXELS, Piece};
use crate::compose;
use crate::pixels::Image;
use crate::runtime::{Point, Rotation};

/// A page with a larger sprite is cut into tiles, which need less memory and spread over threads.
const MOST_SPRITE_PIXELS: u64 = MOST_CHUNK_PIXELS / 2;

/// Sprites with rings of `extrude` pixels wherever that gives the page back exactly.
pub(super) fn choose_cuts(parts: &AtlasData, pages: &[Image], extrude: u32) -> Vec<Cut> {
    let sprites = Cut::Sprites { extrude };
    let mut by_page = vec![Vec::new(); pages.len()];
    for piece in pieces::list(parts, &vec![sprites; pages.len()]) {
        by_page[piece.page].push(piece);
    }
    let choose = |(page, mut pieces): (&Image, Vec<Piece<'_>>)| {
        let small_enough = |piece: &Piece<'_>| piece.rect.size().area() <= MOST_SPRITE_PIXELS;
        let fits = pieces.iter().all(small_enough)
            && lie_apart_on_blank(page, &mut pieces)
            && pieces.par_iter().all(|piece| has_its_ring(page, piece));
        if fits { sprites } else { Cut::Tiles }
    };
    pages.par_iter().zip(by_page).map(choose).collect()
}

/// Whether no two footprints overlap and every pixel outside them is zero.
fn lie_apart_on_blank(page: &Image, pieces: &mut [Piece<'_>]) -> bool {
    let (rgba, stride) = (page.rgba(), page.stride());
    let zeros = vec![0; stride];
    let is_blank = |y: usize, from: usize, to: usize| {
        from <= to && rgba[y * stride + from..y * stride + to] == zeros[from..to]
    };
    // For each row, the bytes that are accounted for, going from left to right.
    let mut done = vec![0; page.size().height as usize];
    pieces.sort_by_key(|piece| piece.rect.x);
    for piece in pieces {
        let footprint = piece.footprint(page.size());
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

fn has_its_ring(page: &Image, piece: &Piece<'_>) -> bool {
    if piece.extrude == 0 {
        return true;
    }
    let footprint = piece.footprint(page.size());
    let inside = Point::new(piece.rect.x - footprint.x, piece.rect.y - footprint.y);
    let mut redrawn = Image::blank(footprint.size());
    compose::place(
        &mut redrawn,
        &page.crop(piece.rect),
        inside,
        Rotation::None,
        piece.extrude,
    );
    redrawn == page.crop(footprint)
}
