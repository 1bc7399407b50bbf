//! One greedy pass over a page: take a gap, find the item for it, repeat.

use super::catalogue::{Catalogue, Index, NONE};
use super::random::Random;
use super::skyline::{Gap, Skyline, WALL};
use super::stock::{Lengths, Shortlist, Stock};
use super::style::{Remainder, Style};
use crate::runtime::Size;

/// A stretch of the skyline that rose, under an item or because nothing fitted there.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub slot: usize,
    /// `NONE` if the space was given up.
    pub shape: usize,
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A page part of the way to being full. Clone it to try several endings.
#[derive(Clone)]
pub(super) struct Fill<'a> {
    catalogue: &'a Catalogue,
    room: Size,
    skyline: Skyline,
    pub stock: Stock,
    /// The area given up so far.
    waste: u64,
}

/// Beats every other part of a score.
const REQUIRED: i32 = 1 << 26;

impl<'a> Fill<'a> {
    /// `aligned` is `room` extended to the next position where an item could start.
    pub fn new(catalogue: &'a Catalogue, stock: &Stock, room: Size, aligned: Size) -> Self {
        let (width, height) = (aligned.width as usize, aligned.height as usize);
        // Each item adds at most one segment, and of two neighbours one is as wide as an item.
        let segments = (catalogue.count + 1).min(width);
        Self {
            catalogue,
            room,
            skyline: Skyline::new(width, height, segments),
            stock: stock.clone(),
            waste: 0,
        }
    }

    pub fn play(&mut self, step: &Move) {
        self.skyline
            .raise(step.slot, step.x, step.width, step.y + step.height);
        if step.shape == NONE {
            self.waste += step.width as u64 * step.height as u64;
        } else {
            self.stock
                .take(self.catalogue, &self.catalogue.shapes[step.shape]);
        }
    }

    /// Goes on until the page is full or the stock is gone, adding to `moves`. Gives up, and
    /// returns false, once more than `tolerance` is wasted.
    pub fn finish(
        &mut self,
        style: &Style,
        random: &mut Random,
        tolerance: u64,
        moves: &mut Vec<Move>,
    ) -> bool {
        let mut list = Shortlist::EMPTY;
        while self.stock.area > 0 {
            let slot = self.skyline.next_gap(&style.front);
            if slot == WALL {
                break;
            }
            let gap = self.skyline.gap(slot);
            self.shortlist(&gap, &mut list);
            let step = if list.count == 0 {
                let height = if gap.left < gap.right {
                    gap.left
                } else {
                    gap.right
                };
                Move {
                    slot,
                    shape: NONE,
                    x: gap.x,
                    y: gap.y,
                    width: gap.width,
                    height,
                }
            } else {
                let shape = self.choose(&gap, &list, style, random.bits());
                self.position(&gap, shape)
            };
            self.play(&step);
            moves.push(step);
            if self.waste > tolerance {
                return false;
            }
        }
        true
    }

