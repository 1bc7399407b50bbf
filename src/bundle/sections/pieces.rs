//! The section of diced frames' pieces. A reader must know it, or those frames would be blank.
//!
//! There are thousands of pieces, so each is told in terms of earlier ones. Its edges are mostly
//! those of its neighbours, and a borrowed piece lies on its page as the lender does.

use alloc::vec;
use alloc::vec::Vec;
#[cfg(feature = "build")]
use std::collections::HashMap;

#[cfg(feature = "build")]
use super::section::write_some;
use super::section::{Section, read_list, read_some};
use crate::atlas::{AtlasData, PieceData};
use crate::bundle::error::{BundleError, Result, corrupt};
use crate::bundle::limits::TableBudget;
use crate::bundle::table::ROTATIONS;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::{Writer, index_in};
use crate::runtime::{Point, Rect, Rotation, Size};

pub(super) const SECTION: Section = Section {
    tag: *b"Dice",
    columns: 8,
    read,
    #[cfg(feature = "build")]
    write,
};

/// Stands in place of a rotation for a piece whose anchor is known.
const BORROWED: u8 = 3;

const MISPLACED: BundleError = corrupt("a piece has an edge or a place that does not exist");

/// The latest distinct edges along one axis of a sprite, the latest first.
struct Edges(Vec<u32>);

impl Edges {
    const MOST: usize = 64;

    fn of(sprite: Size) -> [Self; 2] {
        [sprite.width, sprite.height].map(|side| Self(vec![0, side]))
    }

    fn note(&mut self, edge: u32) {
        self.0.retain(|&known| known != edge);
        self.0.insert(0, edge);
        self.0.truncate(Self::MOST);
    }

    /// An edge that is not among these is in `news`, as its distance from `base`.
    fn read(&mut self, places: &mut Reader<'_>, news: &mut Reader<'_>, base: u32) -> Result<u32> {
        let edge = match places.number::<usize>()?.checked_sub(1) {
            Some(place) => *self.0.get(place).ok_or(MISPLACED)?,
            None => news.signed(base.into())?,
        };
        self.note(edge);
        Ok(edge)
    }

    #[cfg(feature = "build")]
    fn write(&mut self, places: &mut Writer, news: &mut Writer, base: u32, edge: u32) {
        let place = self.0.iter().position(|&known| known == edge);
        places.count(place.map_or(0, |place| place + 1));
        if place.is_none() {
            news.signed(i64::from(edge) - i64::from(base));
        }
        self.note(edge);
    }
}

/// Where the whole untrimmed sprite would lie if it were on the page as one of its pieces is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Anchor {
    page: usize,
    /// An index into [`ROTATIONS`].
    rotation: u8,
    /// Where its top-left corner is.
    x: i64,
    y: i64,
}

/// How far the rectangle of a piece that covers `area` is from its anchor.
fn distance(area: Rect, rotation: Rotation) -> [i64; 2] {
    let [left, top, right, bottom] = [area.x, area.y, area.right(), area.bottom()].map(i64::from);
    match rotation {
        Rotation::None => [left, top],
        Rotation::Clockwise => [-bottom, left],
        Rotation::CounterClockwise => [top, -right],
    }
}

impl Anchor {
    fn of(page: usize, rotation: u8, position: Point, area: Rect) -> Self {
        let [x, y] = distance(area, ROTATIONS[usize::from(rotation)]);
        Self {
            page,
            rotation,
            x: i64::from(position.x) - x,
            y: i64::from(position.y) - y,
        }
    }

    fn piece(self, area: Rect) -> Option<PieceData> {
        let rotation = ROTATIONS[usize::from(self.rotation)];
        let [x, y] = distance(area, rotation);
        let position = Point::new((self.x + x).try_into().ok()?, (self.y + y).try_into().ok()?);
        Some(PieceData {
            page: self.page,
            rect: Rect::at(position, rotation.apply(area.size())),
            rotation,
            offset: area.position(),
        })
    }
}

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    let [counts, edges, starts, lengths, places, lenders, high, low] = columns else {
        return Ok(());
    };
    let (mut anchors, mut latest) = (Vec::<Anchor>::new(), 0);
    read_some(counts, &mut atlas.frames, |counts, frame| {
        let ([mut across, mut down], mut corner) = (Edges::of(frame.source_size), Point::default());
        frame.rect = Rect::at(frame.rect.position(), Size::default());
        frame.pieces = read_list(counts, budget, |_, _| {
            corner = Point::new(
                across.read(edges, starts, corner.x)?,
                down.read(edges, starts, corner.y)?,
            );
            let width = across.read(edges, lengths, corner.x)?.checked_sub(corner.x);
            let height = down.read(edges, lengths, corner.y)?.checked_sub(corner.y);
            let area = Rect::at(
                corner,
                Size::new(width.ok_or(MISPLACED)?, height.ok_or(MISPLACED)?),
            );
            let anchor = match places.choice(&[0, 1, 2, 3])? {
                BORROWED => {
                    latest = lenders.signed(latest as i64)?;
                    *anchors.get(latest).ok_or(MISPLACED)?
                }
                rotation => {
                    let page = places.number()?;
                    let mut coordinate = || {
                        let number = high.number::<u32>()?.checked_mul(256).ok_or(MISPLACED)?;
                        Ok::<_, BundleError>(number | u32::from(low.byte()?))
                    };
                    let anchor = Anchor::of(
                        page,
                        rotation,
                        Point::new(coordinate()?, coordinate()?),
                        area,
                    );
                    anchors.push(anchor);
                    anchor
                }
            };
            anchor.piece(area).ok_or(MISPLACED)
        })?;
        Ok(())
    })
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    let [counts, edges, starts, lengths, places, lenders, high, low] = columns else {
        return;
    };
    let (mut anchors, mut latest) = (HashMap::new(), 0);
    let frames = (atlas.frames.iter()).map(|frame| (!frame.pieces.is_empty()).then_some(frame));
    write_some(counts, frames, |counts, frame| {
        counts.count(frame.pieces.len());
        let ([mut across, mut down], mut corner) = (Edges::of(frame.source_size), Point::default());
        for piece in &frame.pieces {
            let (area, position) = (piece.area(), piece.rect.position());
            across.write(edges, starts, corner.x, area.x);
            down.write(edges, starts, corner.y, area.y);
            across.write(edges, lengths, area.x, area.right());
            down.write(edges, lengths, area.y, area.bottom());
            corner = area.position();

            let anchor = Anchor::of(
                piece.page,
                index_in(&ROTATIONS, &piece.rotation),
                position,
                area,
            );
            if let Some(&known) = anchors.get(&anchor) {
                places.byte(BORROWED);
                lenders.signed(known - latest);
                latest = known;
            } else {
                anchors.insert(anchor, anchors.len() as i64);
                places.byte(anchor.rotation);
                places.count(piece.page);
                high.numbers([position.x >> 8, position.y >> 8]);
                low.0.extend([position.x as u8, position.y as u8]);
            }
        }
    });
}
