//! From sprites to a layout, and from the layout to pages and an atlas.

use std::collections::HashMap;

use rayon::prelude::*;

use super::plan::Plan;
use crate::atlas::{AtlasData, FrameData, FrameMeta, OwnedAtlas, PageData};
use crate::cache::{Cache, Digest, Reader, Stored, Writer};
use crate::compose;
use crate::error::{Error, ErrorKind, Result, some_of};
use crate::layout::{self, Item, Layout, LayoutError, Placement};
use crate::pixels::Image;
use crate::runtime::{Point, Rect, Rotation, Size};
use crate::sprite::{Cast, Region, Regions, Sprite};

/// Places every region.
pub(super) fn arrange(
    cast: &Cast<'_>,
    regions: &Regions,
    plan: &Plan<'_>,
    cache: &Cache,
) -> Result<Layout> {
    let mut items: Vec<_> = regions
        .regions
        .iter()
        .map(|region| Item::new(region.pixels.size()))
        .collect();
    let mut groups = HashMap::new();
    for (sprite, &region) in cast.sprites.iter().zip(&regions.of_sprite) {
        let may_turn = sprite.effects.rotate.unwrap_or(plan.settings.layout.rotate)
            && sprite.picture.nine_slice.is_none();
        items[region].upright |= !may_turn;
        if let Some(group) = &sprite.effects.group {
            let next = groups.len() as u32;
            items[region].group = Some(*groups.entry(group).or_insert(next));
        }
    }
    keep_animations_together(&mut items, cast, regions, plan.layout.max_size);

    let key = Digest::of("layout").value(&plan.layout).value(&items);
    let layout = cache.value_or(key, || layout::pack(&items, &plan.layout));
    let layout = layout.map_err(|cause| explain(&cause, &cast.sprites, regions))?;
    plan.settings.limits.check_pixels(
        "the pages",
        layout.pages.iter().map(|page| page.area()).sum(),
    )?;
    Ok(layout)
}

/// Animations that share a rectangle can only each stay on one page by staying on the same one.
/// They are joined while that leaves them small enough for a page.
fn keep_animations_together(items: &mut [Item], cast: &Cast<'_>, regions: &Regions, page: Size) {
    #[derive(Default)]
    struct Family {
        members: Vec<usize>,
        area: u64,
    }
    let mut families: Vec<Family> = Vec::new();
    for animation in cast
        .animations
        .iter()
        .filter(|animation| animation.frames.len() > 1)
    {
        let (id, mut family, mut related) = (families.len() as u32, Family::default(), Vec::new());
        for region in animation
            .frames
            .iter()
            .map(|&frame| regions.of_sprite[frame])
        {
            match items[region].affinity {
                None => {
                    items[region].affinity = Some(id);
                    family.members.push(region);
                    family.area += items[region].size.area();
                }
                Some(other) if other != id => related.push(other as usize),
                Some(_) => {}
            }
        }
        for other in related {
            if family.area + families[other].area <= page.area() / 4 * 3 {
                let other = std::mem::take(&mut families[other]);
                for &region in &other.members {
                    items[region].affinity = Some(id);
                }
                family.members.extend(other.members);
                family.area += other.area;
            }
        }
        families.push(family);
    }
}

