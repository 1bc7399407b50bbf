//! Deals items out to as few pages as it can, one page at a time.

use std::collections::VecDeque;

use super::super::cluster::{Oversized, Ties, clusters};
use super::super::rules::{Draft, Rules};
use super::page::{self, Budget};
use super::random::Random;

/// How hard to keep items with the same affinity together. Groups always are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Affinity {
    /// Split only those that fit on no page.
    Whole,
    /// Split a few for each page, to fill it.
    Mostly,
    Ignored,
}

/// Items that go on one page or not at all.
struct Cluster {
    items: Vec<usize>,
    area: u64,
}

/// How many sets of clusters are tried for a page.
const TRIALS: u64 = 5;

pub(super) struct Spread<'a> {
    rules: &'a Rules<'a>,
    capacity: u64,
    /// The clusters not yet placed, smallest first.
    clusters: Vec<Cluster>,
    /// The items in no cluster, largest first, and again shuffled. A page sees only the front of
    /// each queue, so its cost does not grow with the number of pages. Placed items linger in them.
    largest: VecDeque<usize>,
    shuffled: VecDeque<usize>,
    placed: Vec<bool>,
    /// The area not yet placed.
    area: u64,
}

impl<'a> Spread<'a> {
    /// Fills pages of the largest size until every member is placed. The pages share `budget`, but
    /// one that could be the last gets `final_budget`, as success saves a page.
    pub fn run(
        rules: &'a Rules<'a>,
        members: &[usize],
        affinity: Affinity,
        budget: Budget,
        final_budget: Budget,
    ) -> Result<Vec<Draft>, Oversized> {
        let mut spread = Self::new(rules, members, affinity);
        let budget = budget.share(1, spread.area.div_ceil(spread.capacity).max(2) - 1);
        let mut drafts = Vec::new();
        let mut final_budget = final_budget;
        while spread.area > 0 {
            let mut draft = None;
            if spread.area <= spread.capacity {
                let rest: Vec<usize> = members
                    .iter()
                    .copied()
                    .filter(|&item| !spread.placed[item])
                    .collect();
                draft = Some(page::fill(rules, &rest, &[], final_budget))
                    .filter(|draft| draft.len() == rest.len());
                final_budget = final_budget.share(1, 4);
            }
            let draft = match draft {
                Some(draft) => draft,
                None => spread.next_page(affinity, budget, final_budget)?,
            };
            for spot in &draft {
                spread.placed[spot.item] = true;
                spread.area -= rules.area(spot.item);
            }
            drafts.push(draft);
        }
        Ok(drafts)
    }

    fn new(rules: &'a Rules<'a>, members: &[usize], affinity: Affinity) -> Self {
        let mut spread = Self {
            rules,
            capacity: rules.capacity(rules.limit),
            clusters: Vec::new(),
            largest: VecDeque::new(),
            shuffled: VecDeque::new(),
            placed: vec![false; rules.items.len()],
            area: rules.total_area(members),
        };
        let ties = if affinity == Affinity::Ignored {
            Ties::Groups
        } else {
            Ties::GroupsAndAffinities
        };
        let sets = clusters(rules.items, members, ties);
        let any_tied = sets.len() < members.len();
        let mut loose = Vec::new();
        for items in sets {
            let area = rules.total_area(&items);
            // A large item would never get its turn if it had to wait for the clusters.
            if items.len() > 1 || (any_tied && area > spread.capacity / 16) {
                spread.clusters.push(Cluster { items, area });
            } else {
                loose.extend(items);
            }
        }
        spread.clusters.reverse();
        spread.clusters.sort_by_key(|cluster| cluster.area);
        loose.sort_by_cached_key(|&item| u64::MAX - rules.area(item));
        spread.largest = loose.clone().into();
        let mut random = Random::new(0);
        for end in 1..loose.len() {
            loose.swap(end, random.below(end + 1));
        }
        spread.shuffled = loose.into();
        spread
    }

    fn next_page(
        &mut self,
        affinity: Affinity,
        budget: Budget,
        final_budget: Budget,
    ) -> Result<Draft, Oversized> {
        if affinity == Affinity::Mostly {
            self.loosen();
        }
        while let Some(largest) = self.clusters.last() {
            if largest.area <= self.capacity {
                if let Some(draft) = self.page_of_clusters(budget, final_budget) {
                    return Ok(draft);
                }
            }
            if !self.dissolve(self.clusters.len() - 1) {
                return Err(Oversized(
                    self.clusters.swap_remove(self.clusters.len() - 1).items,
                ));
            }
        }
        // Requiring the largest keeps pages from using up the small items and leaving the rest.
        let loose = self.loose_items();
        let mut area = 0;
        let large = loose.iter().take_while(|&&item| {
            area += self.rules.area(item);
            area <= self.capacity / 2
        });
        let (required, optional) = loose.split_at(large.count().max(1));
        Ok(page::fill(self.rules, required, optional, budget))
    }

