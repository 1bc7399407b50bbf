//! Deals items out to as few pages as it can, one page at a time.

use super::budget::Budget;
use super::loose::Loose;
use super::page;
use super::tied::{Cluster, Tied};
use crate::layout::cluster::{Oversized, Ties, clusters};
use crate::layout::rules::{Draft, Rules};

/// How hard to keep items with the same affinity together. Groups always are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Affinity {
    /// Split only those that fit on no page.
    Whole,
    /// Split a few for each page, to fill it.
    Mostly,
    Ignored,
}

pub(super) struct Spread<'a> {
    rules: &'a Rules<'a>,
    capacity: u64,
    tied: Tied<'a>,
    loose: Loose<'a>,
    placed: Vec<bool>,
    /// The area not yet placed.
    area: u64,
}

impl<'a> Spread<'a> {
    /// Fills pages of the largest size until every member is placed. The pages share `budget`, and
    /// one that could be the last gets as much again, since success saves a page.
    pub fn run(
        rules: &'a Rules<'a>,
        members: &[usize],
        affinity: Affinity,
        budget: Budget,
    ) -> Result<Vec<Draft>, Oversized> {
        let mut spread = Self::new(rules, members, affinity);
        let per_page = budget.share(1, spread.area.div_ceil(spread.capacity).max(2) - 1);
        let mut drafts = Vec::new();
        while spread.area > 0 {
            let mut last = None;
            if spread.area <= spread.capacity && !drafts.is_empty() {
                let rest: Vec<usize> = members
                    .iter()
                    .copied()
                    .filter(|&item| !spread.placed[item])
                    .collect();
                last = page::fit(rules, &rest, budget);
            }
            let draft = match last {
                Some(draft) => draft,
                None => spread.next_page(affinity, per_page)?,
            };
            for spot in &draft {
                spread.placed[spot.item] = true;
                spread.area -= rules.area(spot.item);
            }
            drafts.push(draft);
        }
        if affinity == Affinity::Ignored {
            restore_order(rules, &mut drafts);
        }
        Ok(drafts)
    }

    fn new(rules: &'a Rules<'a>, members: &[usize], affinity: Affinity) -> Self {
        let capacity = rules.capacity(rules.limit);
        let ties = if affinity == Affinity::Ignored {
            Ties::Groups
        } else {
            Ties::GroupsAndAffinities
        };
        let sets = clusters(rules.items, members, ties);
        let any_tied = sets.len() < members.len();
        let (mut tied, mut loose) = (Vec::new(), Vec::new());
        for items in sets {
            let area = rules.total_area(&items);
            // A large item would never get its turn if it had to wait for the clusters.
            if items.len() > 1 || (any_tied && area > capacity / 16) {
                tied.push(Cluster { items, area });
            } else {
                loose.extend(items);
            }
        }
        Self {
            rules,
            capacity,
            tied: Tied::new(rules, tied),
            loose: Loose::new(rules, loose),
            placed: vec![false; rules.items.len()],
            area: rules.total_area(members),
        }
    }

    fn next_page(&mut self, affinity: Affinity, budget: Budget) -> Result<Draft, Oversized> {
        let mut allowance = self.capacity;
        if affinity == Affinity::Mostly {
            self.loosen(self.capacity * 2 / 5);
            allowance = self.capacity * 4 / 5;
        }
        while let Some(largest) = self.tied.clusters.last() {
            if largest.area <= self.capacity {
                let loose = self.loose.offer(&self.placed);
                if let Some(draft) = self.tied.take_page(allowance, &loose, budget) {
                    return Ok(draft);
                }
            }
            let largest = self.tied.clusters.len() - 1;
            if !self.dissolve(largest) {
                return Err(Oversized(self.tied.clusters.remove(largest).items));
            }
        }
        // Requiring the largest keeps pages from using up the small items and leaving the rest.
        let loose = self.loose.offer(&self.placed);
        let mut area = 0;
        let large = loose.iter().take_while(|&&item| {
            area += self.rules.area(item);
            area <= self.capacity / 2
        });
        let (required, optional) = loose.split_at(large.count().max(1));
        Ok(page::fill(self.rules, required, optional, budget))
    }

    /// Breaks a cluster into its groups and loose items. Returns false if it is a single group.
    fn dissolve(&mut self, cluster: usize) -> bool {
        let parts = clusters(
            self.rules.items,
            &self.tied.clusters[cluster].items,
            Ties::Groups,
        );
        if parts.len() == 1 {
            return false;
        }
        self.tied.clusters.remove(cluster);
        for items in parts {
            match items[..] {
                [item] => self.loose.add(item),
                _ => self.tied.add(Cluster {
                    area: self.rules.total_area(&items),
                    items,
                }),
            }
        }
        true
    }

    /// Dissolves the smallest clusters until the loose items cover `wanted`.
    fn loosen(&mut self, wanted: u64) {
        let tied: u64 = self.tied.clusters.iter().map(|cluster| cluster.area).sum();
        let (mut loose, mut cluster) = (self.area - tied, 0);
        while loose < wanted
            && let Some(&Cluster { area, .. }) = self.tied.clusters.get(cluster)
        {
            if self.dissolve(cluster) {
                loose += area;
            } else {
                cluster += 1;
            }
        }
    }
}

/// Swaps equal items so that they run through the pages in input order. Frames of an animation are
/// neighbours there and often of one size, so this reunites many at no cost.
fn restore_order(rules: &Rules, drafts: &mut [Draft]) {
    let mut spots: Vec<_> = drafts
        .iter_mut()
        .flatten()
        .filter(|spot| rules.items[spot.item].group.is_none())
        .collect();
    let kind = |item: usize| {
        let size = rules.items[item].size;
        (size.width, size.height, rules.may_turn(item))
    };
    spots.sort_by_cached_key(|spot| kind(spot.item));
    for run in spots.chunk_by_mut(|a, b| kind(a.item) == kind(b.item)) {
        let mut items: Vec<usize> = run.iter().map(|spot| spot.item).collect();
        items.sort_unstable();
        for (spot, item) in run.iter_mut().zip(items) {
            spot.item = item;
        }
    }
}
