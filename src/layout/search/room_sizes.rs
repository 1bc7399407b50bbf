//! The room sizes that are worth trying.

use super::random::Random;
use super::shapes::{Shape, ShapeTable, SideIndex};
use crate::atlas::{CollectVec, sort};
use crate::host::parallel;
use crate::layout::constraints::{Constraints, Cost};
use crate::runtime::Size;

/// Only sums of the items' sides are worth trying as the sides of a room. For tiles of one size
/// that leaves a few grids, and the search can prove that it has the best of them.
pub(super) struct RoomSizes<'a> {
    constraints: &'a Constraints<'a>,
    /// The useful widths and heights, ascending. Where several round up to the same page side, only
    /// the longest is kept.
    widths: Vec<u32>,
    heights: Vec<u32>,
    area: u64,
    /// The item size that accounts for the most area.
    commonest: Size,
    shapes: Vec<Size>,
}

impl<'a> RoomSizes<'a> {
    /// The rooms that might hold all the items for less than `cost`.
    pub fn new(constraints: &'a Constraints<'a>, table: &ShapeTable, cost: Cost) -> Self {
        let (mut least, mut commonest, mut covered) = (Size::new(0, 0), Size::new(1, 1), 0);
        for class in &table.classes {
            let [a, b] = class.shapes.map(|shape| &table.shapes[shape]);
            least.width = least.width.max(a.padded_width.min(b.padded_width) as u32);
            least.height = least
                .height
                .max(a.padded_height.min(b.padded_height) as u32);
            if a.area * class.items.len() as u64 > covered {
                covered = a.area * class.items.len() as u64;
                commonest = Size::new(a.width as u32, a.height as u32);
            }
        }
        let longest = if constraints.options.power_of_two {
            u64::MAX
        } else {
            (2 * cost.charged).isqrt() + 1
        };
        let limit = constraints.room(constraints.limit);
        let sides = |least: u32, most: u32, index: &SideIndex, padded_size: fn(&Shape) -> usize| {
            let mut padded_lengths: Vec<usize> = table.shapes.iter().map(padded_size).collect_vec();
            padded_lengths.sort_unstable();
            padded_lengths.dedup();
            let most = u64::from(most).min(longest) as usize;
            useful_sides(
                constraints,
                &index.lengths,
                &padded_lengths,
                least as usize,
                most,
            )
        };
        let (widths, heights) = parallel::join(
            || {
                sides(least.width, limit.width, &table.widths, |shape| {
                    shape.padded_width
                })
            },
            || {
                sides(least.height, limit.height, &table.heights, |shape| {
                    shape.padded_height
                })
            },
        );
        let shapes = table
            .shapes
            .iter()
            .map(|shape| Size::new(shape.width as u32, shape.height as u32))
            .collect_vec();
        Self {
            constraints,
            widths,
            heights,
            area: table.area,
            commonest,
            shapes,
        }
    }

    fn is_large_enough(&self, room: Size) -> bool {
        self.constraints.aligned(room).area() >= self.area
    }

    /// The widths and the heights, swapped for a transposed search.
    fn axes(&self, transposed: bool) -> (&[u32], &[u32]) {
        if transposed {
            (&self.heights, &self.widths)
        } else {
            (&self.widths, &self.heights)
        }
    }

    /// The tallest room of at most this width that costs less than `cost`, if it is large enough.
    pub fn tallest(&self, width: u32, transposed: bool, cost: Cost) -> Option<Size> {
        let (widths, heights) = self.axes(transposed);
        let width = *widths[..widths.partition_point(|&side| side <= width)].last()?;
        let cheap = heights.partition_point(|&height| {
            self.constraints.cost_of_room(Size::new(width, height)) < cost
        });
        let room = Size::new(width, *heights[..cheap].last()?);
        self.is_large_enough(room).then_some(room)
    }

    /// A width for a room of about the items' area, between 1:2 and 2:1 if the items allow.
    pub fn random_width(&self, transposed: bool, random: &mut Random) -> u32 {
        let (widths, heights) = self.axes(transposed);
        let (Some(&least), Some(&most), Some(&lowest), Some(&tallest)) = (
            widths.first(),
            widths.last(),
            heights.first(),
            heights.last(),
        ) else {
            return 0;
        };
        let square = self.area.isqrt();
        let clamp = |width: u64| {
            width
                .max(self.area / u64::from(tallest))
                .clamp(least.into(), most.into()) as u32
        };
        let from = clamp((square * 72 / 100).min(self.area / u64::from(lowest)));
        let to = clamp((square * 145 / 100).max(u64::from(least) * 5 / 4));
        let width = from + random.below((to - from) as usize + 1) as u32;
        // Widths that some row fills exactly do best.
        let along = |size: Size| if transposed { size.height } else { size.width };
        match random.below(10) {
            0..3 => width,
            3..6 => {
                let mut row = 0;
                loop {
                    let next = along(self.shapes[random.below(self.shapes.len())]);
                    if row >= least && row + next / 2 > width {
                        break row;
                    }
                    row += next;
                }
            }
            _ => width.next_multiple_of(along(self.commonest)),
        }
    }

    /// Some room that costs less than `cost`. If there is none, no page can be cheaper than that.
    pub fn any(&self, transposed: bool, cost: Cost, random: &mut Random) -> Option<Size> {
        let (widths, heights) = self.axes(transposed);
        let tallest = *heights.last()?;
        let widths = &widths
            [widths.partition_point(|&width| !self.is_large_enough(Size::new(width, tallest)))..];
        let (before, after) = widths.split_at(random.below(widths.len() + 1));
        after
            .iter()
            .chain(before)
            .find_map(|&width| self.tallest(width, transposed, cost))
    }

    /// Every page that costs less than `cost`, cheapest first. There are few for powers of two.
    pub fn pages(&self, cost: Cost) -> Vec<Size> {
        let rooms = self.widths.iter().flat_map(|&width| {
            self.heights
                .iter()
                .map(move |&height| Size::new(width, height))
        });
        let mut pages: Vec<Size> = rooms
            .filter(|&room| self.is_large_enough(room))
            .map(|room| self.constraints.page_for(room))
            .collect_vec();
        pages.retain(|&page| self.constraints.cost(page) < cost);
        sort::by_key(&mut pages, |&page| {
            (self.constraints.cost(page), page.height)
        });
        pages.dedup();
        pages
    }
}

/// The lengths that a row can have: the sum of any of `lengths`, plus one of `padded_lengths` for
/// its last item. Of those that round up to the same page side, only the longest is kept.
fn useful_sides(
    constraints: &Constraints,
    lengths: &[usize],
    padded_lengths: &[usize],
    least: usize,
    most: usize,
) -> Vec<u32> {
    let mut starts: Box<[bool]> = vec![false; most + 1].into();
    starts[0] = true;
    let follows = |starts: &[bool], steps: &[usize], end: usize| {
        let (mut index, count) = (0, steps.len());
        while index < count && steps[index] <= end {
            if starts[end - steps[index]] {
                return true;
            }
            index += 1;
        }
        false
    };
    let (mut sides, mut page_room) = (Vec::new(), 0);
    for end in 1..=most {
        starts[end] = follows(&starts, lengths, end);
        if end >= least && follows(&starts, padded_lengths, end) {
            if end as u32 <= page_room {
                sides.pop();
            } else {
                page_room = constraints.room_along(constraints.side_for(end as u32));
            }
            sides.push(end as u32);
        }
    }
    sides
}