    /// Lists the largest shapes that fit, and some that fit exactly in one way or another.
    fn shortlist(&self, gap: &Gap, list: &mut Shortlist) {
        let (catalogue, stock) = (self.catalogue, &self.stock);
        let to_wall = self.room.width as usize - gap.x;
        let width = if gap.width < to_wall {
            gap.width
        } else {
            to_wall
        };
        let height = self.room.height as usize - gap.y;
        list.count = 0;
        if gap.width < stock.widths.shortest || gap.height < stock.heights.shortest {
            return;
        }
        stock.list_fitting(catalogue, width, height, 2, list);
        if list.count == 0 {
            return;
        }
        let largest = &catalogue.shapes[list.shapes[0]];
        let spare_width = gap.width - stock.widths.shortest;
        let spare_height = gap.height - stock.heights.shortest;
        if (largest.width > spare_width || largest.height > spare_height)
            && spare_width >= stock.widths.shortest
            && spare_height >= stock.heights.shortest
        {
            // The largest leaves a sliver, so add some that do not.
            let width = if spare_width < width {
                spare_width
            } else {
                width
            };
            let height = if spare_height < height {
                spare_height
            } else {
                height
            };
            stock.list_fitting(catalogue, width, height, 2, list);
        }

        let mut list_exact =
            |index: &Index, lengths: &Lengths, length: usize, mut wanted: usize| {
                if length > index.longest || lengths.counts[length] == 0 {
                    return;
                }
                let mut candidate = index.first[length];
                while candidate != NONE && wanted > 0 {
                    let shape = &catalogue.shapes[candidate];
                    if stock.counts[shape.kind] > 0
                        && shape.reach_width <= width
                        && shape.reach_height <= height
                    {
                        list.shapes[list.count] = candidate;
                        list.count += 1;
                        wanted -= 1;
                    }
                    candidate = index.next[candidate];
                }
            };
        list_exact(&catalogue.widths, &stock.widths, gap.width, 4);
        list_exact(&catalogue.heights, &stock.heights, gap.height, 2);
        if gap.left != gap.height {
            list_exact(&catalogue.heights, &stock.heights, gap.left, 3);
        }
        if gap.right != gap.height && gap.right != gap.left {
            list_exact(&catalogue.heights, &stock.heights, gap.right, 3);
        }
    }

    /// The shape on the list with the best score.
    fn choose(&mut self, gap: &Gap, list: &Shortlist, style: &Style, mut luck: u64) -> usize {
        let catalogue = self.catalogue;
        let (mut best, mut best_score) = (NONE, i32::MIN);
        let mut position = 0;
        while position < list.count {
            let candidate = list.shapes[position];
            let shape = &catalogue.shapes[candidate];
            let mut score = (shape.log_width * style.width
                + shape.log_height * style.height
                + (luck & 15) as i32 * style.noise)
                >> 4;
            luck = luck >> 3 | luck << 61;
            if shape.required {
                score += REQUIRED;
            }
            let beside = gap.width - shape.width;
            let above = gap.height - shape.height;
            if above > 0 && (shape.height == gap.left || shape.height == gap.right) {
                score += style.level;
                if beside == 0 && gap.left == gap.right {
                    score += style.level;
                }
            }
            score += judge(
                beside,
                &mut self.stock.widths,
                &catalogue.widths,
                &style.across,
            );
            if score + style.upward.exact > best_score {
                score += judge(
                    above,
                    &mut self.stock.heights,
                    &catalogue.heights,
                    &style.upward,
                );
                if score > best_score {
                    best = candidate;
                    best_score = score;
                }
            }
            position += 1;
        }
        best
    }

    /// Puts a shape against the neighbour that it is level with, or else the taller.
    fn position(&self, gap: &Gap, shape: usize) -> Move {
        let (width, height) = (
            self.catalogue.shapes[shape].width,
            self.catalogue.shapes[shape].height,
        );
        let end = gap.x + gap.width;
        let rightwards = height != gap.left
            && (height == gap.right
                || match 0 {
                    0 => gap.right > gap.left,
                    1 => false,
                    2 => gap.right.abs_diff(height) < gap.left.abs_diff(height),
                    _ => gap.right < gap.left,
                });
        let x = if rightwards && end <= self.room.width as usize {
            end - width
        } else {
            gap.x
        };
        Move {
            slot: gap.slot,
            shape,
            x,
            y: gap.y,
            width,
            height,
        }
    }
}

/// What it is worth to leave `rest` pixels for the lengths in stock to close.
fn judge(rest: usize, lengths: &mut Lengths, index: &Index, weights: &Remainder) -> i32 {
    if rest == 0 {
        weights.exact
    } else if rest < lengths.shortest {
        -weights.sliver
            - (weights.sliver_size as u64 * rest as u64 / lengths.shortest as u64) as i32
    } else if rest > index.longest + index.longest {
        -weights.pair
    } else if lengths.counts[rest] > 0 {
        0
    } else if lengths.has_pair(index, rest) {
        -weights.pair
    } else {
        -weights.open
    }
}
