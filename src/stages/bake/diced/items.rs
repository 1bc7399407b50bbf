//! The rectangles that the layout is given: the dicer's slots, and the cutouts that stay whole.

use super::subjects::Chosen;
use crate::atlas::CollectVec;
use crate::layout::{Item, Layout, Placement};
use crate::runtime::{Point, Rect, Rotation};
use crate::shapes::dice::{SlotUse, Store};
use crate::stages::bake::arranged::{Arranged, Place, PlacedPiece};
use crate::stages::cut::Cutouts;

pub(super) struct DicedItems {
    pub items: Vec<Item>,
    of_cutout: Vec<Shown>,
}

/// Which items show a cutout.
enum Shown {
    /// None, since it is laid out apart.
    Apart,
    Whole(usize),
    /// The pieces are measured from the cutout's corner.
    Diced(Vec<SlotUse>),
}

impl DicedItems {
    pub(super) fn new(
        cutouts: &Cutouts,
        is_apart: &[bool],
        chosen: &[Chosen],
        store: Store,
    ) -> Self {
        let first_free_group = (cutouts.distinct.iter().filter_map(|cutout| cutout.group))
            .max()
            .map_or(0, |last| last + 1);
        let mut items = (store.slots.iter())
            .map(|slot| Item {
                group: slot.batch.map(|batch| first_free_group + batch as u32),
                ..Item::new(slot.size)
            })
            .collect_vec();
        let mut users = vec![0; items.len()];
        for piece in store.pieces.iter().flatten() {
            users[piece.slot] += 1;
        }

        let mut of_cutout = is_apart.iter().map(|_| Shown::Apart).collect_vec();
        for (
            &Chosen {
                cutout: index,
                offset,
            },
            mut pieces,
        ) in chosen.iter().zip(store.pieces)
        {
            let (cutout, size) = (
                &cutouts.distinct[index],
                cutouts.distinct[index].image().size(),
            );
            for SlotUse { slot, rect, .. } in &mut pieces {
                (rect.x, rect.y) = (rect.x - offset.x, rect.y - offset.y);
                items[*slot].upright |= !cutout.may_turn;
                items[*slot].group = cutout.group.or(items[*slot].group);
            }
            of_cutout[index] = match pieces[..] {
                [] => Shown::Apart,
                // A sprite that came through in one piece is an ordinary frame.
                [SlotUse { slot, rect, .. }]
                    if rect.size() == size && (items[slot].size == size || users[slot] == 1) =>
                {
                    items[slot].size = size;
                    Shown::Whole(slot)
                }
                _ => Shown::Diced(pieces),
            };
        }
        for (index, shown) in of_cutout.iter_mut().enumerate() {
            if matches!(shown, Shown::Apart) && !is_apart[index] {
                *shown = Shown::Whole(items.len());
                items.push(cutouts.distinct[index].item());
            }
        }
        Self { items, of_cutout }
    }

    fn items_of(&self, cutout: usize) -> impl Iterator<Item = usize> {
        let (whole, pieces) = match &self.of_cutout[cutout] {
            Shown::Apart => (None, &[][..]),
            Shown::Whole(item) => (Some(*item), &[][..]),
            Shown::Diced(pieces) => (None, &pieces[..]),
        };
        whole
            .into_iter()
            .chain(pieces.iter().map(|piece| piece.slot))
    }

    pub(super) fn first_of(&self, cutout: usize) -> Option<usize> {
        self.items_of(cutout).next()
    }

    /// The cutouts that show any of `items`, which are in order.
    pub(super) fn cutouts_of(&self, items: &[usize]) -> Vec<usize> {
        let shows = |&cutout: &usize| {
            self.items_of(cutout)
                .any(|item| items.binary_search(&item).is_ok())
        };
        (0..self.of_cutout.len()).filter(shows).collect_vec()
    }

    /// The pixels that all items take, with `gap` between them.
    pub(super) fn area(&self, gap: u32) -> u64 {
        let area =
            |item: &Item| u64::from(item.size.width + gap) * u64::from(item.size.height + gap);
        self.items.iter().map(area).sum()
    }

    /// The pixels in a cutout's pieces.
    pub(super) fn area_of(&self, cutout: usize) -> u64 {
        match &self.of_cutout[cutout] {
            Shown::Diced(pieces) => pieces.iter().map(|piece| piece.rect.size().area()).sum(),
            Shown::Apart | Shown::Whole(_) => 0,
        }
    }

    /// Cutouts that are laid out apart get a place that the caller must replace.
    pub(super) fn arranged(&self, layout: Layout, apron: u32, turn: Rotation) -> Arranged {
        let place_piece = |piece: &SlotUse| {
            let (mut placement, slot) =
                (layout.placements[piece.slot], self.items[piece.slot].size);
            let part = Rect::at(piece.start, piece.rect.size());
            let within = match turn {
                Rotation::Clockwise if placement.rotated => {
                    Point::new(slot.height - part.bottom(), part.x)
                }
                Rotation::CounterClockwise if placement.rotated => {
                    Point::new(part.y, slot.width - part.right())
                }
                _ => piece.start,
            };
            placement.position.x += within.x;
            placement.position.y += within.y;
            PlacedPiece {
                part: piece.rect,
                placement,
            }
        };
        let place = |shown: &Shown| match shown {
            Shown::Apart => Place::Whole(Placement::default()),
            Shown::Whole(item) => Place::Whole(layout.placements[*item]),
            Shown::Diced(pieces) => Place::Diced(pieces.iter().map(place_piece).collect_vec()),
        };
        Arranged {
            places: self.of_cutout.iter().map(place).collect_vec(),
            pages: layout.pages,
            extrude: apron,
            originals: Vec::new(),
        }
    }
}
