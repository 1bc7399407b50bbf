//! One greedy pass over a page: take a gap, find the item for it, repeat.
//!
//! Most packers take the next sprite and look for a place. The search takes the next gap in the
//! skyline, the upper edge of what is placed, and looks for a sprite.
//! In this picture the page fills from the bottom:
//!
//! ```text
//!   the skyline               A is larger, but         B is as wide as the gap
//!                             leaves a sliver          and level with a neighbour
//! |###                 |    |###AAAAAA           |    |###                 |
//! |###       ######    |    |###AAAAAA ######    |    |###BBBBBBB######    |
//! |###  gap  ##########|    |###AAAAAA ##########|    |###BBBBBBB##########|
//! |####################|    |####################|    |####################|
//! ```
//!
//! 1. Choose a gap: the lowest, with some preference for narrow ones or for one end of the page.
//! 2. List a few of the sizes that are left: the largest that fit, and those that match the gap's
//!    width, a neighbour's height or the room to the top. Bit sets make this quick.
//! 3. Score each by its size. Exact fits get a bonus. There is a penalty if the rest of the gap could
//!    not be closed by one or two other sprites. Place the one with the best score.
//! 4. If nothing fits, give the gap up and raise it to its lower neighbour.

use super::heuristic::{Heuristic, RemainderWeights};
use super::random::Random;
use super::remaining::{Lengths, Remaining, Shortlist};
use super::shapes::{NONE, ShapeTable, SideIndex};
use super::skyline::{Gap, Skyline, WALL};
use crate::runtime::Size;

/// One step of a fill. It raises a stretch of the skyline, either by placing an item there or by
/// giving up space that nothing fits.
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
    table: &'a ShapeTable,
    room: Size,
    skyline: Skyline,
    pub remaining: Remaining,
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
const WITHOUT_SLIVER: usize = 2;
const AS_WIDE: usize = 10;
const AS_TALL: usize = 2;
const LEVEL: usize = 9;
const _: () =
    assert!(LARGEST + WITHOUT_SLIVER + AS_WIDE + AS_TALL + 2 * LEVEL <= Shortlist::CAPACITY);

/// The bonus for a required shape, which outweighs every other part of a score.
const REQUIRED: i32 = 1 << 26;

impl<'a> Fill<'a> {
    /// `aligned` is `room` extended to the next position where an item could start.
    pub fn new(table: &'a ShapeTable, remaining: &Remaining, room: Size, aligned: Size) -> Self {
        let (width, height) = (aligned.width as usize, aligned.height as usize);
        // Only an item adds a segment.
        let segments = (table.count + 1).min(width);
        Self {
            table,
            room,
            skyline: Skyline::new(width, height, segments),
            remaining: remaining.clone(),
            waste: 0,
            work: 0,
        }
    }

    pub fn steps(&self) -> usize {
        self.work / WORK_PER_STEP
    }

    pub fn apply(&mut self, step: &Move) {
        self.skyline
            .raise(step.slot, step.x, step.width, step.y + step.height);
        if step.shape == NONE {
            self.waste += step.width as u64 * step.height as u64;
        } else {
            self.remaining
                .take(self.table, &self.table.shapes[step.shape]);
        }
    }

