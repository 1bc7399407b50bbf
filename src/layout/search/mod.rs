//! The search for the fewest and smallest pages. `docs/packing.md` explains the method.
//!
//! From the top down: [`spread`] deals items to pages, [`page`] fills or shrinks one page by a
//! [`hunt`] through many [`attempt`]s, and each attempt is one greedy [`fill`].
//!
//! Build scripts run unoptimised, where every call costs. So what runs for each step of a fill uses
//! index loops over boxed slices, and `if` rather than `min`. All arithmetic is on integers, which
//! makes the result the same on every platform.

mod attempt;
mod budget;
mod catalogue;
mod fill;
mod hunt;
mod loose;
mod page;
mod random;
mod skyline;
mod spread;
mod stock;
mod style;
mod targets;
mod tied;

use rayon::prelude::*;

use super::cluster::Oversized;
use super::rules::{Draft, Rules, enclosing};
use crate::runtime::Size;
use budget::Budget;
use spread::{Affinity, Spread};

pub(super) fn arrange(rules: &Rules, members: &[usize]) -> Result<Vec<Draft>, Oversized> {
    let search = Search {
        rules: *rules,
        members,
        budget: Budget::new(rules.options.effort),
    };
    let mut plan = search.plan();
    // Turning must never cost a page or a power of two, so a result that is not provably the best
    // competes with the one that the same call would give without it.
    let upright = Search {
        rules: Rules {
            rotate: false,
            ..*rules
        },
        ..search
    };
    let room = rules.largest_item();
    if rules.rotate
        && plan
            .as_ref()
            .map_or(true, |plan| plan.rank > search.bound())
        && members
            .iter()
            .all(|&item| rules.items[item].size.fits_in(room))
    {
        plan = match (plan, upright.plan()) {
            (Ok(turned), Ok(upright)) if upright.rank < turned.rank => Ok(upright),
            (Err(_), Ok(upright)) => Ok(upright),
            (plan, _) => plan,
        };
    }
    let mut plan = plan?;
    if !rules.options.power_of_two {
        search.shrink(&mut plan);
    }
    Ok(plan.drafts)
}

/// What no amount of tidiness makes up for. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    pages: u64,
    /// The total area if pages are powers of two, and otherwise zero.
    area: u64,
}

/// Every member on some page.
struct Plan {
    drafts: Vec<Draft>,
    affinity: Affinity,
    rank: Rank,
}

#[derive(Clone, Copy)]
struct Search<'a> {
    rules: Rules<'a>,
    members: &'a [usize],
    budget: Budget,
}

