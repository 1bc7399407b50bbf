//! How the `small` and `smallest` codecs divide pages into subimages, which are the rectangles that
//! they code.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::Range;

use crate::atlas::{AtlasData, CollectVec, PieceData};
use crate::pixels::{Image, compose};
use crate::runtime::{Rect, Rotation, Size};

/// Diced frames are coded and drawn whole, though they share pixels. That work may be this many times
/// the pages' pixels.
const DICED_WORK: u64 = 16;

const TILE: Size = Size::new(2048, 256);

/// A pixel as one word, which is quick to compare and hash. Red is the lowest byte, followed by
/// green, blue and alpha.
pub(super) type Pixel = u32;

/// How a page is divided into subimages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PageSplit {
    /// Into a grid of tiles, which works for any page.
    Tiles,
    /// Into its cutouts. The rest of the page must be blank, except for a ring of `extrude`
    /// repeated pixels around each cutout, and an apron as wide round each piece of a diced one.
    Cutouts { extrude: u32 },
    /// Not at all, since the page is a JPEG file.
    Absent,
}

/// A rectangle of a page, or a diced frame, that is coded as one upright image. It is never empty.
#[derive(Clone, Copy)]
pub(super) struct Subimage<'a> {
    /// The name of the first frame that shows it, or empty for a tile.
    #[cfg_attr(
        not(feature = "build"),
        expect(dead_code, reason = "guides the encoder")
    )]
    pub name: &'a str,
    pub page: usize,
    pub rect: Rect,
    pub rotation: Rotation,
    pub extrude: u32,
    /// For a diced frame, where the image goes. Then `rect` is the box round these in the sprite.
    pub pieces: &'a [PieceData],
}

impl Subimage<'_> {
    pub(super) fn upright_size(&self) -> Size {
        self.rotation.apply(self.rect.size())
    }

    /// Whether any of it lies on one of `pages`.
    pub(super) fn touches(&self, pages: &Range<usize>) -> bool {
        match self.pieces {
            [] => pages.contains(&self.page),
            pieces => pieces.iter().any(|piece| pages.contains(&piece.page)),
        }
    }

    /// Draws `image`, which has its pixels, on `pages`. The first of those is page number `first`.
    pub(super) fn draw(
        &self,
        image: &Image,
        pages: &mut [Image],
        first: usize,
        splits: &[PageSplit],
    ) {
        if self.pieces.is_empty() {
            let (page, position) = (&mut pages[self.page - first], self.rect.position());
            compose::place(page, image, position, self.rotation, self.extrude);
        }
        for piece in self.pieces {
            if let PageSplit::Cutouts { extrude } = splits[piece.page]
                && let Some(page) = pages.get_mut(piece.page.wrapping_sub(first))
            {
                let mut part = piece.area();
                (part.x, part.y) = (part.x - self.rect.x, part.y - self.rect.y);
                compose::place_piece(
                    page,
                    image,
                    part,
                    piece.rect.position(),
                    piece.rotation,
                    extrude,
                );
            }
        }
    }

    /// Its upright pixels.
    #[cfg(feature = "build")]
    pub(super) fn cut(&self, pages: &[Image]) -> Image {
        match self.pieces {
            [] => pages[self.page].cut(self.rect, self.rotation),
            pieces => compose::assemble(pieces, pages, self.rect),
        }
    }

    /// The subimage with its extruded ring, clipped to a page of `size`.
    pub(super) fn footprint(&self, size: Size) -> Rect {
        let Self { rect, extrude, .. } = *self;
        let (x, y) = (
            rect.x.saturating_sub(extrude),
            rect.y.saturating_sub(extrude),
        );
        let right = rect.right().saturating_add(extrude).min(size.width);
        let bottom = rect.bottom().saturating_add(extrude).min(size.height);
        Rect::new(x, y, right - x, bottom - y)
    }
}

