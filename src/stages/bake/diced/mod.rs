//! Dices cutouts and finds a place for every piece.
//!
//! A sprite's pieces must share a page, and only the layout can tell whether they do fit. So this
//! tries, and on failure asks for less: first smaller batches, and then fewer diced sprites.

mod attempt;
mod items;
mod subjects;

use attempt::Attempt;

use super::arranged::{Arranged, Misfit, Place};
use super::arranger::Arranger;
use crate::atlas::CollectVec;
use crate::layout::{self, LayoutError};
use crate::options::settings::DicePlan;
use crate::runtime::Size;
use crate::shapes::dice;
use crate::shapes::dice::Capacity;

pub(super) fn arrange(arranger: &Arranger<'_>, dice: &DicePlan) -> Result<Arranged, Misfit> {
    let Arranger {
        sprites,
        cutouts,
        plan,
        cache,
        ..
    } = *arranger;
    let (chosen, subjects) = subjects::choose(sprites, cutouts, dice.spacing, plan);
    let diced = dice::dice(&subjects, dice.spacing, cache);

    let mut apart_options = dice.options.clone();
    apart_options.border = plan.layout.options.border;
    let largest_of = |options| layout::largest_item(options).unwrap_or_default();
    let page_area = dice.options.max_size.area();
    let capacity = Capacity {
        largest: largest_of(&dice.options),
        batch_area: page_area,
    };
    let sizes = subjects.iter().map(|subject| subject.layers[0].size());
    let mut attempt = Attempt::new(
        cutouts,
        &chosen,
        sizes,
        capacity,
        largest_of(&apart_options),
    );
    let mut items = attempt.items(&diced);
    // Where there are several pages, large batches leave gaps that nothing fills.
    if items.area(dice.spacing.gap) > page_area {
        attempt.capacity.batch_area = page_area / 4 * 3;
        items = attempt.items(&diced);
    }

    let mut arranged = loop {
        let options = dice.options_for(items.items.len());
        match arranger.pack(items.items.clone(), |it| items.first_of(it), &options) {
            Ok(layout) => break items.arranged(layout, dice.spacing.cell, plan.layout.turn),
            Err(LayoutError::GroupTooLarge { items: crowd, .. }) => {
                attempt.ask_for_less(&items, &crowd);
                items = attempt.items(&diced);
            }
            Err(cause) => {
                let cutouts = items.cutouts_of(cause.items());
                return Err(Misfit { cause, cutouts });
            }
        }
    };
    add_apart(&mut arranged, attempt.apart(), arranger, &apart_options)?;
    Ok(arranged)
}

/// Gives `cutouts` further pages, on which they lie whole.
fn add_apart(
    arranged: &mut Arranged,
    cutouts: Vec<usize>,
    arranger: &Arranger<'_>,
    options: &layout::Options,
) -> Result<(), Misfit> {
    if cutouts.is_empty() {
        return Ok(());
    }
    let layout = arranger.pack_whole(&cutouts, options)?;
    for (&cutout, mut placement) in cutouts.iter().zip(layout.placements) {
        placement.page += arranged.pages.len();
        arranged.places[cutout] = Place::Whole(placement);
    }
    arranged.pages.extend(layout.pages);
    keep_page_rules(&mut arranged.pages, options, cutouts.len())
        .map_err(|cause| Misfit { cause, cutouts })
}

/// Applies the options that concern all pages to those of two layouts together. The second had `added` items.
fn keep_page_rules(
    pages: &mut [Size],
    options: &layout::Options,
    added: usize,
) -> Result<(), LayoutError> {
    if options.equal_pages {
        let enclosing = |a: Size, b: &Size| Size::new(a.width.max(b.width), a.height.max(b.height));
        pages.fill(pages.iter().fold(Size::default(), enclosing));
    }
    match options.max_pages {
        Some(allowed) if pages.len() > allowed as usize => Err(LayoutError::TooManyPages {
            items: (0..added).collect_vec(),
            allowed,
            pages: pages.len(),
            needed: None,
        }),
        _ => Ok(()),
    }
}
