//! The one-bit masks that `Frame::hit` tests.

use super::cutouts::{CutoutUse, Cutouts};
use crate::atlas::MaskData;
use crate::host::parallel;
use crate::input::load::Sprite;
use crate::pixels::Image;
use crate::runtime::Rect;

/// The mask of each sprite that has one. Masks are made from cutouts because a sprite whose cutout
/// is cached is never decoded, and no finish changes alpha.
pub(crate) fn hit_masks(sprites: &[Sprite<'_>], cutouts: &Cutouts) -> Vec<Option<MaskData>> {
    let mask = |(sprite, used): (&Sprite<'_>, &CutoutUse)| match sprite.rules.sprite.hit_mask {
        Some(false) => None,
        None if !has_stale_mask(sprite) => sprite.meta.hit_mask.clone(),
        _ => Some(hit_mask(
            cutouts.distinct[used.cutout].image(),
            used.rect,
            sprite.rules.hit_threshold(),
        )),
    };
    parallel::map(sprites.iter().zip(&cutouts.of_sprite), mask)
}

/// Whether it has brought a mask from a sheet, and been scaled since.
fn has_stale_mask(sprite: &Sprite<'_>) -> bool {
    sprite.meta.hit_mask.is_some()
        && sprite
            .origin
            .header
            .is_some_and(|it| it.size != sprite.size)
}

/// Every pixel whose alpha is above `threshold` can be hit. `image` covers `area` of its sprite.
pub(crate) fn hit_mask(image: &Image, area: Rect, threshold: u8) -> MaskData {
    let (pixels, width) = (image.rgba().as_chunks::<4>().0, area.width as usize);
    let mut bits = vec![0; MaskData::length_for(area.size()) as usize];
    let (mut at, mut row, row_length, count) = (0, 0, width.div_ceil(8), pixels.len());
    while at < count {
        let mut x = 0;
        while x < width {
            if pixels[at + x][3] > threshold {
                bits[row + x / 8] |= 0x80 >> (x % 8);
            }
            x += 1;
        }
        (at, row) = (at + width, row + row_length);
    }
    MaskData { area, bits }
}
