//! Dices cutouts and finds a place for every piece.
//!
//! A sprite's pieces must share a page, and only the layout can tell whether they do fit. So this
//! tries, and on failure asks for less: first smaller batches, and then fewer diced sprites.

mod items;
mod subjects;

use std::collections::HashSet;

use super::arranged::{Arranged, Misfit, Place};
use super::arranger::Arranger;
use crate::dice::{self, Capacity, Keeping};
use crate::layout::{self, LayoutError};
use crate::runtime::Size;
use crate::settings::DicePlan;
use items::DicedItems;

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

    // Cutouts that are *apart* stay whole, on pages without the border that aprons need.
    let mut apart_options = dice.options.clone();
    apart_options.border = plan.layout.options.border;
    let [largest, largest_apart] = [&dice.options, &apart_options]
        .map(|options| layout::largest_item(options).unwrap_or_default());
    let fits = |cutout: usize, capacity: Size| {
        let (size, may_turn) = (
            cutouts.distinct[cutout].image.size(),
            cutouts.distinct[cutout].may_turn,
        );
        size.fits_in(capacity) || (may_turn && size.turned().fits_in(capacity))
    };
    let cutout_count = cutouts.distinct.len();
    let mut is_apart: Vec<_> = (0..cutout_count).map(|it| !fits(it, largest)).collect();
    for chosen in &chosen {
        is_apart[chosen.cutout] &= fits(chosen.cutout, largest_apart);
    }

    let page_area = dice.options.max_size.area();
    let mut capacity = Capacity {
        largest,
        batch_area: page_area,
    };
    let mut arranged = loop {
        keep_groups_together(&mut is_apart, arranger);
        let keeping = chosen.iter().map(|chosen| match is_apart[chosen.cutout] {
            true => Keeping::Dropped,
            false if fits(chosen.cutout, largest) => Keeping::OnOnePage,
            false => Keeping::OnAnyPages,
        });
        let store = diced.store(capacity, &keeping.collect::<Vec<_>>());
        let items = DicedItems::new(cutouts, &is_apart, &chosen, store);
        // Where there are several pages, large batches leave gaps that nothing fills.
        if capacity.batch_area == page_area && items.area(dice.spacing.gap) > page_area {
            capacity.batch_area = page_area / 4 * 3;
            continue;
        }
        let misfit = match arranger.pack(
            items.items.clone(),
            |cutout| items.first_of(cutout),
            &dice.options,
        ) {
            Ok(layout) => break items.arranged(layout, dice.spacing.cell, plan.layout.turn),
            Err(cause) => Misfit {
                cutouts: items.cutouts_of(cause.items()),
                cause,
            },
        };
        let (LayoutError::GroupTooLarge { items: batch, .. }, Some(&first)) =
            (&misfit.cause, misfit.cutouts.first())
        else {
            return Err(misfit);
        };
        let area: u64 = batch
            .iter()
            .map(|&item| items.items[item].size.area())
            .sum();
        if cutouts.distinct[first].group.is_some() {
            is_apart[first] = true;
        } else if misfit.cutouts.len() > 1 {
            capacity.batch_area = capacity.batch_area.min(area) / 4 * 3;
        } else {
            // Others that are about as large would fail in turn.
            for (cutout, is_apart) in is_apart.iter_mut().enumerate() {
                *is_apart |= cutout == first
                    || (items.area_of(cutout) >= area / 8 * 7 && fits(cutout, largest));
            }
        }
    };

    let apart: Vec<_> = (0..is_apart.len())
        .filter(|&cutout| is_apart[cutout])
        .collect();
    if !apart.is_empty() {
        let layout = arranger.pack_whole(&apart, &apart_options)?;
        for (&cutout, mut placement) in apart.iter().zip(layout.placements) {
            placement.page += arranged.pages.len();
            arranged.places[cutout] = Place::Whole(placement);
        }
        arranged.pages.extend(layout.pages);
        keep_page_rules(&mut arranged.pages, &dice.options).map_err(|cause| Misfit {
            cause,
            cutouts: apart,
        })?;
    }
    Ok(arranged)
}

/// Sets a whole group apart if one of its members is.
fn keep_groups_together(is_apart: &mut [bool], arranger: &Arranger<'_>) {
    let groups = arranger.cutouts.distinct.iter().map(|cutout| cutout.group);
    let apart: HashSet<_> = (groups.clone().zip(&*is_apart))
        .filter_map(|(group, &is_apart)| group.filter(|_| is_apart))
        .collect();
    for (group, is_apart) in groups.zip(is_apart) {
        *is_apart |= group.is_some_and(|group| apart.contains(&group));
    }
}

/// Applies the options that concern all pages to those of two layouts together.
fn keep_page_rules(pages: &mut [Size], options: &layout::Options) -> Result<(), LayoutError> {
    if options.equal_pages {
        let enclosing = |a: Size, b: &Size| Size::new(a.width.max(b.width), a.height.max(b.height));
        pages.fill(pages.iter().fold(Size::default(), enclosing));
    }
    match options.max_pages {
        Some(allowed) if pages.len() > allowed as usize => Err(LayoutError::TooManyPages {
            items: Vec::new(),
            allowed,
            pages: pages.len(),
            needed: None,
        }),
        _ => Ok(()),
    }
}