impl Search<'_> {
    /// Settles the rank, giving up affinities only as far as that improves it.
    fn plan(&self) -> Result<Plan, Oversized> {
        let bound = self.bound();
        if bound.pages == 1
            && let Some(draft) =
                page::fit(&self.rules, self.members, self.budget.share(1, Budget::FIT))
        {
            return Ok(self.ranked(vec![draft], Affinity::Whole));
        }
        let spread = |affinity, parts| {
            let drafts = Spread::run(
                &self.rules,
                self.members,
                affinity,
                self.budget.share(1, parts),
            )?;
            Ok(self.ranked(drafts, affinity))
        };
        let whole = spread(Affinity::Whole, 6)?;
        if whole.rank <= bound {
            return Ok(whole);
        }
        let Some(free) = spread(Affinity::Ignored, 4)
            .ok()
            .filter(|free| free.rank < whole.rank)
        else {
            return Ok(whole);
        };
        let has_affinities = self
            .members
            .iter()
            .any(|&item| self.rules.items[item].affinity.is_some());
        let mostly = has_affinities
            .then(|| spread(Affinity::Mostly, 6).ok())
            .flatten();
        Ok(mostly
            .filter(|mostly| mostly.rank <= free.rank)
            .unwrap_or(free))
    }

    /// Pages that are powers of two have to be shrunk before their rank is known.
    fn ranked(&self, drafts: Vec<Draft>, affinity: Affinity) -> Plan {
        let mut plan = Plan {
            rank: Rank {
                pages: drafts.len() as u64,
                area: 0,
            },
            drafts,
            affinity,
        };
        if self.rules.options.power_of_two {
            self.shrink(&mut plan);
            plan.rank.area = self
                .rules
                .layout(&plan.drafts)
                .pages
                .iter()
                .map(|page| page.area())
                .sum();
        }
        plan
    }

    /// The rank that the members' area alone demands.
    fn bound(&self) -> Rank {
        let rules = &self.rules;
        let (area, capacity) = (rules.total_area(self.members), rules.capacity(rules.limit));
        // Items over half the room both ways cannot share a page.
        let room = rules.room(rules.limit);
        let is_large = |reach: Size| reach.width * 2 > room.width && reach.height * 2 > room.height;
        let large = self.members.iter().filter(|&&item| {
            is_large(rules.reach(item, false)) && is_large(rules.reach(item, rules.may_turn(item)))
        });
        let pages = area.div_ceil(capacity).max(large.count() as u64);
        if !rules.options.power_of_two {
            return Rank { pages, area: 0 };
        }
        let smallest = |area: u64| {
            let fitting = self
                .common_sizes()
                .into_iter()
                .find(|&page| rules.capacity(page) >= area);
            fitting.unwrap_or(rules.limit).area()
        };
        let area = if rules.options.equal_pages {
            pages * smallest(area.div_ceil(pages))
        } else if area > (pages - 1) * capacity {
            (pages - 1) * rules.limit.area() + smallest(area - (pages - 1) * capacity)
        } else {
            0
        };
        Rank { pages, area }
    }

    /// Makes the pages as small as it can without adding one.
    fn shrink(&self, plan: &mut Plan) {
        let rules = &self.rules;
        match &mut plan.drafts[..] {
            [only] => page::shrink(rules, only, self.budget),
            _ if rules.options.equal_pages => self.shrink_alike(plan),
            drafts => {
                // Each page's share of the steps is its share of the empty area.
                let empty = |draft: &Draft| {
                    let used: u64 = draft.iter().map(|spot| rules.area(spot.item)).sum();
                    rules.capacity(rules.page_of(draft)) - used
                };
                let total = drafts.iter().map(empty).sum::<u64>();
                drafts.par_iter_mut().for_each(|draft| {
                    page::shrink(
                        rules,
                        draft,
                        self.budget.share(empty(draft), total).share(1, 2),
                    );
                });
            }
        }
    }

    /// Bisects for the smallest limit that needs no more pages.
    fn shrink_alike(&self, plan: &mut Plan) {
        let rules = &self.rules;
        let share = rules.total_area(self.members).div_ceil(plan.rank.pages);
        let present = |plan: &Plan| {
            plan.drafts
                .iter()
                .map(|draft| rules.page_of(draft))
                .fold(Size::default(), enclosing)
        };
        let mut sizes = self.common_sizes();
        sizes.retain(|&limit| {
            rules.capacity(limit) >= share
                && super::refuse_large_items(&Rules { limit, ..*rules }).is_ok()
        });
        let mut sizes = &sizes[..];
        let budget = self.budget.share(1, 12);
        loop {
            let area = present(plan).area();
            sizes = &sizes[..sizes.partition_point(|size| size.area() < area)];
            // The answer is usually near the small end.
            let middle = sizes.len() / 4;
            let Some(&limit) = sizes.get(middle) else {
                return;
            };
            match Spread::run(
                &Rules { limit, ..*rules },
                self.members,
                plan.affinity,
                budget,
            ) {
                Ok(drafts) if drafts.len() <= plan.drafts.len() => plan.drafts = drafts,
                _ => sizes = &sizes[middle + 1..],
            }
        }
    }

    /// Allowed page sizes by ascending area: every power of two, or else the limit scaled down.
    fn common_sizes(&self) -> Vec<Size> {
        let rules = &self.rules;
        let Size { width, height } = rules.limit;
        let mut sizes: Vec<Size> = if rules.options.fixed_size {
            vec![rules.limit]
        } else if rules.options.power_of_two {
            let halvings = |side: u32| (0..=side.ilog2()).map(move |shift| side >> shift);
            halvings(width)
                .flat_map(|width| halvings(height).map(move |height| Size::new(width, height)))
                .collect()
        } else {
            (1..=256)
                .map(|part| Size::new((width * part).div_ceil(256), (height * part).div_ceil(256)))
                .collect()
        };
        let least = rules.page_for(Size::new(0, 0));
        for size in &mut sizes {
            *size = rules.round_up(enclosing(*size, least));
        }
        sizes.sort_by_key(|size| (size.area(), size.width.max(size.height), size.height));
        sizes.dedup();
        sizes
    }
}
