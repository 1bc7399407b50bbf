//! The rectangles that pages must hold, so that every sprite finds all its pieces on one page.
//!
//! Sprites that borrow from each other form a family. A family that is too large for a page is
//! divided into batches, and each batch stores its own copy of what it shows.

use std::collections::HashMap;

use super::diced::{Diced, Original, Piece};
use crate::atlas::CollectVec;
use crate::runtime::{Point, Rect, Size};
use crate::shapes::mask::Bounds;

/// What one page can take.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    /// The largest rectangle, not counting its apron. Each side is at least a cell.
    pub largest: Size,
    /// The most pixels in a batch of several sprites, counting gaps.
    pub batch_area: u64,
}

/// Where a sprite's pieces may lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeping {
    OnOnePage,
    OnAnyPages,
    /// It has no pieces, since the sprite is not diced after all.
    Apart,
}

pub(crate) struct Store {
    pub slots: Vec<Slot>,
    /// The pieces of each sprite.
    pub pieces: Vec<Vec<SlotUse>>,
}

/// Room on a page for pieces. It is whole cells.
pub(crate) struct Slot {
    pub size: Size,
    /// The slots of a batch must share a page.
    pub batch: Option<usize>,
}

/// A piece as part of a slot. Pieces that overlap there have equal pixels, aprons included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SlotUse {
    pub slot: usize,
    /// Where the piece starts in the slot.
    pub start: Point,
    /// The piece in the untrimmed sprite.
    pub rect: Rect,
}

#[derive(Default)]
struct Batch {
    /// What its sprites show of each original, in pixels of the original's untrimmed sprite.
    shown: Vec<Bounds>,
    /// The place of each original in `shown`.
    places: HashMap<Original, usize>,
    area: u64,
    spans_pages: bool,
}

impl Diced<'_> {
    /// `keeping` has an entry for each sprite.
    pub(crate) fn store(&self, capacity: Capacity, keeping: &[Keeping]) -> Store {
        let (batches, batch_of) = self.batches(capacity, keeping);
        let (mut slots, mut tiles) = (Vec::new(), Vec::new());
        // For each batch, the slots that hold each of its originals.
        let mut ranges = Vec::with_capacity(batches.len());
        for (index, batch) in batches.iter().enumerate() {
            let add = |&shown: &Bounds| {
                let start = slots.len();
                tiles.extend(self.tiles(shown, capacity.largest));
                slots.extend(tiles[start..].iter().map(|tile| Slot {
                    size: tile.size(),
                    batch: (!batch.spans_pages).then_some(index),
                }));
                start..slots.len()
            };
            ranges.push(batch.shown.iter().map(add).collect_vec());
        }

        let uses_of = |(sprite, &batch): (usize, &Option<usize>)| {
            let (cells, mut uses) = (self.cells(sprite), Vec::new());
            let Some(batch) = batch else {
                return uses;
            };
            for piece in &self.pieces[sprite] {
                let drawn = cells
                    .pixels(piece.bounds)
                    .overlap(self.subjects[sprite].bounds());
                for slot in ranges[batch][batches[batch].places[&piece.original]].clone() {
                    let tile = tiles[slot].moved(piece.shift[0], piece.shift[1]);
                    if let Some(part) = drawn.and_then(|drawn| drawn.overlap(tile)) {
                        uses.push(SlotUse {
                            slot,
                            start: part.moved(-tile.left, -tile.top).to_rect().position(),
                            rect: part.to_rect(),
                        });
                    }
                }
            }
            uses
        };
        let pieces = batch_of.iter().enumerate().map(uses_of).collect_vec();
        Store { slots, pieces }
    }

    /// The batches, and the one that each sprite is in.
    fn batches(&self, capacity: Capacity, keeping: &[Keeping]) -> (Vec<Batch>, Vec<Option<usize>>) {
        let (mut batches, mut batch_of) = (Vec::<Batch>::new(), vec![None; keeping.len()]);
        let (mut family_of, mut latest) = (Vec::new(), HashMap::new());
        for (sprite, pieces) in self.pieces.iter().enumerate() {
            let mut owners = pieces.iter().map(|piece| piece.original.sprite);
            let lender = owners.find(|&owner| owner != sprite);
            let family = lender.map_or(sprite, |lender| family_of[lender]);
            family_of.push(family);
            let spans_pages = match keeping[sprite] {
                Keeping::OnOnePage => false,
                Keeping::OnAnyPages => true,
                Keeping::Apart => continue,
            };

            let index = latest.entry((family, spans_pages)).or_insert(batches.len());
            let has_room = |batch: &Batch| {
                spans_pages || batch.area + self.area_added(batch, pieces) <= capacity.batch_area
            };
            if !batches.get(*index).is_some_and(has_room) {
                *index = batches.len();
                batches.push(Batch {
                    spans_pages,
                    ..Batch::default()
                });
            }
            batch_of[sprite] = Some(*index);

            let (batch, cells) = (&mut batches[*index], self.cells(sprite));
            batch.area += self.area_added(batch, pieces);
            for piece in pieces {
                let shown = cells
                    .pixels(piece.bounds)
                    .moved(-piece.shift[0], -piece.shift[1]);
                let place = *batch
                    .places
                    .entry(piece.original)
                    .or_insert(batch.shown.len());
                match batch.shown.get_mut(place) {
                    Some(bounds) => *bounds = bounds.union(shown),
                    None => batch.shown.push(shown),
                }
            }
        }
        (batches, batch_of)
    }

    /// At most how much `batch` grows by showing `pieces`.
    fn area_added(&self, batch: &Batch, pieces: &[Piece]) -> u64 {
        let (mut originals, side) = (Vec::new(), |cells: i32| {
            u64::from(cells as u32 * self.spacing.cell + self.spacing.gap)
        });
        for piece in pieces {
            if !batch.places.contains_key(&piece.original) && !originals.contains(&piece.original) {
                originals.push(piece.original);
            }
        }
        let whole = originals
            .iter()
            .map(|original| self.pieces[original.sprite][original.piece].bounds);
        whole
            .map(|bounds| side(bounds.width()) * side(bounds.height()))
            .sum()
    }

    /// Cuts `bounds` into as few rectangles of whole cells as fit in `largest`.
    fn tiles(&self, bounds: Bounds, largest: Size) -> impl Iterator<Item = Bounds> {
        let cell = self.spacing.cell;
        let spans = move |start: i32, end: i32, most: u32| {
            let step = (most / cell * cell) as i32;
            (start..end)
                .step_by(step as usize)
                .map(move |at| (at, end.min(at + step)))
        };
        spans(bounds.top, bounds.bottom, largest.height).flat_map(move |(top, bottom)| {
            spans(bounds.left, bounds.right, largest.width)
                .map(move |(left, right)| Bounds::new(left, top, right, bottom))
        })
    }
}
