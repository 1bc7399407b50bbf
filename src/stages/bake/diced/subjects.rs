//! Chooses the cutouts to dice.

use std::borrow::Cow;

use crate::atlas::CollectVec;
use crate::host::parallel;
use crate::input::load::Sprite;
use crate::options::settings::Plan;
use crate::pixels::Image;
use crate::pixels::visible_box;
use crate::runtime::{Point, Rect};
use crate::shapes::dice::{Spacing, Subject};
use crate::stages::cut::Cutouts;

/// What the sprites that show one cutout ask for.
#[derive(Clone, Copy)]
struct Wish {
    is_diced: bool,
    price: Option<u32>,
    /// Where the first of them shows it.
    offset: Point,
}

/// A cutout that is given to the dicer.
pub(super) struct Chosen {
    pub cutout: usize,
    /// Where the cutout lies in the untrimmed sprite that pieces are measured in.
    pub offset: Point,
}

/// A cutout is diced if every sprite that shows it may be. Nine-slices and data never are.
pub(super) fn choose<'a>(
    sprites: &[Sprite<'_>],
    cutouts: &'a Cutouts,
    spacing: Spacing,
    plan: &Plan,
) -> (Vec<Chosen>, Vec<Subject<'a>>) {
    let mut wishes = vec![None; cutouts.distinct.len()];
    for (sprite, used) in sprites.iter().zip(&cutouts.of_sprite) {
        let rules = &sprite.rules.sprite;
        let wish = wishes[used.cutout].get_or_insert(Wish {
            is_diced: true,
            price: rules.dice_price.or(plan.cut.dice_price),
            offset: used.rect.position(),
        });
        wish.is_diced &= rules.dice.unwrap_or(plan.cut.dice)
            && sprite.meta.nine_slice.is_none()
            && !sprite.origin.holds_data();
    }
    let subject = |(index, wish): (usize, Option<Wish>)| {
        let cutout = &cutouts.distinct[index];
        let size = cutout.image().size();
        let Wish { price, offset, .. } = wish.filter(|wish| wish.is_diced && size.area() > 0)?;
        let layers = match plan.page_sets.has_several() {
            true => cutout
                .layers_for_dicing(&plan.page_sets)
                .map(Cow::Owned)
                .into(),
            false => vec![Cow::Borrowed(cutout.image())],
        };
        let unit = plan.page_sets.unit;
        let window = window(&layers[0], offset, spacing).unwrap_or(Rect::new(0, 0, unit, unit));
        let cropped = |layer: Cow<'a, Image>| match window.size() == size {
            true => layer,
            false => Cow::Owned(layer.crop(window)),
        };
        let subject = Subject {
            layers: layers.into_iter().map(cropped).collect_vec(),
            offset: Point::new(offset.x + window.x, offset.y + window.y),
            digest: cutout.digest.value(&(window, &plan.page_sets)),
            price,
            group: match plan.cut.dedupe {
                true => cutout.group.map_or(0, |group| group as usize + 1),
                false => index,
            },
        };
        Some((
            Chosen {
                cutout: index,
                offset,
            },
            subject,
        ))
    };
    parallel::map(wishes.into_iter().enumerate(), subject)
        .into_iter()
        .flatten()
        .unzip()
}

/// The box that the pieces of `image` will fill. Nothing outside it may count, since a frame knows
/// only its pieces. A blank image has none.
fn window(image: &Image, offset: Point, Spacing { cell, reach, .. }: Spacing) -> Option<Rect> {
    let visible = visible_box(image, 0)?;
    let span = |start: u32, end: u32, offset: u32, side: u32| {
        let start = (offset + start).saturating_sub(reach) / cell * cell;
        let end = (offset + end + reach).next_multiple_of(cell);
        start.saturating_sub(offset)..side.min(end - offset)
    };
    let columns = span(visible.x, visible.right(), offset.x, image.size().width);
    let rows = span(visible.y, visible.bottom(), offset.y, image.size().height);
    Some(Rect::new(
        columns.start,
        rows.start,
        columns.len() as u32,
        rows.len() as u32,
    ))
}
