//! Clusters: sets of items that belong on one page.

use std::collections::BTreeMap;

use super::constraints::Draft;
use super::options::Item;
use crate::atlas::CollectVec;

/// What ties items together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    Groups,
    GroupsAndAffinities,
}

/// Divides `members` into the sets that `ties` connect, in the order of their first members. An
/// item without ties is a set by itself.
pub(super) fn clusters(items: &[Item], members: &[usize], ties: Ties) -> Vec<Vec<usize>> {
    // A union-find forest over positions in `members`. The root of each set is its first member.
    let mut parents: Vec<usize> = (0..members.len()).collect_vec();
    let (mut groups, mut affinities) = (BTreeMap::new(), BTreeMap::new());
    for (position, &member) in members.iter().enumerate() {
        let item = &items[member];
        let affinity = item.affinity.filter(|_| ties == Ties::GroupsAndAffinities);
        for (key, firsts) in [(item.group, &mut groups), (affinity, &mut affinities)] {
            if let Some(key) = key {
                let first = *firsts.entry(key).or_insert(position);
                let (a, b) = (root(&mut parents, first), root(&mut parents, position));
                parents[a.max(b)] = a.min(b);
            }
        }
    }
    let mut sets = vec![Vec::new(); members.len()];
    for (position, &member) in members.iter().enumerate() {
        sets[root(&mut parents, position)].push(member);
    }
    sets.retain(|set| !set.is_empty());
    sets
}

fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

/// A group that fits on no page.
pub(super) struct Oversized(pub Vec<usize>);

/// Runs a strategy that keeps the input order. `place` is given runs of items, and must keep each
/// run on one page. At first each item is its own run. If that splits a group, each group becomes
/// one run, placed where its first item comes.
pub(super) fn in_order(
    items: &[Item],
    members: &[usize],
    place: impl Fn(&[&[usize]]) -> Result<Vec<Draft>, Oversized>,
) -> Result<Vec<Draft>, Oversized> {
    let drafts = place(&members.chunks(1).collect_vec())?;
    let mut pages = BTreeMap::new();
    let is_whole = drafts.iter().enumerate().all(|(page, draft)| {
        let mut groups = draft.iter().filter_map(|entry| items[entry.item].group);
        groups.all(|group| *pages.entry(group).or_insert(page) == page)
    });
    if is_whole {
        return Ok(drafts);
    }
    let groups = clusters(items, members, Ties::Groups);
    place(&groups.iter().map(Vec::as_slice).collect_vec())
}
