//! What loading gives.

use super::drawings::SourcePixels;
use super::sprite::{Sprite, SpriteAnimation};
use crate::atlas::{FontData, TileMapData, sort_by_name};

/// All that the sources hold.
#[derive(Default)]
pub(crate) struct LoadedSprites<'a> {
    /// In natural name order.
    pub sprites: Vec<Sprite<'a>>,
    /// In natural name order.
    pub animations: Vec<SpriteAnimation<'a>>,
    pub compounds: Compounds,
    /// The pixels of each source, or `None` if it gives no sprites. They are apart from the sprites so
    /// that cutting can use them up.
    pub images: Vec<Option<SourcePixels<'a>>>,
}

/// What is made of several sprites, and refers to them and to animations by their indexes.
#[derive(Default)]
pub(crate) struct Compounds {
    /// Measured at the first resolution.
    pub fonts: Vec<FontData>,
    pub tile_maps: Vec<TileMapData>,
}

impl<'a> LoadedSprites<'a> {
    /// Its frames count from the next sprite to be added.
    pub(super) fn add_animation(&mut self, mut animation: SpriteAnimation<'a>) {
        for frame in &mut animation.data.frames {
            *frame += self.sprites.len();
        }
        self.animations.push(animation);
    }

    pub(super) fn sort_sprites(&mut self) {
        let moved_to = sort_by_name(&mut self.sprites, |sprite| &sprite.name);
        for animation in &mut self.animations {
            animation.data.renumber(&moved_to);
        }
        for font in &mut self.compounds.fonts {
            font.renumber(|sprite| Some(moved_to[sprite]));
        }
    }
}
