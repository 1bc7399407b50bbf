//! The rectangle packer: sizes in, placements out. It knows nothing of pixels.
//!
//! ```
//! use spritebake::Size;
//! use spritebake::layout::{Item, Options, pack};
//!
//! let items = [(64, 64), (30, 64), (96, 20)].map(|(w, h)| Item::new(Size::new(w, h)));
//! let mut options = Options::default();
//! options.max_size = Size::new(256, 256);
//!
//! let layout = pack(&items, &options)?;
//! assert_eq!(layout.pages, [Size::new(96, 86)]);
//! assert_eq!(layout.placements.len(), items.len());
//! # Ok::<(), spritebake::layout::LayoutError>(())
//! ```

mod check;
mod cluster;
mod error;
mod first_fit;
mod grid;
mod options;
mod remedy;
mod rules;
mod search;

use std::collections::BTreeMap;

pub use error::LayoutError;
pub use options::{Effort, Item, Options, Strategy};

use crate::runtime::{Point, Size};
use cluster::Oversized;
use rules::{Draft, Rules, Spot};

/// Where every item went.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layout {
    /// The size of each page. There are none if there were no items.
    pub pages: Vec<Size>,
    /// A placement for each item, in input order.
    pub placements: Vec<Placement>,
}

/// Where one item went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// An index into [`Layout::pages`].
    pub page: usize,
    /// The top-left pixel on that page.
    pub position: Point,
    /// Whether the item lies turned by a quarter, with its width and height swapped.
    pub rotated: bool,
}

/// Places every item on a page.
///
/// The search runs on the current rayon pool. The result depends on the items and options alone,
/// never on the number of threads, the build profile or the platform.
///
/// # Errors
///
/// If the options contradict each other, or the items cannot be placed within them.
pub fn pack(items: &[Item], options: &Options) -> Result<Layout, LayoutError> {
    let rules = Rules::new(items, options)?;
    refuse_large_items(&rules)?;
    let drafts = arrange(&rules).map_err(|group| remedy::group_too_large(&rules, group))?;
    let layout = rules.layout(&drafts);
    check::check(items, options, &layout)?;
    match options.max_pages {
        Some(allowed) if drafts.len() > allowed as usize => {
            Err(remedy::too_many_pages(&rules, &drafts, allowed))
        }
        _ => Ok(layout),
    }
}

fn refuse_large_items(rules: &Rules) -> Result<(), LayoutError> {
    let room = rules.largest_item();
    let is_too_large = |&item: &usize| {
        let size = rules.items[item].size;
        size.area() > 0
            && !size.fits_in(room)
            && !(rules.may_turn(item) && size.turned().fits_in(room))
    };
    let items: Vec<usize> = (0..rules.items.len()).filter(is_too_large).collect();
    if items.is_empty() {
        Ok(())
    } else {
        Err(LayoutError::TooLarge { items, room })
    }
}

/// Runs the chosen strategy, with no limit on the number of pages.
fn arrange(rules: &Rules) -> Result<Vec<Draft>, Oversized> {
    let strategy = rules.options.strategy;
    let (members, empty): (Vec<usize>, Vec<usize>) = (0..rules.items.len())
        .partition(|&item| strategy == Strategy::Grid || rules.items[item].size.area() > 0);
    let mut drafts = match strategy {
        _ if members.is_empty() => Vec::new(),
        Strategy::Search => search::arrange(rules, &members)?,
        Strategy::FirstFit => first_fit::arrange(rules, &members)?,
        Strategy::Grid => grid::arrange(rules, &members)?,
    };
    if !empty.is_empty() {
        add_empty_items(rules.items, &empty, &mut drafts);
    }
    Ok(drafts)
}

/// Puts items without area in the corner of the page that holds their group, or else their
/// affinity, or else of the first.
fn add_empty_items(items: &[Item], empty: &[usize], drafts: &mut Vec<Draft>) {
    let (mut groups, mut affinities) = (BTreeMap::new(), BTreeMap::new());
    for (page, draft) in drafts.iter().enumerate() {
        for spot in draft {
            groups.extend(items[spot.item].group.map(|group| (group, page)));
            affinities.extend(items[spot.item].affinity.map(|affinity| (affinity, page)));
        }
    }
    drafts.resize(drafts.len().max(1), Draft::new());
    for &item in empty {
        let Item {
            group, affinity, ..
        } = items[item];
        let liked = affinity
            .and_then(|affinity| affinities.get(&affinity).copied())
            .unwrap_or(0);
        let page = group.map_or(liked, |group| *groups.entry(group).or_insert(liked));
        drafts[page].push(Spot {
            item,
            position: Point::default(),
            reach: Size::default(),
            rotated: false,
        });
    }
}
