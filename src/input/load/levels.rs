//! Finds the sprites and the animations that the tiles of level editors show.

use std::collections::HashMap;
use std::path::Path;

use super::drawings::density;
use super::sprite::{AnimationOrigin, Sprite, SpriteAnimation};
use crate::atlas::{AnimationEntry, CollectVec, TileMapData, name};
use crate::host::{Warning, Warnings};
use crate::input::level::{Levels, Picture, Slot, TileAnimation};
use crate::options::settings::PageSetPlan;
use crate::runtime::{Rect, natural_order};

pub(super) struct TileSprites<'s, 'a> {
    levels: &'s Levels,
    /// In natural order.
    sprites: &'s [Sprite<'a>],
    index_of: HashMap<(&'a Path, Rect), usize>,
}

impl<'s, 'a> TileSprites<'s, 'a> {
    pub(super) fn new(levels: &'s Levels, sprites: &'s [Sprite<'a>]) -> Self {
        let (mut by_slot, mut cuts) = (HashMap::new(), HashMap::new());
        for (index, sprite) in sprites.iter().enumerate() {
            let Some(cut) = &sprite.origin.tile_cut else {
                continue;
            };
            let path = &*sprite.origin.source.path;
            cuts.insert(path, cut);
            by_slot.insert(
                (path, Slot::Named(name::split(&sprite.name).1.to_owned())),
                index,
            );
            if sprite.image.cel == 0 {
                by_slot.insert((path, Slot::Whole), index);
            }
        }
        let mut index_of = HashMap::new();
        for (path, cut) in cuts {
            // Of two sprites for one rectangle, the first has its boxes.
            let found = cut.slots.iter().rev().filter_map(|(rect, slot)| {
                Some(((path, *rect), *by_slot.get(&(path, slot.clone()))?))
            });
            index_of.extend(found);
        }
        Self {
            levels,
            sprites,
            index_of,
        }
    }

    fn sprite_of(&self, picture: Picture) -> Option<usize> {
        let image = &self.levels.catalogue.images[picture.image];
        // An export gives way to its drawing, which has its name.
        let twin = || {
            self.sprites
                .binary_search_by(|it| natural_order(&it.name, &image.name))
                .ok()
        };
        let found = self.index_of.get(&(&*image.path, picture.rect)).copied();
        found.or_else(|| twin().filter(|_| picture.rect.size() == image.size))
    }

    /// The shares of its sprite's width and height that scaling has added to `picture`.
    fn padding_of(&self, picture: Picture, plan: &PageSetPlan) -> Option<[f32; 2]> {
        let sprite = &self.sprites[self.sprite_of(picture)?];
        let factor = plan.density(0) / density(sprite.origin, plan).0;
        let share = |own: u32, padded: u32| match 1.0 - f64::from(own) * factor / f64::from(padded)
        {
            ..1e-6 => 0.0,
            share => share as f32,
        };
        Some([
            share(picture.rect.width, sprite.size.width),
            share(picture.rect.height, sprite.size.height),
        ])
    }

    /// Those of animated tiles whose every step has a sprite.
    pub(super) fn animations(&self) -> Vec<SpriteAnimation<'a>> {
        let animation = |TileAnimation {
                             name,
                             pictures,
                             durations,
                         }: &TileAnimation| {
            let frames = pictures
                .iter()
                .map(|&it| self.sprite_of(it))
                .collect::<Option<Vec<_>>>()?;
            let origin = AnimationOrigin::File(self.sprites[*frames.first()?].origin);
            let data = AnimationEntry {
                durations: durations.clone(),
                ..AnimationEntry::new(name, frames)
            };
            Some(SpriteAnimation::new(data, origin))
        };
        self.levels
            .catalogue
            .animations
            .iter()
            .filter_map(animation)
            .collect_vec()
    }

    /// The maps, with indexes into the sprites and `animations`, which are in natural order.
    pub(super) fn maps(
        &self,
        animations: &[SpriteAnimation<'_>],
        plan: &PageSetPlan,
        warnings: &mut Warnings,
    ) -> Vec<TileMapData> {
        let catalogue = &self.levels.catalogue;
        let mut maps = Vec::new();
        for (file, map) in &self.levels.maps {
            let (mut map, mut lacking) = (map.clone(), None);
            map.set_padding(&|index| {
                self.padding_of(catalogue.pictures[index], plan)
                    .unwrap_or_default()
            });
            let mut sprite = |index: usize| {
                let picture = catalogue.pictures[index];
                self.sprite_of(picture).or_else(|| {
                    lacking = Some(&catalogue.images[picture.image].name);
                    None
                })
            };
            map.renumber(&mut sprite, &mut |index| {
                index_among(animations, &catalogue.animations[index].name)
            });
            let message = |name| {
                format!(
                    "is baked without some tiles of {name:?}, since that has no sprite for them"
                )
            };
            warnings.extend(lacking.map(|name| Warning::from(message(name)).at(file)));
            maps.push(map);
        }
        maps
    }
}

/// `animations` are in natural order.
pub(super) fn index_among(animations: &[SpriteAnimation<'_>], name: &str) -> Option<usize> {
    animations
        .binary_search_by(|it| natural_order(&it.data.name, name))
        .ok()
}
