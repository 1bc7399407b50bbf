//! The search for the fewest and smallest pages.
//!
//! From the top down: [`multi_page`] distributes items over pages, and [`single_page`] fills or
//! shrinks one page. It does so with a [`page_search`] through many [`attempt`]s, each of which is
//! one greedy [`fill`].
//!
//! - An *item* is a rectangle to place. A *shape* is a size of item in one orientation.
//! - A *cluster* is the items that a group or an affinity ties to one page.
//! - The *room* is the area of a page inside its border, in which padded items may touch.
//! - A *draft* is the items of one page, before the page's size is settled.
//! - The *skyline* is the upper edge of what a fill has placed, and a *gap* is a dip in it.
//! - A *heuristic* is one set of weights that score the candidates for a gap.
//! - A *step* is the unit of the budget: about the work of placing one item.
//!
//! Build scripts run unoptimised, where every call costs. So what runs for each step of a fill uses
//! index loops over boxed slices, and `if` rather than `min`. All arithmetic is on integers, which
//! makes the result the same on every platform.

mod attempt;
mod budget;
mod cluster_queue;
mod fill;
mod heuristic;
mod loose_items;
mod multi_page;
mod page_search;
mod random;
mod remaining;
mod room_sizes;
mod shapes;
mod single_page;
mod skyline;

use budget::Budget;
use multi_page::{Affinity, MultiPage};

use super::cluster::Oversized;
use super::constraints::{Constraints, Draft, enclosing};
use crate::atlas::{CollectVec, sort};
use crate::host::parallel;
use crate::runtime::Size;

pub(super) fn arrange(
    constraints: &Constraints,
    members: &[usize],
) -> Result<Vec<Draft>, Oversized> {
    let search = Search {
        constraints: *constraints,
        members,
        budget: Budget::new(constraints.options.effort),
    };
    let mut solution = search.solve();
    // Allowing rotation must never cost a page or a power of two. So unless the result is provably
    // the best, it is compared with the result without rotation.
    let upright = Search {
        constraints: Constraints {
            rotate: false,
            ..*constraints
        },
        ..search
    };
    let room = constraints.largest_item();
    if constraints.rotate
        && solution
            .as_ref()
            .map_or(true, |solution| solution.rank > search.bound())
        && members
            .iter()
            .all(|&item| constraints.items[item].size.fits_in(room))
    {
        solution = match (solution, upright.solve()) {
            (Ok(turned), Ok(upright)) if upright.rank < turned.rank => Ok(upright),
            (Err(_), Ok(upright)) => Ok(upright),
            (solution, _) => solution,
        };
    }
    let mut solution = solution?;
    if !constraints.options.power_of_two {
        search.shrink(&mut solution);
    }
    Ok(solution.drafts)
}

/// The part of a solution's quality that shrinking its pages later cannot improve. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    pages: u64,
    /// The total area if pages are powers of two, and otherwise zero.
    area: u64,
}

/// A place on some page for every member.
struct Solution {
    drafts: Vec<Draft>,
    affinity: Affinity,
    rank: Rank,
}

#[derive(Clone, Copy)]
struct Search<'a> {
    constraints: Constraints<'a>,
    members: &'a [usize],
    budget: Budget,
}

