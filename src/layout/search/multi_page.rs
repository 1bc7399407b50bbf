//! Distributes items over as few pages as it can, one page at a time.

use super::budget::Budget;
use super::cluster_queue::{Cluster, ClusterQueue};
use super::loose_items::LooseItems;
use super::single_page;
use crate::atlas::{CollectVec, sort};
use crate::layout::cluster::{Oversized, Ties, clusters};
use crate::layout::constraints::{Constraints, Draft};

/// How hard to keep items with the same affinity together. Groups always are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Affinity {
    /// Split an affinity only if it fits on no page.
    Whole,
    /// Split a few affinities for each page, to fill its gaps.
    Mostly,
    Ignored,
}

pub(super) struct MultiPage<'a> {
    constraints: &'a Constraints<'a>,
    capacity: u64,
    tied: ClusterQueue<'a>,
    loose: LooseItems<'a>,
    placed: Vec<bool>,
    /// The area not yet placed.
    area: u64,
}

impl<'a> MultiPage<'a> {
    /// Fills pages of the largest size until every member is placed. The pages share `budget`. A
    /// page that could be the last gets the whole budget again, since success there saves a page.
    pub fn run(
        constraints: &'a Constraints<'a>,
        members: &[usize],
        affinity: Affinity,
        budget: Budget,
    ) -> Result<Vec<Draft>, Oversized> {
        let mut state = Self::new(constraints, members, affinity);
        let per_page = budget.share(1, state.area.div_ceil(state.capacity).max(2) - 1);
        let mut drafts = Vec::new();
        while state.area > 0 {
            let mut last = None;
            if state.area <= state.capacity && !drafts.is_empty() {
                let rest: Vec<usize> = members
                    .iter()
                    .copied()
                    .filter(|&item| !state.placed[item])
                    .collect_vec();
                last = single_page::fit(constraints, &rest, budget);
            }
            let draft = match last {
                Some(draft) => draft,
                None => state.next_page(affinity, per_page)?,
            };
            for entry in &draft {
                state.placed[entry.item] = true;
                state.area -= constraints.area(entry.item);
            }
            drafts.push(draft);
        }
        if affinity == Affinity::Ignored {
            restore_order(constraints, &mut drafts);
        }
        Ok(drafts)
    }

    fn new(constraints: &'a Constraints<'a>, members: &[usize], affinity: Affinity) -> Self {
        let capacity = constraints.capacity(constraints.limit);
        let ties = if affinity == Affinity::Ignored {
            Ties::Groups
        } else {
            Ties::GroupsAndAffinities
        };
        let sets = clusters(constraints.items, members, ties);
        let any_tied = sets.len() < members.len();
        let (mut tied, mut loose) = (Vec::new(), Vec::new());
        for items in sets {
            let area = constraints.total_area(&items);
            // A large single item is treated as a cluster. As a loose item it would only be offered
            // the gaps, and never fit.
            if items.len() > 1 || (any_tied && area > capacity / 16) {
                tied.push(Cluster { items, area });
            } else {
                loose.extend(items);
            }
        }
        Self {
            constraints,
            capacity,
            tied: ClusterQueue::new(constraints, tied),
            loose: LooseItems::new(constraints, loose),
            placed: vec![false; constraints.items.len()],
            area: constraints.total_area(members),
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
        // The largest items are required. Otherwise early pages would use up the small items and
        // leave only large ones, which pack badly.
        let loose = self.loose.offer(&self.placed);
        let mut area = 0;
        let large = loose.iter().take_while(|&&item| {
            area += self.constraints.area(item);
            area <= self.capacity / 2
        });
        let (required, optional) = loose.split_at(large.count().max(1));
        Ok(single_page::fill(
            self.constraints,
            required,
            optional,
            budget,
        ))
    }

    /// Breaks a cluster into its groups and loose items. Returns false if it is a single group.
    fn dissolve(&mut self, cluster: usize) -> bool {
        let parts = clusters(
            self.constraints.items,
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
                    area: self.constraints.total_area(&items),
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
fn restore_order(constraints: &Constraints, drafts: &mut [Draft]) {
    let mut entries = drafts
        .iter_mut()
        .flatten()
        .filter(|entry| constraints.items[entry.item].group.is_none())
        .collect_vec();
    let kind = |item: usize| {
        let size = constraints.items[item].size;
        (size.width, size.height, constraints.may_turn(item))
    };
    sort::by_key(&mut entries, |entry| kind(entry.item));
    for run in entries.chunk_by_mut(|a, b| kind(a.item) == kind(b.item)) {
        let mut items: Vec<usize> = run.iter().map(|entry| entry.item).collect_vec();
        items.sort_unstable();
        for (entry, item) in run.iter_mut().zip(items) {
            entry.item = item;
        }
    }
}
