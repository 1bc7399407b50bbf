//! Gives a cutout that is larger than the default page a page of its own.

use std::collections::HashSet;

use super::arranged::{Arranged, Place};
use crate::atlas::{CollectVec, sort};
use crate::host::{WarningKind, Warnings};
use crate::input::load::Sprite;
use crate::layout::{self, Item, Layout, LayoutError, Options};
use crate::options::settings::Plan;
use crate::runtime::Size;
use crate::stages::cut::CutoutUse;

/// The largest page that the rectangle packer takes.
const UNBOUNDED: Size = Size::new(65_536, 65_536);

/// Like [`layout::pack`], but each item that fits no page gets a further one, which is as large as
/// it must be. It shares that page only with the rest of its group.
pub(super) fn pack(items: &[Item], options: &Options) -> Result<Layout, LayoutError> {
    let too_large = match layout::pack(items, options) {
        Err(LayoutError::TooLarge { items, .. }) => items,
        other => return other,
    };
    let mut whole = Layout {
        pages: Vec::new(),
        placements: vec![Default::default(); items.len()],
    };
    for (number, members) in batches(items, &too_large).into_iter().enumerate() {
        let is_ordinary = number == 0;
        let batch_options = Options {
            max_size: if is_ordinary {
                options.max_size
            } else {
                UNBOUNDED
            },
            rotate: options.rotate && is_ordinary,
            max_pages: None,
            ..options.clone()
        };
        let batch = members
            .iter()
            .map(|&item| items[item].clone())
            .collect_vec();
        let part = match layout::pack(&batch, &batch_options) {
            Ok(part) => part,
            // Packing again with every item in its place gives an error that names the right ones.
            Err(_) if is_ordinary => {
                return layout::pack(&without_others(items, &members), options);
            }
            Err(_) => return layout::pack(items, options),
        };
        for (item, mut placement) in members.into_iter().zip(part.placements) {
            placement.page += whole.pages.len();
            whole.placements[item] = placement;
        }
        whole.pages.extend(part.pages);
    }
    match options.max_pages {
        // The user has bounded the pages, so the size is theirs to raise.
        Some(most) if whole.pages.len() > most as usize => layout::pack(items, options),
        _ => Ok(whole),
    }
}

/// The items that go on ordinary pages, and then those of each large page.
fn batches(items: &[Item], too_large: &[usize]) -> Vec<Vec<usize>> {
    let large_groups: HashSet<_> = too_large
        .iter()
        .filter_map(|&item| items[item].group)
        .collect();
    let (mut batches, mut by_group) = (vec![Vec::new()], Vec::new());
    for (index, item) in items.iter().enumerate() {
        match item.group.filter(|group| large_groups.contains(group)) {
            Some(group) => by_group.push((group, index)),
            None if too_large.binary_search(&index).is_ok() => batches.push(vec![index]),
            None => batches[0].push(index),
        }
    }
    batches.extend(
        sort::into_groups(by_group)
            .into_iter()
            .map(|(_, members)| members),
    );
    batches
}

/// `items`, with those that are not among `members` emptied.
fn without_others(items: &[Item], members: &[usize]) -> Vec<Item> {
    let mut emptied = vec![Item::new(Size::default()); items.len()];
    members
        .iter()
        .for_each(|&item| emptied[item] = items[item].clone());
    emptied
}

/// Warns of the sprites that made a page larger than the default.
pub(super) fn warn(
    sprites: &[Sprite<'_>],
    uses: &[CutoutUse],
    arranged: &Arranged,
    plan: &Plan,
    warnings: &mut Warnings,
) {
    let (ordinary, largest) = (plan.layout.options.max_size, plan.page_sets.largest());
    if arranged.pages.iter().all(|page| page.fits_in(ordinary)) {
        return;
    }
    for (sprite, used) in sprites.iter().zip(uses) {
        let Place::Whole(placement) = arranged.places[used.cutout] else {
            continue;
        };
        let (size, page) = (used.rect.size(), arranged.pages[placement.page]);
        // Small sprites may share the page, if they are in a large one's group.
        let fills_page = size.width > ordinary.width / 2 || size.height > ordinary.height / 2;
        if !page.fits_in(ordinary) && fills_page && !sprite.rules.is_quiet() {
            let size = largest.describe(size);
            let [page, ordinary] = [page, ordinary].map(|size| largest.ratio.of_size(size));
            warnings.push(WarningKind::LargeSprite.says(format_args!(
                "is {size}, so it gets a page of its own, of {page}. Some GPUs take no more than {ordinary}; \
                 set `max_size` to what yours take, or cut the image up; if it is a sheet, a `grid` rule does that"
            )).about(&sprite.name).at(sprite.path()));
        }
    }
}
