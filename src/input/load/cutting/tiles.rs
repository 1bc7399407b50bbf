//! Cuts a file as the files of level editors ask.

use std::collections::HashMap;

use super::cut_up::{Pictures, cut_up};
use crate::atlas::CollectVec;
use crate::host::{Limits, Result};
use crate::input::decode::{Cel, Document};
use crate::input::gather::NamedSource;
use crate::input::level::{Slot, TileCut};
use crate::input::load::sprite_image::SpriteImage;
use crate::runtime::{Point, Rect, Size};

/// Like [`cut_up`], with what `cut` adds.
pub(in crate::input::load) fn cut_tiles(
    source: &NamedSource,
    cut: &TileCut,
    mut document: Document,
    zoom: Option<f64>,
    limits: &Limits,
) -> Result<Pictures> {
    let zoomed = |rect: Rect| {
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height]
            .map(|it| (f64::from(it) * zoom.unwrap_or(1.0)).round() as u32);
        Rect::new(x, y, width.max(1), height.max(1))
    };
    let padded = cut
        .padded_size
        .map(|size| zoomed(Rect::at(Point::default(), size)));
    let areas = cut
        .parts
        .iter()
        .map(|(_, rect)| zoomed(*rect).size())
        .chain(padded.map(Rect::size));
    let pixels = areas.map(Size::area).fold(0, u64::saturating_add);
    (limits.check_pixels(
        "its tiles",
        pixels.saturating_mul(document.cels.len() as u64),
    ))
    .map_err(|cause| source.bad_input(cause))?;
    limits.check_sprites(&source.source.path, cut.parts.len())?;

    // The editors show the first frame. A file that is split into layers has no such picture.
    let first = document
        .cels
        .first()
        .filter(|cel| cel.name.is_none() && !cut.parts.is_empty());
    let first = first.map(|cel| SpriteImage::whole(cel.image.clone()));
    let part = |(name, rect): &(String, Rect)| {
        Some(Cel {
            name: Some(name.clone()),
            ..first.as_ref()?.part(zoomed(*rect)).into()
        })
    };
    let parts = cut.parts.iter().filter_map(part).collect_vec();
    if let Some(rect) = padded {
        for cel in &mut document.cels {
            cel.image = SpriteImage::whole(cel.image.clone()).into_part(rect);
        }
    }
    let mut pictures = match cut.has_only_parts && !parts.is_empty() {
        true => Pictures::default(),
        false => cut_up(source, document, zoom, limits)?,
    };
    // These numbers only pair the parts with those of the file's companions.
    pictures.cels.extend((1 << 31..).zip(parts));
    if zoom.is_none() {
        add_boxes(&mut pictures, cut, source.grid().is_some());
    }
    Ok(pictures)
}

fn add_boxes(pictures: &mut Pictures, cut: &TileCut, has_cells: bool) {
    let by_slot: HashMap<_, _> = cut
        .boxes
        .iter()
        .rev()
        .map(|(slot, boxes)| (slot, boxes))
        .collect();
    for (number, cel) in &mut pictures.cels {
        let slot = match &cel.name {
            Some(name) => Slot::Named(name.clone()),
            None if has_cells => Slot::Named(number.to_string()),
            None => Slot::Whole,
        };
        if let Some(boxes) = by_slot.get(&slot) {
            cel.meta.marks.boxes.extend_from_slice(boxes);
        }
    }
}
