//! Gives each standalone cutout a page of exactly its size, after the pages that sprites share.

use std::mem;

use super::arranged::{Arranged, Place};
use crate::atlas::CollectVec;
use crate::host::{Error, ErrorKind, Result};
use crate::input::load::Sprite;
use crate::layout::Placement;
use crate::options::settings::{PerSet, Plan};
use crate::pixels::Image;
use crate::runtime::Size;
use crate::stages::cut::{CutPixels, Cutouts};

/// The pixels of the standalone cutouts, each with its index.
pub(super) struct SetAside(Vec<(usize, PerSet<CutPixels>)>);

/// A standalone page ignores the options that shape pages, but must obey `max_size` and the
/// texture's block size.
pub(super) fn check(sprites: &[Sprite<'_>], cutouts: &Cutouts, plan: &Plan) -> Result<()> {
    let faults = sprites.iter().enumerate().filter_map(|(index, sprite)| {
        let fault = fault(sprite.size, plan).filter(|_| cutouts.shown_by(index).is_standalone)?;
        let size = plan.page_sets.largest().describe(sprite.size);
        let message = format!(
            "the sprite {:?} is `standalone` and {size}, but {fault}",
            sprite.name
        );
        Some(Error::at(ErrorKind::DoesNotFit, sprite.path(), message))
    });
    Error::gather(faults)
}

fn fault(size: Size, plan: &Plan) -> Option<String> {
    const WAY_OUT: &str = "resize it, or pack it into an atlas of its own";
    let (layout, texture) = (&plan.layout, &plan.output.texture);
    let largest = plan.page_sets.largest().ratio;
    if texture.array {
        Some(
            "the pages of a `texture_array` are all of one size; pack it into an atlas of its own"
                .into(),
        )
    } else if !layout.has_large_pages && !size.fits_in(layout.options.max_size) {
        let room = largest.of_size(layout.options.max_size);
        Some(format!(
            "no page may be larger than {room}; raise `max_size`, or make the image smaller"
        ))
    } else if !(size.width.is_multiple_of(layout.block) && size.height.is_multiple_of(layout.block))
    {
        let (kind, step) = (texture.texture, largest.of(layout.block));
        let (mips, fewer) = match texture.texel() {
            1 => ("", ""),
            _ => (" with mip levels", "lower `mip_levels`, "),
        };
        Some(format!(
            "the sides of {kind} pages{mips} must be multiples of {step}; {fewer}{WAY_OUT}"
        ))
    } else if texture.needs_power_of_two() && !size.area().is_power_of_two() {
        Some(format!(
            "mip levels on this `device` need powers of two; {WAY_OUT}"
        ))
    } else {
        None
    }
}

/// Empties the standalone cutouts, so that neither the layout nor dicing gives them room.
pub(super) fn set_aside(cutouts: &mut Cutouts) -> SetAside {
    let alone = cutouts.distinct.iter_mut().enumerate();
    let alone = alone.filter(|(_, cutout)| cutout.is_standalone);
    let taken = alone.map(|(index, cutout)| {
        let empty = PerSet::only(CutPixels {
            image: Image::blank(Size::default()),
            is_on_black: false,
        });
        (index, mem::replace(&mut cutout.pixels, empty))
    });
    SetAside(taken.collect_vec())
}

/// Gives the cutouts their pixels back, and each a page.
pub(super) fn add_pages(
    SetAside(alone): SetAside,
    cutouts: &mut Cutouts,
    arranged: &mut Arranged,
    plan: &Plan,
) -> Result<()> {
    let count = alone.len();
    if count == cutouts.distinct.len() {
        arranged.pages.clear();
    }
    for (index, pixels) in alone {
        arranged.places[index] = Place::Whole(Placement {
            page: arranged.pages.len(),
            ..Placement::default()
        });
        arranged.pages.push(pixels.base().image.size());
        cutouts.distinct[index].pixels = pixels;
    }
    match (plan.layout.options.max_pages, arranged.pages.len()) {
        (Some(allowed), pages) if pages > allowed as usize => {
            let message = format!(
                "the sprites need {pages} pages, {count} of them for `standalone` ones, \
                 but `max_pages` is {allowed}; raise it"
            );
            Err(Error::new(ErrorKind::DoesNotFit, message))
        }
        _ => Ok(()),
    }
}
