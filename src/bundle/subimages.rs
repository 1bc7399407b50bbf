//! How the `small` and `smallest` codecs divide pages into subimages, which are the rectangles that
//! they code.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::atlas::AtlasData;
use crate::runtime::{Rect, Rotation, Size};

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
    /// repeated pixels around each cutout.
    Cutouts { extrude: u32 },
}

/// A rectangle of a page that is coded as one upright image. It is never empty.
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
}

impl Subimage<'_> {
    pub(super) fn upright_size(&self) -> Size {
        self.rotation.apply(self.rect.size())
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
    let mut seen = BTreeSet::new();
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
        }));
    }
    subimages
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
