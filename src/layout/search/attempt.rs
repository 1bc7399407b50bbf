//! Attempts to fill a page with one set of items, and how those attempts are ranked.

use super::fill::{Fill, Move};
use super::heuristic::Heuristic;
use super::random::Random;
use super::remaining::Remaining;
use super::shapes::{NONE, Shape, ShapeTable};
use crate::atlas::{CollectVec, sort};
use crate::layout::constraints::{Constraints, Cost, Draft, PlacedItem};
use crate::runtime::{Point, Size};

/// A finished fill.
#[derive(Clone)]
pub(super) struct Attempt {
    pub heuristic: Heuristic,
    /// The room as the fill saw it, so its sides are swapped if the heuristic is transposed.
    pub room: Size,
    pub moves: Vec<Move>,
    /// The area of the items that found no place.
    pub left_over: u64,
    /// The empty area plus a penalty for required items left over. Less is better.
    pub loss: u64,
}

/// The items that compete for one page.
pub(super) struct Problem<'a> {
    pub constraints: &'a Constraints<'a>,
    /// Indexed by whether the heuristic is transposed.
    tables: [ShapeTable; 2],
    unplaced: [Remaining; 2],
}

impl<'a> Problem<'a> {
    /// Optional items are placed only in gaps that no required item fits. There must be at least
    /// one item.
    pub fn new(constraints: &'a Constraints<'a>, required: &[usize], optional: &[usize]) -> Self {
        let tables = ShapeTable::both_ways(constraints, required, optional);
        let unplaced = tables.each_ref().map(Remaining::new);
        Self {
            constraints,
            tables,
            unplaced,
        }
    }

    pub fn table(&self) -> &ShapeTable {
        &self.tables[0]
    }

    /// A fill of `room` after `moves`.
    pub fn start(&self, transposed: bool, room: Size, moves: &[Move]) -> Fill<'_> {
        let way = usize::from(transposed);
        let mut fill = Fill::new(
            &self.tables[way],
            &self.unplaced[way],
            room,
            self.constraints.aligned(room),
        );
        for step in moves {
            fill.apply(step);
        }
        fill
    }

    /// The loss of a finished fill, as in [`Attempt::loss`].
    pub fn loss(&self, fill: &Fill, room: Size) -> u64 {
        let table = self.table();
        let empty = self.constraints.aligned(room).area() - (table.area - fill.remaining.area);
        let penalty = if table.required_area < table.area {
            8
        } else {
            4
        };
        empty + fill.remaining.required_area * penalty
    }

    /// Fills `room`, starting with `moves`, unless that wastes more than `tolerance`. Also returns
    /// the steps taken.
    pub fn attempt(
        &self,
        heuristic: Heuristic,
        room: Size,
        mut moves: Vec<Move>,
        tolerance: u64,
        random: &mut Random,
    ) -> (Option<Attempt>, usize) {
        let mut fill = self.start(heuristic.transposed, room, &moves);
        let replayed = moves.len();
        let finished = fill.finish(&heuristic, random, tolerance, &mut moves);
        let steps = fill.steps() + replayed / 4;
        let attempt = finished.then(|| Attempt {
            heuristic,
            room,
            moves,
            left_over: fill.remaining.area,
            loss: self.loss(&fill, room),
        });
        (attempt, steps)
    }

    /// The cost of the smallest page that holds what an attempt placed.
    pub fn cost(&self, attempt: &Attempt) -> Cost {
        let shapes = &*self.tables[usize::from(attempt.heuristic.transposed)].shapes;
        let (mut width, mut height) = (0, 0);
        for step in &attempt.moves {
            if step.shape != NONE {
                let shape = &shapes[step.shape];
                if step.x + shape.padded_width > width {
                    width = step.x + shape.padded_width;
                }
                if step.y + shape.padded_height > height {
                    height = step.y + shape.padded_height;
                }
            }
        }
        self.constraints
            .cost_of_room(Size::new(width as u32, height as u32))
    }

    /// Turns an attempt's moves into places for particular items.
    pub fn draft(&self, attempt: &Attempt) -> Draft {
        let transposed = attempt.heuristic.transposed;
        let table = &self.tables[usize::from(transposed)];
        let mut waiting = table
            .classes
            .iter()
            .map(|class| class.items.iter())
            .collect_vec();
        let mut placed: Vec<_> = (attempt.moves.iter())
            .filter_map(|step| {
                let position = if transposed {
                    Point::new(step.y as u32, step.x as u32)
                } else {
                    Point::new(step.x as u32, step.y as u32)
                };
                Some((position, table.shapes.get(step.shape)?))
            })
            .collect_vec();
        // Items of equal size are assigned in reading order. Neighbours in the input tend to look
        // alike, and compress better side by side.
        sort::by_key(&mut placed, |(position, _)| {
            u64::from(position.y) << 32 | u64::from(position.x)
        });
        let entry = |(position, shape): (Point, &Shape)| {
            let (item, rotated) = (*waiting[shape.class].next()?, shape.rotated);
            let padded_size = self.constraints.padded_size(item, rotated);
            Some(PlacedItem {
                item,
                position,
                padded_size,
                rotated,
            })
        };
        placed.into_iter().filter_map(entry).collect_vec()
    }
}
