//! The page sizes worth aiming at.

use super::catalogue::{Catalogue, Index, Shape};
use super::random::Random;
use crate::layout::rules::{Cost, Rules};
use crate::runtime::Size;

/// Only sums of the items' sides are worth trying as the sides of a room. For tiles of one size
/// that leaves a few grids, and the search can prove that it has the best of them.
pub(super) struct Targets<'a> {
    rules: &'a Rules<'a>,
    /// Ascending, and each the most room that some allowed page side can use.
    widths: Vec<u32>,
    heights: Vec<u32>,
    area: u64,
    /// The size that covers the most area.
    commonest: Size,
    shapes: Vec<Size>,
}

impl<'a> Targets<'a> {
    /// The rooms that might hold the whole catalogue for less than `cost`.
    pub fn new(rules: &'a Rules<'a>, catalogue: &Catalogue, cost: Cost) -> Self {
        let (mut least, mut commonest, mut covered) = (Size::new(0, 0), Size::new(1, 1), 0);
        for kind in &catalogue.kinds {
            let [a, b] = kind.shapes.map(|shape| &catalogue.shapes[shape]);
            least.width = least.width.max(a.reach_width.min(b.reach_width) as u32);
            least.height = least.height.max(a.reach_height.min(b.reach_height) as u32);
            if a.area * kind.items.len() as u64 > covered {
                covered = a.area * kind.items.len() as u64;
                commonest = Size::new(a.width as u32, a.height as u32);
            }
        }
        let longest = if rules.options.power_of_two {
            u64::MAX
        } else {
            (2 * cost.charged).isqrt() + 1
        };
        let limit = rules.room(rules.limit);
        let sides = |least: u32, most: u32, index: &Index, reach: fn(&Shape) -> usize| {
            let mut reaches: Vec<usize> = catalogue.shapes.iter().map(reach).collect();
            reaches.sort_unstable();
            reaches.dedup();
            let most = u64::from(most).min(longest) as usize;
            useful_sides(rules, &index.lengths, &reaches, least as usize, most)
        };
        let (widths, heights) = rayon::join(
            || {
                sides(least.width, limit.width, &catalogue.widths, |shape| {
                    shape.reach_width
                })
            },
            || {
                sides(least.height, limit.height, &catalogue.heights, |shape| {
                    shape.reach_height
                })
            },
        );
        let shapes = catalogue
            .shapes
            .iter()
            .map(|shape| Size::new(shape.width as u32, shape.height as u32))
            .collect();
        Self {
            rules,
            widths,
            heights,
            area: catalogue.area,
            commonest,
            shapes,
        }
    }

    fn is_large_enough(&self, room: Size) -> bool {
        self.rules.aligned(room).area() >= self.area
    }

    /// The rooms along one axis and the other; a transposed search swaps them.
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
        let cheap = heights
            .partition_point(|&height| self.rules.cost_of_room(Size::new(width, height)) < cost);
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

    /// Some room that costs less than `cost`. If there is none, that cost is the lower bound.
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
            .map(|room| self.rules.page_for(room))
            .collect();
        pages.retain(|&page| self.rules.cost(page) < cost);
        pages.sort_by_key(|&page| (self.rules.cost(page), page.height));
        pages.dedup();
        pages
    }
}

/// The sums of any `lengths` and one of `reaches`, keeping the longest for each page side.
fn useful_sides(
    rules: &Rules,
    lengths: &[usize],
    reaches: &[usize],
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
        if end >= least && follows(&starts, reaches, end) {
            if end as u32 <= page_room {
                sides.pop();
            } else {
                page_room = rules.room_along(rules.side_for(end as u32));
            }
            sides.push(end as u32);
        }
    }
    sides
}
