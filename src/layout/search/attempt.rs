//! Fills of one set of items, and how they are ranked.

use super::catalogue::{Catalogue, NONE, Shape};
use super::fill::{Fill, Move};
use super::random::Random;
use super::stock::Stock;
use super::style::Style;
use crate::layout::rules::{Cost, Draft, Rules, Spot};
use crate::runtime::{Point, Size};

/// A finished fill.
#[derive(Clone)]
pub(super) struct Attempt {
    pub style: Style,
    /// As the fill saw it, so turned if the style is transposed.
    pub room: Size,
    pub moves: Vec<Move>,
    /// The area of the items that found no place.
    pub left_over: u64,
    /// The empty area plus a penalty for required items left over. Less is better.
    pub loss: u64,
}

/// The items that compete for one page.
pub(super) struct Problem<'a> {
    pub rules: &'a Rules<'a>,
    /// Indexed by whether the style is transposed.
    catalogues: [Catalogue; 2],
    stocks: [Stock; 2],
}

impl<'a> Problem<'a> {
    /// Optional items get only the gaps that no required one fits. There must be some item.
    pub fn new(rules: &'a Rules<'a>, required: &[usize], optional: &[usize]) -> Self {
        let catalogues = Catalogue::both_ways(rules, required, optional);
        let stocks = catalogues.each_ref().map(Stock::new);
        Self {
            rules,
            catalogues,
            stocks,
        }
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogues[0]
    }

    /// A fill of `room` after `moves`.
    pub fn start(&self, transposed: bool, room: Size, moves: &[Move]) -> Fill<'_> {
        let way = usize::from(transposed);
        let mut fill = Fill::new(
            &self.catalogues[way],
            &self.stocks[way],
            room,
            self.rules.aligned(room),
        );
        for step in moves {
            fill.play(step);
        }
        fill
    }

    /// Ranks a finished fill.
    pub fn loss(&self, fill: &Fill, room: Size) -> u64 {
        let catalogue = self.catalogue();
        let empty = self.rules.aligned(room).area() - (catalogue.area - fill.stock.area);
        let penalty = if catalogue.required_area < catalogue.area {
            8
        } else {
            4
        };
        empty + fill.stock.required_area * penalty
    }

    /// Fills `room`, starting with `moves`, unless that wastes more than `tolerance`. Also returns
    /// the steps taken.
    pub fn attempt(
        &self,
        style: Style,
        room: Size,
        mut moves: Vec<Move>,
        tolerance: u64,
        random: &mut Random,
    ) -> (Option<Attempt>, usize) {
        let mut fill = self.start(style.transposed, room, &moves);
        let replayed = moves.len();
        let finished = fill.finish(&style, random, tolerance, &mut moves);
        let steps = fill.steps() + replayed / 4;
        let attempt = finished.then(|| Attempt {
            style,
            room,
            moves,
            left_over: fill.stock.area,
            loss: self.loss(&fill, room),
        });
        (attempt, steps)
    }

    /// The cost of the smallest page that holds what an attempt placed.
    pub fn cost(&self, attempt: &Attempt) -> Cost {
        let shapes = &*self.catalogues[usize::from(attempt.style.transposed)].shapes;
        let (mut width, mut height) = (0, 0);
        for step in &attempt.moves {
            if step.shape != NONE {
                let shape = &shapes[step.shape];
                if step.x + shape.reach_width > width {
                    width = step.x + shape.reach_width;
                }
                if step.y + shape.reach_height > height {
                    height = step.y + shape.reach_height;
                }
            }
        }
        self.rules
            .cost_of_room(Size::new(width as u32, height as u32))
    }

    pub fn draft(&self, attempt: &Attempt) -> Draft {
        let transposed = attempt.style.transposed;
        let catalogue = &self.catalogues[usize::from(transposed)];
        let mut waiting: Vec<_> = catalogue
            .kinds
            .iter()
            .map(|kind| kind.items.iter())
            .collect();
        let mut placed: Vec<_> = (attempt.moves.iter())
            .filter_map(|step| {
                let position = if transposed {
                    Point::new(step.y as u32, step.x as u32)
                } else {
                    Point::new(step.x as u32, step.y as u32)
                };
                Some((position, catalogue.shapes.get(step.shape)?))
            })
            .collect();
        // Equal items follow each other in reading order, since neighbours compress well side by side.
        placed.sort_by_cached_key(|(position, _)| {
            u64::from(position.y) << 32 | u64::from(position.x)
        });
        let spot = |(position, shape): (Point, &Shape)| {
            let (item, rotated) = (*waiting[shape.kind].next()?, shape.rotated);
            let reach = self.rules.reach(item, rotated);
            Some(Spot {
                item,
                position,
                reach,
                rotated,
            })
        };
        placed.into_iter().filter_map(spot).collect()
    }
}
