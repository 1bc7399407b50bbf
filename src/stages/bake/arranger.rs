//! Gives rectangles to `layout/` on behalf of the cutouts.

use super::arranged::Misfit;
use super::large;
use crate::atlas::CollectVec;
use crate::host::cache::{Cache, Digest, stored_struct};
use crate::input::load::{Sprite, SpriteAnimation};
use crate::layout::{self, Item, Layout, LayoutError, Options, Placement};
use crate::options::settings::Plan;
use crate::runtime::Size;
use crate::stages::cut::Cutouts;

stored_struct!(Layout { pages, placements });
stored_struct!(Placement {
    page,
    position,
    rotated
});

#[derive(Clone, Copy)]
pub(super) struct Arranger<'a> {
    pub sprites: &'a [Sprite<'a>],
    pub animations: &'a [SpriteAnimation<'a>],
    pub cutouts: &'a Cutouts,
    pub plan: &'a Plan,
    pub cache: &'a Cache,
}

impl Arranger<'_> {
    /// Places these cutouts, which are in order, each as one rectangle.
    pub(super) fn pack_whole(
        &self,
        cutouts: &[usize],
        options: &Options,
    ) -> Result<Layout, Misfit> {
        let mut item_of = vec![None; self.cutouts.distinct.len()];
        let mut items = Vec::with_capacity(cutouts.len());
        for &cutout in cutouts {
            item_of[cutout] = Some(items.len());
            items.push(self.cutouts.distinct[cutout].item());
        }
        self.pack(items, |cutout| item_of[cutout], options)
            .map_err(|cause| Misfit {
                cutouts: cause
                    .items()
                    .iter()
                    .map(|&item| cutouts[item])
                    .collect_vec(),
                cause,
            })
    }

    /// `item_of` gives an item that shows a cutout, if there is one.
    pub(super) fn pack(
        &self,
        mut items: Vec<Item>,
        item_of: impl Fn(usize) -> Option<usize>,
        options: &Options,
    ) -> Result<Layout, LayoutError> {
        let item_of_sprite = |sprite: usize| item_of(self.cutouts.of_sprite[sprite].cutout);
        keep_animations_together(
            &mut items,
            self.animations,
            item_of_sprite,
            options.max_size,
        );
        let has_large_pages = self.plan.layout.has_large_pages;
        let key = Digest::of("layout").value(&(options, has_large_pages, &items));
        self.cache.value_or(key, || match has_large_pages {
            true => large::pack(&items, options),
            false => layout::pack(&items, options),
        })
    }
}

/// Asks for each animation to stay on one page. Animations that share a cutout can only do so on
/// the same page, so they are joined while that leaves them small enough for one.
fn keep_animations_together(
    items: &mut [Item],
    animations: &[SpriteAnimation<'_>],
    item_of_sprite: impl Fn(usize) -> Option<usize>,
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
        for item in animation
            .data
            .frames
            .iter()
            .filter_map(|&sprite| item_of_sprite(sprite))
        {
            match items[item].affinity {
                None => {
                    items[item].affinity = Some(id);
                    family.members.push(item);
                    family.area += items[item].size.area();
                }
                Some(other) if other != id => related.push(other as usize),
                Some(_) => {}
            }
        }
        for other in related {
            if family.area + families[other].area <= page.area() / 4 * 3 {
                let other = std::mem::take(&mut families[other]);
                for &item in &other.members {
                    items[item].affinity = Some(id);
                }
                family.members.extend(other.members);
                family.area += other.area;
            }
        }
        families.push(family);
    }
}
