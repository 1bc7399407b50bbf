//! Lets sprites with equal pixels share memory, and then a rectangle.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::{Finish, Picture, Sprite};
use crate::cache::Digest;
use crate::pixels::Image;

/// One copy of each distinct image, so that afterwards equal pixels have equal addresses.
#[derive(Default)]
pub(crate) struct PixelPool {
    by_digest: Mutex<HashMap<Digest, Vec<Weak<Image>>>>,
}

impl PixelPool {
    pub(crate) fn share(&self, picture: &mut Picture) {
        let mut by_digest = self
            .by_digest
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let candidates = by_digest.entry(picture.digest).or_default();
        match candidates
            .iter()
            .filter_map(Weak::upgrade)
            .find(|known| *known == picture.pixels)
        {
            Some(known) => picture.pixels = known,
            None => candidates.push(Arc::downgrade(&picture.pixels)),
        }
    }
}

/// The rectangles to place.
pub(crate) struct Regions {
    /// In the order of their first sprites.
    pub regions: Vec<Region>,
    /// Each sprite's place in `regions`.
    pub of_sprite: Vec<usize>,
}

/// Pixels that one or more sprites show.
pub(crate) struct Region {
    pub pixels: Arc<Image>,
}

impl Regions {
    /// With `merges`, equal sprites share a region unless they are data or in different groups.
    pub(crate) fn of(sprites: &[Sprite<'_>], merges: bool) -> Self {
        let mut regions = Vec::new();
        let mut known = HashMap::with_capacity(sprites.len());
        let mut of_sprite = Vec::with_capacity(sprites.len());
        for sprite in sprites {
            let pixels = &sprite.picture.pixels;
            let mut region = regions.len();
            if merges && sprite.finish != Finish::Untouched {
                region = *known
                    .entry((Arc::as_ptr(pixels), &sprite.effects.group))
                    .or_insert(region);
            }
            if region == regions.len() {
                regions.push(Region {
                    pixels: Arc::clone(pixels),
                });
            }
            of_sprite.push(region);
        }
        Self { regions, of_sprite }
    }
}
