//! Finds a place for every cutout.

use super::arranged::{Arranged, Misfit, Place};
use super::arranger::Arranger;
use super::{costly_jpegs, diced, large, originals, standalone, whole_animations};
use crate::atlas::CollectVec;
use crate::host::cache::Cache;
use crate::host::{Error, ErrorKind, Result, Warnings, some_of};
use crate::input::load::{Sprite, SpriteAnimation, too_large};
use crate::layout::{LayoutError, Placement};
use crate::options::settings::Plan;
use crate::stages::cut::{CutoutUse, Cutouts};

/// Keeping animations whole may add to `cutouts`, since a cutout lies on only one page.
pub(crate) fn arrange(
    sprites: &[Sprite<'_>],
    animations: &[SpriteAnimation<'_>],
    cutouts: &mut Cutouts,
    plan: &Plan,
    cache: &Cache,
    warnings: &mut Warnings,
) -> Result<Arranged> {
    standalone::check(sprites, cutouts, plan)?;
    let alone = standalone::set_aside(cutouts);
    let mut arranged = arrange_shared(sprites, animations, cutouts, plan, cache)?;
    standalone::add_pages(alone, cutouts, &mut arranged, plan)?;
    let pixels = plan.page_sets.pixels_in_all(arranged.area());
    plan.read.limits.check_pixels("the pages", pixels)?;
    large::warn(sprites, &cutouts.of_sprite, &arranged, plan, warnings);
    arranged.originals = originals::find(sprites, cutouts, &arranged, plan, cache)?;
    costly_jpegs::warn(sprites, cutouts, &arranged, plan, cache, warnings);
    Ok(arranged)
}

/// Lays out the pages that sprites share.
fn arrange_shared(
    sprites: &[Sprite<'_>],
    animations: &[SpriteAnimation<'_>],
    cutouts: &mut Cutouts,
    plan: &Plan,
    cache: &Cache,
) -> Result<Arranged> {
    let lay_out = |cutouts: &Cutouts| {
        let arranger = Arranger {
            sprites,
            animations,
            cutouts,
            plan,
            cache,
        };
        match &plan.dice {
            None => whole(&arranger),
            Some(dice) => no_larger_than_whole(diced::arrange(&arranger, dice), &arranger),
        }
    };
    let mut arranged =
        lay_out(cutouts).map_err(|misfit| explain(&misfit, sprites, &cutouts.of_sprite, plan))?;
    let mut formats = plan.output.formats.iter();
    if arranged.pages.len() > 1 && formats.any(|format| format.needs_whole_animations()) {
        let arranger = Arranger {
            sprites,
            animations,
            cutouts,
            plan,
            cache,
        };
        let mended = whole_animations::ties(arranger, &arranged)
            .and_then(|ties| ties.lay_out(cutouts, lay_out));
        arranged = mended.unwrap_or(arranged);
    }
    Ok(arranged)
}

fn whole(arranger: &Arranger<'_>) -> Result<Arranged, Misfit> {
    let cutouts = &arranger.cutouts.distinct;
    // Under the grid strategy, even an empty item would take a cell.
    let shared = (0..cutouts.len())
        .filter(|&it| !cutouts[it].is_standalone)
        .collect_vec();
    let layout = arranger.pack_whole(&shared, &arranger.plan.layout.options)?;
    let mut placements = vec![Placement::default(); cutouts.len()];
    for (cutout, placement) in shared.into_iter().zip(layout.placements) {
        placements[cutout] = placement;
    }
    Ok(Arranged {
        pages: layout.pages,
        places: placements.into_iter().map(Place::Whole).collect_vec(),
        extrude: arranger.plan.layout.extrude,
        originals: Vec::new(),
    })
}

/// Aprons can cost more than dicing saves. Then nothing is diced.
fn no_larger_than_whole(
    diced: Result<Arranged, Misfit>,
    arranger: &Arranger<'_>,
) -> Result<Arranged, Misfit> {
    let cutouts = arranger.cutouts.distinct.iter();
    let least_whole_area: u64 = cutouts.map(|cutout| cutout.image().size().area()).sum();
    let diced_area = diced.as_ref().map_or(u64::MAX, Arranged::area);
    if diced_area <= least_whole_area {
        return diced;
    }
    match whole(arranger) {
        Ok(whole) if whole.area() < diced_area => Ok(whole),
        _ => diced,
    }
}

/// Says in terms of sprites what the rectangle packer says in terms of items.
fn explain(
    Misfit { cause, cutouts }: &Misfit,
    sprites: &[Sprite<'_>],
    uses: &[CutoutUse],
    plan: &Plan,
) -> Error {
    let sets = &plan.page_sets;
    let is_at_fault = |(_, used): &(_, &CutoutUse)| cutouts.binary_search(&used.cutout).is_ok();
    let concerned = sprites.iter().zip(uses).filter(is_at_fault).collect_vec();
    if let LayoutError::TooLarge { room, .. } = cause {
        let each = (concerned.iter())
            .map(|(sprite, used)| too_large(sprite, used.rect.size(), *room, plan));
        if let Err(error) = Error::gather(each) {
            return error;
        }
    }
    let Some((first, _)) = concerned.first() else {
        return Error::options(cause);
    };
    let whose = match (&first.rules.sprite.group, cause) {
        (Some(group), LayoutError::GroupTooLarge { .. }) => format!("group {group:?}"),
        _ => "the sprites".into(),
    };
    let names = some_of(concerned.iter().map(|(sprite, _)| &sprite.name));
    let mut message = format!("{cause} ({whose}: {names})");
    let (first, largest) = (sets.resolutions[0].scale, sets.largest().scale);
    if largest != first {
        message +=
            &format!("; these sizes are at scale {first}, but `max_size` holds at scale {largest}");
    }
    Error::new(ErrorKind::DoesNotFit, message)
}