fn explain(cause: &LayoutError, sprites: &[Sprite<'_>], regions: &Regions) -> Error {
    let at_fault =
        |&(_, region): &(&Sprite<'_>, &usize)| cause.items().binary_search(region).is_ok();
    let concerned: Vec<_> = sprites
        .iter()
        .zip(&regions.of_sprite)
        .filter(at_fault)
        .map(|(sprite, _)| sprite)
        .collect();
    if let LayoutError::TooLarge { room, .. } = cause {
        let each = concerned.iter().map(|sprite| {
            let size = sprite.picture.pixels.size();
            let trimmed = if size == sprite.picture.source_size {
                ""
            } else {
                " after trimming"
            };
            let message = format!(
                "the sprite {:?} is {size}{trimmed}, but a page has room for {room}; \
                 raise `max_size` (--max-size) or make the image smaller",
                sprite.name
            );
            Error::at(ErrorKind::DoesNotFit, sprite.origin.path, message)
        });
        if let Err(error) = Error::gather(each) {
            return error;
        }
    }
    let Some(first) = concerned.first() else {
        return Error::options(cause);
    };
    let group = first
        .effects
        .group
        .as_ref()
        .filter(|_| matches!(cause, LayoutError::GroupTooLarge { .. }));
    let whose = group.map_or("the sprites".into(), |group| format!("group {group:?}"));
    let names = some_of(concerned.iter().map(|sprite| &sprite.name));
    Error::new(ErrorKind::DoesNotFit, format!("{cause} ({whose}: {names})"))
}

fn rotation(placement: &Placement, plan: &Plan<'_>) -> Rotation {
    if placement.rotated {
        plan.turn
    } else {
        Rotation::None
    }
}

/// Draws the pages, freeing each region's pixels as it goes.
pub(super) fn paint(regions: Vec<Region>, layout: &Layout, plan: &Plan<'_>) -> Vec<Image> {
    let mut by_page: Vec<Vec<_>> = layout.pages.iter().map(|_| Vec::new()).collect();
    for (region, placement) in regions.into_iter().zip(&layout.placements) {
        by_page[placement.page].push((region, placement));
    }
    let paint_page = |(regions, &size): (Vec<(Region, &Placement)>, &Size)| {
        let mut page = Image::blank(size);
        for (region, placement) in regions {
            compose::place(
                &mut page,
                &region.pixels,
                placement.position,
                rotation(placement, plan),
                plan.extrude,
            );
        }
        page
    };
    by_page
        .into_par_iter()
        .zip(&layout.pages)
        .map(paint_page)
        .collect()
}

/// The frames keep the sprites' order.
pub(super) fn describe(
    cast: Cast<'_>,
    region_of_sprite: &[usize],
    layout: &Layout,
    plan: &Plan<'_>,
) -> Result<OwnedAtlas> {
    let page = |(index, &size)| PageData {
        file_name: plan.page_file(index, layout.pages.len()),
        size,
    };
    let frame = |(Sprite { name, picture, .. }, &region): (Sprite<'_>, &usize)| {
        let placement = &layout.placements[region];
        let rotation = rotation(placement, plan);
        FrameData {
            name,
            page: placement.page,
            rect: Rect::at(placement.position, rotation.apply(picture.pixels.size())),
            rotation,
            source_size: picture.source_size,
            offset: picture.offset,
            meta: FrameMeta {
                pivot: picture.pivot,
                nine_slice: picture.nine_slice,
                boxes: picture.boxes,
            },
        }
    };
    let parts = AtlasData {
        pages: layout.pages.iter().enumerate().map(page).collect(),
        frames: cast
            .sprites
            .into_iter()
            .zip(region_of_sprite)
            .map(frame)
            .collect(),
        animations: cast.animations,
        alpha_mode: plan.settings.texture.alpha_mode(),
    };
    OwnedAtlas::new(parts).map_err(|cause| Error::new(ErrorKind::DoesNotFit, cause))
}

impl Stored for Layout {
    fn write(&self, out: &mut Writer) {
        out.list(&self.pages, |out, page| {
            out.numbers(&[page.width, page.height])
        });
        out.list(&self.placements, |out, at| {
            out.numbers(&[
                at.page as u32,
                at.position.x,
                at.position.y,
                at.rotated.into(),
            ])
        });
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(Self {
            pages: input.list(|input| {
                input
                    .numbers()
                    .map(|[width, height]| Size::new(width, height))
            })?,
            placements: input.list(|input| {
                let [page, x, y, rotated] = input.numbers()?;
                Some(Placement {
                    page: page as usize,
                    position: Point::new(x, y),
                    rotated: rotated != 0,
                })
            })?,
        })
    }
}
