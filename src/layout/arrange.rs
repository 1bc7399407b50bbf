//! Hands the items to the strategy that the options choose.

use std::collections::BTreeMap;

use super::cluster::Oversized;
use super::constraints::{Constraints, Draft, PlacedItem};
use super::options::{Item, Strategy};
use super::{first_fit, grid, search};
use crate::runtime::{Point, Size};

/// Runs the chosen strategy, with no limit on the number of pages.
pub(super) fn arrange(constraints: &Constraints) -> Result<Vec<Draft>, Oversized> {
    let strategy = constraints.options.strategy;
    let (members, empty): (Vec<usize>, Vec<usize>) = (0..constraints.items.len())
        .partition(|&item| strategy == Strategy::Grid || constraints.items[item].size.area() > 0);
    let mut drafts = match strategy {
        _ if members.is_empty() => Vec::new(),
        Strategy::Search => search::arrange(constraints, &members)?,
        Strategy::FirstFit => first_fit::arrange(constraints, &members)?,
        Strategy::Grid => grid::arrange(constraints, &members)?,
    };
    if !empty.is_empty() {
        add_empty_items(constraints.items, &empty, &mut drafts);
    }
    Ok(drafts)
}

/// Items without area take no room, so each goes in the corner of a page: the one that holds its
/// group, or else its affinity, or else the first.
fn add_empty_items(items: &[Item], empty: &[usize], drafts: &mut Vec<Draft>) {
    let (mut groups, mut affinities) = (BTreeMap::new(), BTreeMap::new());
    for (page, draft) in drafts.iter().enumerate() {
        for entry in draft {
            groups.extend(items[entry.item].group.map(|group| (group, page)));
            affinities.extend(items[entry.item].affinity.map(|affinity| (affinity, page)));
        }
    }
    drafts.resize(drafts.len().max(1), Draft::new());
    for &item in empty {
        let Item {
            group, affinity, ..
        } = items[item];
        let preferred = affinity
            .and_then(|affinity| affinities.get(&affinity).copied())
            .unwrap_or(0);
        let page = group.map_or(preferred, |group| *groups.entry(group).or_insert(preferred));
        drafts[page].push(PlacedItem {
            item,
            position: Point::default(),
            padded_size: Size::default(),
            rotated: false,
        });
    }
}
