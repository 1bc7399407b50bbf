//! Finds a place for every cutout.

use super::large;
use crate::cache::{Cache, Digest, stored_struct};
use crate::cut::{Cutout, CutoutUse, Cutouts};
use crate::error::{Error, ErrorKind, Result, some_of};
use crate::layout::{self, Item, Layout, LayoutError, Placement};
use crate::runtime::Size;
use crate::settings::Plan;
use crate::source::{Sprite, SpriteAnimation, too_large};
use crate::warnings::Warnings;

stored_struct!(Layout { pages, placements });
stored_struct!(Placement {
    page,
    position,
    rotated
});

/// The layout has a placement for each of `cutouts.distinct`.
pub(crate) fn arrange(
    sprites: &[Sprite<'_>],
    animations: &[SpriteAnimation<'_>],
    cutouts: &Cutouts,
    plan: &Plan,
    cache: &Cache,
    warnings: &mut Warnings,
) -> Result<Layout> {
    let item = |cutout: &Cutout| Item {
        upright: !cutout.may_turn,
        group: cutout.group,
        ..Item::new(cutout.image.size())
    };
    let options = &plan.layout.options;
    let mut items: Vec<_> = cutouts.distinct.iter().map(item).collect();
    keep_animations_together(&mut items, animations, &cutouts.of_sprite, options.max_size);

    let key = Digest::of("layout").value(&plan.layout).value(&items);
    let layout = cache.value_or(key, || match plan.layout.has_large_pages {
        true => large::pack(&items, options),
        false => layout::pack(&items, options),
    });
    let layout = layout.map_err(|cause| explain(&cause, sprites, &cutouts.of_sprite))?;
    let pixels = layout.pages.iter().map(|page| page.area()).sum();
    plan.read.limits.check_pixels("the pages", pixels)?;
    large::warn(
        sprites,
        &cutouts.of_sprite,
        &layout,
        options.max_size,
        warnings,
    );
    Ok(layout)
}

/// Asks for each animation to stay on one page. Animations that share a cutout can only do so on
/// the same page, so they are joined while that leaves them small enough for one.
fn keep_animations_together(
    items: &mut [Item],
    animations: &[SpriteAnimation<'_>],
    uses: &[CutoutUse],
    page: Size,
) {
    /// The items with one affinity.
    #[derive(Default)]
    struct Family {
        members: Vec<usize>,
        area: u64,
    }
    let mut families: Vec<Family> = Vec::new();
    for animation in animations
        .iter()
        .filter(|animation| animation.data.frames.len() > 1)
    {
        let (id, mut family, mut related) = (families.len() as u32, Family::default(), Vec::new());
        for cutout in animation
            .data
            .frames
            .iter()
            .map(|&sprite| uses[sprite].cutout)
        {
            match items[cutout].affinity {
                None => {
                    items[cutout].affinity = Some(id);
                    family.members.push(cutout);
                    family.area += items[cutout].size.area();
                }
                Some(other) if other != id => related.push(other as usize),
                Some(_) => {}
            }
        }
        for other in related {
            if family.area + families[other].area <= page.area() / 4 * 3 {
                let other = std::mem::take(&mut families[other]);
                for &cutout in &other.members {
                    items[cutout].affinity = Some(id);
                }
                family.members.extend(other.members);
                family.area += other.area;
            }
        }
        families.push(family);
    }
}

/// Says in terms of sprites what the rectangle packer says in terms of items.
fn explain(cause: &LayoutError, sprites: &[Sprite<'_>], uses: &[CutoutUse]) -> Error {
    let is_at_fault =
        |(_, used): &(_, &CutoutUse)| cause.items().binary_search(&used.cutout).is_ok();
    let concerned: Vec<_> = sprites.iter().zip(uses).filter(is_at_fault).collect();
    if let LayoutError::TooLarge { room, .. } = cause {
        let each = concerned.iter().map(|(sprite, used)| {
            too_large(
                sprite.path(),
                &sprite.name,
                sprite.size,
                used.rect.size(),
                *room,
            )
        });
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
    Error::new(ErrorKind::DoesNotFit, format!("{cause} ({whose}: {names})"))
}