    /// Goes on until the page is full or no items remain, adding to `moves`. Gives up and returns
    /// false once more than `tolerance` is wasted.
    pub fn finish(
        &mut self,
        heuristic: &Heuristic,
        random: &mut Random,
        tolerance: u64,
        moves: &mut Vec<Move>,
    ) -> bool {
        let mut list = Shortlist::EMPTY;
        let negligible =
            self.table.area / self.table.count as u64 * heuristic.levelling as u64 / 4096;
        while self.remaining.area > 0 {
            let slot = self.skyline.next_gap(&heuristic.gap_order);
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
            self.work += 4 + self.table.words * 2 + list.count * 3 + self.skyline.count / 2;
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
                let shape = self.choose(&gap, &list, heuristic, random.bits());
                self.position(&gap, shape)
            };
            self.apply(&step);
            moves.push(step);
            if self.waste > tolerance {
                return false;
            }
        }
        true
    }

    /// Lists the largest shapes that fit, and some that fit exactly in one way or another.
    fn shortlist(&self, gap: &Gap, list: &mut Shortlist) {
        let (table, remaining) = (self.table, &self.remaining);
        let to_wall = self.room.width as usize - gap.x;
        let width = if gap.width < to_wall {
            gap.width
        } else {
            to_wall
        };
        let height = self.room.height as usize - gap.y;
        if gap.width < remaining.widths.shortest || gap.height < remaining.heights.shortest {
            return;
        }
        remaining.list_fitting(table, width, height, LARGEST, list);
        if list.count == 0 {
            return;
        }
        let largest = &table.shapes[list.shapes[0]];
        let spare_width = gap.width - remaining.widths.shortest;
        let spare_height = gap.height - remaining.heights.shortest;
        if (largest.width > spare_width || largest.height > spare_height)
            && spare_width >= remaining.widths.shortest
            && spare_height >= remaining.heights.shortest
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
            remaining.list_fitting(table, width, height, WITHOUT_SLIVER, list);
        }

        let mut list_exact =
            |index: &SideIndex, lengths: &Lengths, length: usize, mut wanted: usize| {
                if length > index.longest || lengths.counts[length] == 0 {
                    return;
                }
                let mut candidate = index.first[length];
                while candidate != NONE && wanted > 0 {
                    let shape = &table.shapes[candidate];
                    if remaining.counts[shape.class] > 0
                        && shape.padded_width <= width
                        && shape.padded_height <= height
                    {
                        list.shapes[list.count] = candidate;
                        list.count += 1;
                        wanted -= 1;
                    }
                    candidate = index.next[candidate];
                }
            };
        list_exact(&table.widths, &remaining.widths, gap.width, AS_WIDE);
        list_exact(&table.heights, &remaining.heights, gap.height, AS_TALL);
        if gap.left != gap.height {
            list_exact(&table.heights, &remaining.heights, gap.left, LEVEL);
        }
        if gap.right != gap.height && gap.right != gap.left {
            list_exact(&table.heights, &remaining.heights, gap.right, LEVEL);
        }
    }

    /// The shape on the list with the best score.
    fn choose(
        &self,
        gap: &Gap,
        list: &Shortlist,
        heuristic: &Heuristic,
        mut random_bits: u64,
    ) -> usize {
        let table = self.table;
        let Remaining {
            widths, heights, ..
        } = &self.remaining;
        let low = if gap.left < gap.right {
            gap.left
        } else {
            gap.right
        };
        let most_upward = if heuristic.upward.exact > heuristic.upward.repeat {
            heuristic.upward.exact
        } else {
            heuristic.upward.repeat
        };
        let (mut best, mut best_score) = (NONE, i32::MIN);
        let mut position = 0;
        while position < list.count {
            let candidate = list.shapes[position];
            position += 1;
            let shape = &table.shapes[candidate];
            let (width, height) = (shape.width, shape.height);
            let mut score = (shape.log_width * heuristic.width
                + shape.log_height * heuristic.height
                + (random_bits & 15) as i32 * heuristic.noise)
                >> 4;
            random_bits = random_bits.rotate_right(3);
            if shape.required {
                score += REQUIRED;
            }
            if (height == gap.left || height == gap.right) && height < gap.height {
                score += heuristic.level;
                if width == gap.width && gap.left == gap.right {
                    score += heuristic.level;
                }
            }
            if widths.counts[width] > 1 {
                score += heuristic.same_width;
            }
            if width == gap.width {
                score += heuristic.across.exact;
            } else if score + heuristic.across.repeat + most_upward > best_score {
                // The space left beside the item widens above the lower neighbour, so only the part
                // below that is penalised.
                let depth = if height <= low { height } else { low };
                let across = score_remainder(gap.width - width, width, widths, &heuristic.across);
                score += if across < 0 {
                    (across as i64 * depth as i64 / height as i64) as i32
                } else {
                    across
                };
            } else {
                continue;
            }
            if score + most_upward > best_score {
                score += if height == gap.height {
                    heuristic.upward.exact
                } else {
                    score_remainder(gap.height - height, height, heights, &heuristic.upward)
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
            self.table.shapes[shape].width,
            self.table.shapes[shape].height,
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

/// The score for leaving `rest` pixels unfilled next to an item of length `own`.
fn score_remainder(rest: usize, own: usize, lengths: &Lengths, weights: &RemainderWeights) -> i32 {
    if rest < lengths.shortest {
        let rest = rest as i64;
        -(weights.sliver as i64 * rest / lengths.shortest as i64
            + weights.waste as i64 * rest / own as i64) as i32
    } else if rest > own && rest / own * own == rest && lengths.counts[own] as usize > rest / own {
        // More items of the same length would fill the rest exactly. This avoids `is_multiple_of`,
        // which is a call when unoptimised.
        weights.repeat
    } else if rest > lengths.longest_pair {
        -weights.pair
    } else if lengths.counts[rest] > 0 {
        0
    } else if lengths.has_pair(rest) {
        -weights.pair
    } else {
        -weights.open
    }
}
