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
    /// The time taken so far, estimated from what was looked at.
    work: usize,
}

/// The work that counts as one step of the budget.
const WORK_PER_STEP: usize = 48;

/// How many shapes are scored for a gap: the largest that fit, the largest that leave no sliver,
/// and those as wide as the gap, as tall as the ceiling, and as tall as each neighbour.
const LARGEST: usize = 9;
const ROOMY: usize = 2;
const AS_WIDE: usize = 10;
const AS_TALL: usize = 2;
const LEVEL: usize = 9;
const _: () = assert!(LARGEST + ROOMY + AS_WIDE + AS_TALL + 2 * LEVEL <= Shortlist::CAPACITY);

/// Beats every other part of a score.
const REQUIRED: i32 = 1 << 26;

impl<'a> Fill<'a> {
    /// `aligned` is `room` extended to the next position where an item could start.
    pub fn new(catalogue: &'a Catalogue, stock: &Stock, room: Size, aligned: Size) -> Self {
        let (width, height) = (aligned.width as usize, aligned.height as usize);
        // Only an item adds a segment.
        let segments = (catalogue.count + 1).min(width);
        Self {
            catalogue,
            room,
            skyline: Skyline::new(width, height, segments),
            stock: stock.clone(),
            waste: 0,
            work: 0,
        }
    }

    pub fn steps(&self) -> usize {
        self.work / WORK_PER_STEP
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
        let negligible =
            self.catalogue.area / self.catalogue.count as u64 * style.levelling as u64 / 4096;
        while self.stock.area > 0 {
            let slot = self.skyline.next_gap(&style.front);
            if slot == WALL {
                break;
            }
            let gap = self.skyline.gap(slot);
            let height = if gap.left < gap.right {
                gap.left
            } else {
                gap.right
            };
            list.count = 0;
            // Levelling a shallow dip costs little and leaves a wider gap for a larger item.
            if gap.width as u64 * height as u64 > negligible || height == gap.height {
                self.shortlist(&gap, &mut list);
            }
            self.work += 4 + self.catalogue.words * 2 + list.count * 3 + self.skyline.count / 2;
            let step = if list.count == 0 {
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
        if gap.width < stock.widths.shortest || gap.height < stock.heights.shortest {
            return;
        }
        stock.list_fitting(catalogue, width, height, LARGEST, list);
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
            stock.list_fitting(catalogue, width, height, ROOMY, list);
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
        list_exact(&catalogue.widths, &stock.widths, gap.width, AS_WIDE);
        list_exact(&catalogue.heights, &stock.heights, gap.height, AS_TALL);
        if gap.left != gap.height {
            list_exact(&catalogue.heights, &stock.heights, gap.left, LEVEL);
        }
        if gap.right != gap.height && gap.right != gap.left {
            list_exact(&catalogue.heights, &stock.heights, gap.right, LEVEL);
        }
    }

    /// The shape on the list with the best score.
    fn choose(&self, gap: &Gap, list: &Shortlist, style: &Style, mut luck: u64) -> usize {
        let catalogue = self.catalogue;
        let Stock {
            widths, heights, ..
        } = &self.stock;
        let low = if gap.left < gap.right {
            gap.left
        } else {
            gap.right
        };
        let most_upward = if style.upward.exact > style.upward.repeat {
            style.upward.exact
        } else {
            style.upward.repeat
        };
        let (mut best, mut best_score) = (NONE, i32::MIN);
        let mut position = 0;
        while position < list.count {
            let candidate = list.shapes[position];
            position += 1;
            let shape = &catalogue.shapes[candidate];
            let (width, height) = (shape.width, shape.height);
            let mut score = (shape.log_width * style.width
                + shape.log_height * style.height
                + (luck & 15) as i32 * style.noise)
                >> 4;
            luck = luck.rotate_right(3);
            if shape.required {
                score += REQUIRED;
            }
            if (height == gap.left || height == gap.right) && height < gap.height {
                score += style.level;
                if width == gap.width && gap.left == gap.right {
                    score += style.level;
                }
            }
            if widths.counts[width] > 1 {
                score += style.twin;
            }
            if width == gap.width {
                score += style.across.exact;
            } else if score + style.across.repeat + most_upward > best_score {
                // What is left beside the item opens out where it clears the far neighbour.
                let depth = if height <= low { height } else { low };
                let verdict = judge(gap.width - width, width, widths, &style.across);
                score += if verdict < 0 {
                    (verdict as i64 * depth as i64 / height as i64) as i32
                } else {
                    verdict
                };
            } else {
                continue;
            }
            if score + most_upward > best_score {
                score += if height == gap.height {
                    style.upward.exact
                } else {
                    judge(gap.height - height, height, heights, &style.upward)
                };
                if score > best_score {
                    best = candidate;
                    best_score = score;
                }
            }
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
        let rightwards = height != gap.left && (height == gap.right || gap.right > gap.left);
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

/// What it is worth to leave `rest` pixels next to an item of length `own`.
fn judge(rest: usize, own: usize, lengths: &Lengths, weights: &Remainder) -> i32 {
    if rest < lengths.shortest {
        let rest = rest as i64;
        -(weights.sliver as i64 * rest / lengths.shortest as i64
            + weights.waste as i64 * rest / own as i64) as i32
    } else if rest > own && rest / own * own == rest && lengths.counts[own] as usize > rest / own {
        // More of the same close it. `is_multiple_of` would be a call.
        weights.repeat
    } else if rest > lengths.reach {
        -weights.pair
    } else if lengths.counts[rest] > 0 {
        0
    } else if lengths.has_pair(rest) {
        -weights.pair
    } else {
        -weights.open
    }
}
