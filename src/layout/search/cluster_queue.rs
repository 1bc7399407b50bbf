//! The clusters that are still to be placed. Each goes on a page whole or not at all.

use super::budget::Budget;
use super::single_page;
use crate::atlas::{CollectVec, sort};
use crate::layout::constraints::{Constraints, Draft};

/// How many sets of clusters are tried for a page.
const TRIALS: u64 = 5;

pub(super) struct Cluster {
    pub items: Vec<usize>,
    pub area: u64,
}

pub(super) struct ClusterQueue<'a> {
    constraints: &'a Constraints<'a>,
    /// The clusters not yet placed, smallest first. Among equals, the earliest is last.
    pub clusters: Vec<Cluster>,
}

impl<'a> ClusterQueue<'a> {
    pub fn new(constraints: &'a Constraints<'a>, mut clusters: Vec<Cluster>) -> Self {
        clusters.reverse();
        sort::by_key(&mut clusters, |cluster| cluster.area);
        Self {
            constraints,
            clusters,
        }
    }

    pub fn add(&mut self, cluster: Cluster) {
        let rank = self
            .clusters
            .partition_point(|other| other.area < cluster.area);
        self.clusters.insert(rank, cluster);
    }

    /// Fills a page with the largest cluster, other clusters up to a total area of `allowance`, and
    /// `loose` items in the gaps. Returns `None` if the largest does not fit.
    pub fn take_page(
        &mut self,
        mut allowance: u64,
        loose: &[usize],
        budget: Budget,
    ) -> Option<Draft> {
        let largest = self.clusters.len() - 1;
        let (mut kept, mut best) = (vec![largest], None);
        let mut refused = Vec::new();
        for round in 0..TRIALS {
            // The first trial shows how much a page really holds, so the second starts afresh.
            let base = if round <= 1 { &kept[..1] } else { &kept };
            let trial = self.extended(base, &refused, allowance);
            if self.area_of(&trial) <= self.area_of(&kept) {
                break;
            }
            let required = self.items_of(&trial);
            let mut draft =
                single_page::fill(self.constraints, &required, loose, budget.share(1, 3));
            let missing = missing(&required, &draft);
            let (whole, broken) = self.evict_broken(&trial, &missing, &mut draft);
            if whole.first() == Some(&largest) && self.area_of(&whole) >= self.area_of(&kept) {
                (kept, best) = (whole, Some(draft));
            }
            if broken.is_empty() {
                break;
            }
            allowance = self
                .area_of(&trial)
                .saturating_sub(self.constraints.total_area(&missing) * (round + 1));
            if round > 0 {
                refused.extend(broken);
            }
        }
        let draft = best.or_else(|| {
            let items = &self.clusters[largest].items;
            let draft = single_page::fill(self.constraints, items, loose, budget);
            if missing(items, &draft).is_empty() {
                return Some(draft);
            }
            // A failure here splits an affinity or is an error, so this last try gets a full
            // budget.
            single_page::fit(
                self.constraints,
                items,
                Budget::new(self.constraints.options.effort).share(1, Budget::FIT),
            )
        })?;
        kept.sort_unstable();
        for &cluster in kept.iter().rev() {
            self.clusters.remove(cluster);
        }
        Some(draft)
    }

    /// Adds clusters to `base` so that their area comes as close to `allowance` as it can, leaving
    /// out those in `refused`.
    fn extended(&self, base: &[usize], refused: &[usize], allowance: u64) -> Vec<usize> {
        let mut barred = [base, refused].concat();
        barred.sort_unstable();
        // Takes the largest that fit, but only from those smaller than `below`.
        let greedy = |start: &[usize], below: u64| {
            let (mut trial, mut free) = (
                start.to_vec(),
                allowance.saturating_sub(self.area_of(start)),
            );
            let mut end = self
                .clusters
                .partition_point(|cluster| cluster.area < below);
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
        };
        // Passing over one of the last choices often lets smaller clusters fill the page better.
        let first = greedy(base, u64::MAX);
        let choices = (base.len()..first.len()).rev().take(6);
        let others = choices
            .map(|choice| greedy(&first[..choice], self.clusters[first[choice]].area))
            .collect_vec();
        others.into_iter().fold(first, |best, other| {
            if self.area_of(&other) > self.area_of(&best) {
                other
            } else {
                best
            }
        })
    }

    fn area_of(&self, clusters: &[usize]) -> u64 {
        clusters
            .iter()
            .map(|&cluster| self.clusters[cluster].area)
            .sum()
    }

    fn items_of(&self, clusters: &[usize]) -> Vec<usize> {
        clusters
            .iter()
            .flat_map(|&cluster| &self.clusters[cluster].items)
            .copied()
            .collect_vec()
    }

    /// Removes from `draft` every cluster that has a `missing` item. Returns the clusters that stay
    /// and those that were removed.
    fn evict_broken(
        &self,
        trial: &[usize],
        missing: &[usize],
        draft: &mut Draft,
    ) -> (Vec<usize>, Vec<usize>) {
        let is_whole = |&cluster: &usize| {
            self.clusters[cluster]
                .items
                .iter()
                .all(|item| missing.binary_search(item).is_err())
        };
        let (whole, broken): (Vec<usize>, Vec<usize>) = trial.iter().copied().partition(is_whole);
        let mut evicted = self.items_of(&broken);
        evicted.sort_unstable();
        draft.retain(|entry| evicted.binary_search(&entry.item).is_err());
        (whole, broken)
    }
}

/// Those of `items` that are not in `draft`, ascending.
fn missing(items: &[usize], draft: &Draft) -> Vec<usize> {
    let mut present: Vec<usize> = draft.iter().map(|entry| entry.item).collect_vec();
    present.sort_unstable();
    let mut missing = items.to_vec();
    missing.retain(|item| present.binary_search(item).is_err());
    missing.sort_unstable();
    missing
}