impl Search<'_> {
    /// Finds the solution with the best rank. Affinities are split only as far as that improves the
    /// rank.
    fn solve(&self) -> Result<Solution, Oversized> {
        let bound = self.bound();
        if bound.pages == 1
            && let Some(draft) = single_page::fit(
                &self.constraints,
                self.members,
                self.budget.share(1, Budget::FIT),
            )
        {
            return Ok(self.ranked(vec![draft], Affinity::Whole));
        }
        let distribute = |affinity, parts| {
            let drafts = MultiPage::run(
                &self.constraints,
                self.members,
                affinity,
                self.budget.share(1, parts),
            )?;
            Ok(self.ranked(drafts, affinity))
        };
        let whole = distribute(Affinity::Whole, 6)?;
        if whole.rank <= bound {
            return Ok(whole);
        }
        let Some(free) = distribute(Affinity::Ignored, 4)
            .ok()
            .filter(|free| free.rank < whole.rank)
        else {
            return Ok(whole);
        };
        let has_affinities = self
            .members
            .iter()
            .any(|&item| self.constraints.items[item].affinity.is_some());
        let mostly = has_affinities
            .then(|| distribute(Affinity::Mostly, 6).ok())
            .flatten();
        Ok(mostly
            .filter(|mostly| mostly.rank <= free.rank)
            .unwrap_or(free))
    }

    /// Pages that are powers of two have to be shrunk before their rank is known.
    fn ranked(&self, drafts: Vec<Draft>, affinity: Affinity) -> Solution {
        let mut solution = Solution {
            rank: Rank {
                pages: drafts.len() as u64,
                area: 0,
            },
            drafts,
            affinity,
        };
        if self.constraints.options.power_of_two {
            self.shrink(&mut solution);
            solution.rank.area = self
                .constraints
                .layout(&solution.drafts)
                .pages
                .iter()
                .map(|page| page.area())
                .sum();
        }
        solution
    }

    /// A lower bound on the rank, from the members' area and sizes alone.
    fn bound(&self) -> Rank {
        let constraints = &self.constraints;
        let (area, capacity) = (
            constraints.total_area(self.members),
            constraints.capacity(constraints.limit),
        );
        // No two items that are over half the room's width and height can share a page.
        let room = constraints.room(constraints.limit);
        let is_large = |padded_size: Size| {
            padded_size.width * 2 > room.width && padded_size.height * 2 > room.height
        };
        let large = self.members.iter().filter(|&&item| {
            is_large(constraints.padded_size(item, false))
                && is_large(constraints.padded_size(item, constraints.may_turn(item)))
        });
        let pages = area.div_ceil(capacity).max(large.count() as u64);
        if !constraints.options.power_of_two {
            return Rank { pages, area: 0 };
        }
        let smallest = |area: u64| {
            let fitting = self
                .common_sizes()
                .into_iter()
                .find(|&page| constraints.capacity(page) >= area);
            fitting.unwrap_or(constraints.limit).area()
        };
        let area = if constraints.options.equal_pages {
            pages * smallest(area.div_ceil(pages))
        } else if area > (pages - 1) * capacity {
            (pages - 1) * constraints.limit.area() + smallest(area - (pages - 1) * capacity)
        } else {
            0
        };
        Rank { pages, area }
    }

    /// Makes the pages as small as it can without adding one.
    fn shrink(&self, solution: &mut Solution) {
        let constraints = &self.constraints;
        match &mut solution.drafts[..] {
            [only] => single_page::shrink(constraints, only, self.budget),
            _ if constraints.options.equal_pages => self.shrink_equal_pages(solution),
            drafts => {
                // Each page's share of the steps is its share of the empty area.
                let empty = |draft: &Draft| {
                    let used: u64 = draft.iter().map(|entry| constraints.area(entry.item)).sum();
                    constraints.capacity(constraints.page_of(draft)) - used
                };
                let total = drafts.iter().map(empty).sum::<u64>();
                parallel::map(drafts.iter_mut(), |draft| {
                    single_page::shrink(
                        constraints,
                        draft,
                        self.budget.share(empty(draft), total).share(1, 2),
                    );
                });
            }
        }
    }

    /// Shrinks pages that must be equal, by bisecting for the smallest size that needs no more of
    /// them.
    fn shrink_equal_pages(&self, solution: &mut Solution) {
        let constraints = &self.constraints;
        let share = constraints
            .total_area(self.members)
            .div_ceil(solution.rank.pages);
        let present = |solution: &Solution| {
            solution
                .drafts
                .iter()
                .map(|draft| constraints.page_of(draft))
                .fold(Size::default(), enclosing)
        };
        let mut sizes = self.common_sizes();
        sizes.retain(|&limit| {
            constraints.capacity(limit) >= share
                && Constraints {
                    limit,
                    ..*constraints
                }
                .refuse_large_items()
                .is_ok()
        });
        let mut sizes = &sizes[..];
        let budget = self.budget.share(1, 12);
        loop {
            let area = present(solution).area();
            sizes = &sizes[..sizes.partition_point(|size| size.area() < area)];
            // The answer is usually near the small end.
            let middle = sizes.len() / 4;
            let Some(&limit) = sizes.get(middle) else {
                return;
            };
            match MultiPage::run(
                &Constraints {
                    limit,
                    ..*constraints
                },
                self.members,
                solution.affinity,
                budget,
            ) {
                Ok(drafts) if drafts.len() <= solution.drafts.len() => solution.drafts = drafts,
                _ => sizes = &sizes[middle + 1..],
            }
        }
    }

    /// Allowed page sizes by ascending area: every power of two, or else the limit scaled down.
    fn common_sizes(&self) -> Vec<Size> {
        let constraints = &self.constraints;
        let Size { width, height } = constraints.limit;
        let mut sizes: Vec<Size> = if constraints.options.fixed_size {
            vec![constraints.limit]
        } else if constraints.options.power_of_two {
            let halvings = |side: u32| (0..=side.ilog2()).map(move |shift| side >> shift);
            halvings(width)
                .flat_map(|width| halvings(height).map(move |height| Size::new(width, height)))
                .collect_vec()
        } else {
            (1..=256)
                .map(|part| Size::new((width * part).div_ceil(256), (height * part).div_ceil(256)))
                .collect_vec()
        };
        let least = constraints.page_for(Size::new(0, 0));
        for size in &mut sizes {
            *size = constraints.round_up(enclosing(*size, least));
        }
        sort::by_key(&mut sizes, |size| {
            (size.area(), size.width.max(size.height), size.height)
        });
        sizes.dedup();
        sizes
    }
}