/// Lists the subimages in the file's order. First come the distinct rectangles of frames in name
/// order, which puts similar images next to each other, and then the tiles.
pub(super) fn list<'a>(parts: &'a AtlasData, splits: &[PageSplit]) -> Vec<Subimage<'a>> {
    let mut subimages = Vec::new();
    let (mut seen, mut seen_diced) = (BTreeSet::new(), BTreeSet::new());
    for frame in &parts.frames {
        let (page, rect, rotation) = (frame.page, frame.rect, frame.rotation);
        if let PageSplit::Cutouts { extrude } = splits[page]
            && rect.size().area() > 0
            && seen.insert((page, rect.x, rect.y, rect.width, rect.height))
        {
            subimages.push(Subimage {
                name: &frame.name,
                page,
                rect,
                rotation,
                extrude,
                pieces: &[],
            });
        }
        if frame
            .pieces
            .iter()
            .any(|piece| matches!(splits[piece.page], PageSplit::Cutouts { .. }))
            && let Some(rect) = compose::extent(frame.pieces.iter().map(PieceData::area))
            && rect.size().area() > 0
            && seen_diced.insert(identity(&frame.pieces, rect))
        {
            subimages.push(Subimage {
                name: &frame.name,
                page,
                rect,
                rotation: Rotation::None,
                extrude: 0,
                pieces: &frame.pieces,
            });
        }
    }
    for page in (0..splits.len()).filter(|&page| splits[page] == PageSplit::Tiles) {
        subimages.extend(tiles(parts.pages[page].size).map(|rect| Subimage {
            name: "",
            page,
            rect,
            rotation: Rotation::None,
            extrude: 0,
            pieces: &[],
        }));
    }
    subimages
}

/// Equal for diced frames that show the same pixels, wherever those lie in their sprites.
fn identity(pieces: &[PieceData], extent: Rect) -> Vec<[u32; 8]> {
    let numbers = |&PieceData {
                       page,
                       rect,
                       rotation,
                       offset,
                   }: &PieceData| {
        let (x, y) = (offset.x - extent.x, offset.y - extent.y);
        [
            page as u32,
            rect.x,
            rect.y,
            rect.width,
            rect.height,
            rotation as u32,
            x,
            y,
        ]
    };
    pieces.iter().map(numbers).collect_vec()
}

/// Whether the decoder's work on diced frames is in proportion to the pages, and their aprons are
/// inside those.
pub(super) fn are_pieces_in_bounds(
    subimages: &[Subimage<'_>],
    parts: &AtlasData,
    splits: &[PageSplit],
) -> bool {
    let pages = parts.pages.iter().map(|page| page.size.area());
    let allowed = pages
        .fold(0, u64::saturating_add)
        .saturating_mul(DICED_WORK);
    let mut work = 0_u64;
    for subimage in subimages.iter().filter(|it| !it.pieces.is_empty()) {
        work = work.saturating_add(subimage.rect.size().area());
        for piece in subimage.pieces {
            let PageSplit::Cutouts { extrude } = splits[piece.page] else {
                continue;
            };
            let (rect, grown) = (piece.rect, |side: u32| {
                side.saturating_add(extrude.saturating_mul(2))
            });
            let (Some(x), Some(y)) = (rect.x.checked_sub(extrude), rect.y.checked_sub(extrude))
            else {
                return false;
            };
            let footprint = Rect::new(x, y, grown(rect.width), grown(rect.height));
            if rect.size().area() == 0 || !footprint.is_inside(parts.pages[piece.page].size) {
                return false;
            }
            work = work.saturating_add(footprint.size().area());
        }
    }
    work <= allowed
}

fn tiles(page: Size) -> impl Iterator<Item = Rect> {
    let spans = |length: u32, step: u32| {
        let starts = (0..length).step_by(step as usize);
        starts.map(move |start| (start, step.min(length - start)))
    };
    spans(page.height, TILE.height).flat_map(move |(y, height)| {
        spans(page.width, TILE.width).map(move |(x, width)| Rect::new(x, y, width, height))
    })
}

pub(super) fn area(subimages: &[Subimage<'_>]) -> u64 {
    subimages
        .iter()
        .map(|subimage| subimage.rect.size().area())
        .sum()
}