    /// A page with the largest cluster, as many others as fit and loose items in the gaps, or
    /// nothing if the largest does not fit.
    fn page_of_clusters(&mut self, budget: Budget, final_budget: Budget) -> Option<Draft> {
        let loose = self.loose_items();
        let largest = self.clusters.len() - 1;
        let (mut kept, mut kept_area) = (vec![largest], self.clusters[largest].area);
        let mut best = None;
        let mut refused = Vec::new();
        let mut allowance = self.capacity - self.capacity / 100;
        for _ in 0..TRIALS {
            let trial = self.extended(&kept, &refused, allowance.saturating_sub(kept_area));
            if trial.len() == kept.len() {
                break;
            }
            let required: Vec<usize> = trial
                .iter()
                .flat_map(|&cluster| &self.clusters[cluster].items)
                .copied()
                .collect();
            let mut draft = page::fill(self.rules, &required, &loose, budget.share(1, 3));
            let (whole, broken) = self.evict_broken(&trial, &mut draft);
            let area = whole
                .iter()
                .map(|&cluster| self.clusters[cluster].area)
                .sum();
            if area >= kept_area && whole.contains(&largest) {
                (kept, kept_area, best) = (whole, area, Some(draft));
            } else {
                allowance = kept_area + (self.rules.total_area(&required) - kept_area) * 3 / 4;
            }
            refused.extend(broken);
        }
        let draft = best.or_else(|| {
            [(&loose[..], budget), (&[], final_budget)]
                .into_iter()
                .find_map(|(loose, budget)| {
                    let mut draft =
                        page::fill(self.rules, &self.clusters[largest].items, loose, budget);
                    self.evict_broken(&kept, &mut draft)
                        .1
                        .is_empty()
                        .then_some(draft)
                })
        })?;
        kept.sort_unstable();
        for &cluster in kept.iter().rev() {
            self.clusters.remove(cluster);
        }
        Some(draft)
    }

    /// `kept` and then, largest first, the clusters not `refused` whose areas fit in `free`.
    fn extended(&self, kept: &[usize], refused: &[usize], mut free: u64) -> Vec<usize> {
        let mut trial = kept.to_vec();
        let mut barred = [kept, refused].concat();
        barred.sort_unstable();
        let mut end = self.clusters.len();
        while let Some(next) = self.clusters[..end]
            .partition_point(|cluster| cluster.area <= free)
            .checked_sub(1)
        {
            if barred.binary_search(&next).is_err() {
                free -= self.clusters[next].area;
                trial.push(next);
            }
            end = next;
        }
        trial
    }

    /// Takes the clusters that are only partly there off `draft`. Returns the whole ones and those.
    fn evict_broken(&self, trial: &[usize], draft: &mut Draft) -> (Vec<usize>, Vec<usize>) {
        let mut present: Vec<usize> = draft.iter().map(|spot| spot.item).collect();
        present.sort_unstable();
        let is_whole = |&cluster: &usize| {
            self.clusters[cluster]
                .items
                .iter()
                .all(|item| present.binary_search(item).is_ok())
        };
        let (whole, broken): (Vec<usize>, Vec<usize>) = trial.iter().copied().partition(is_whole);
        let mut evicted: Vec<usize> = broken
            .iter()
            .flat_map(|&cluster| &self.clusters[cluster].items)
            .copied()
            .collect();
        evicted.sort_unstable();
        draft.retain(|spot| evicted.binary_search(&spot.item).is_err());
        (whole, broken)
    }

    /// Breaks a cluster into its groups and loose items. Returns false if it is a single group.
    fn dissolve(&mut self, cluster: usize) -> bool {
        let parts = clusters(
            self.rules.items,
            &self.clusters[cluster].items,
            Ties::Groups,
        );
        if parts.len() == 1 {
            return false;
        }
        self.clusters.remove(cluster);
        for items in parts {
            let area = self.rules.total_area(&items);
            if let [item] = items[..] {
                let rank = self
                    .largest
                    .partition_point(|&other| self.rules.area(other) >= area);
                self.largest.insert(rank, item);
                self.shuffled.push_back(item);
            } else {
                let rank = self.clusters.partition_point(|other| other.area < area);
                self.clusters.insert(rank, Cluster { items, area });
            }
        }
        true
    }

    /// Dissolves the clusters with the smallest items until there are enough to fill a page's gaps.
    fn loosen(&mut self) {
        let mut tied: u64 = self.clusters.iter().map(|cluster| cluster.area).sum();
        let mut cluster = 0;
        while cluster < self.clusters.len() && self.area - tied < self.capacity / 5 {
            let area = self.clusters[cluster].area;
            if self.dissolve(cluster) {
                tied -= area;
            } else {
                cluster += 1;
            }
        }
    }

    /// The largest loose items, in order, and then a fair sample of the others.
    fn loose_items(&mut self) -> Vec<usize> {
        let mut items = Vec::new();
        let mut draw = |queue: &mut VecDeque<usize>, pages: u64| {
            let (start, mut area) = (items.len(), 0);
            while area < pages * self.capacity {
                let Some(item) = queue.pop_front() else { break };
                if !self.placed[item] {
                    area += self.rules.area(item);
                    items.push(item);
                }
            }
            items[start..].to_vec()
        };
        let mut largest = draw(&mut self.largest, 1);
        let sample = draw(&mut self.shuffled, 3);
        largest
            .iter()
            .rev()
            .for_each(|&item| self.largest.push_front(item));
        self.shuffled.extend(&sample);
        let mut seen = largest.clone();
        seen.sort_unstable();
        largest.extend(
            sample
                .into_iter()
                .filter(|item| seen.binary_search(item).is_err()),
        );
        largest
    }
}
