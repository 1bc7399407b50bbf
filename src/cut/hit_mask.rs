//! The one-bit masks that `Frame::hit` tests.

use super::cutouts::Cutouts;
use crate::atlas::MaskData;
use crate::parallel;
use crate::pixels::Image;
use crate::runtime::Rect;
use crate::source::Sprite;

/// The sprites, with a mask for each whose rules ask for one. Masks are made this late because a
/// sprite whose cutout is cached is never decoded, and no finish changes alpha.
pub(crate) fn with_hit_masks<'a>(
    mut sprites: Vec<Sprite<'a>>,
    cutouts: &Cutouts,
) -> Vec<Sprite<'a>> {
    let all = sprites.iter_mut().zip(&cutouts.of_sprite);
    let changed = Vec::from_iter(all.filter_map(|(sprite, used)| {
        let is_on =
            (sprite.rules.sprite.hit_mask).or_else(|| has_stale_mask(sprite).then_some(true))?;
        Some((sprite, used, is_on))
    }));
    parallel::map(changed, |(sprite, used, is_on)| {
        let image = &cutouts.distinct[used.cutout].image;
        sprite.meta.hit_mask = is_on.then(|| hit_mask(image, used.rect));
    });
    sprites
}

/// Whether it has brought a mask from a sheet, and been scaled since.
fn has_stale_mask(sprite: &Sprite<'_>) -> bool {
    sprite.meta.hit_mask.is_some()
        && sprite
            .origin
            .header
            .is_some_and(|it| it.size != sprite.size)
}

/// Every pixel that is not wholly transparent can be hit. `image` covers `area` of its sprite.
pub(crate) fn hit_mask(image: &Image, area: Rect) -> MaskData {
    let (pixels, width) = (image.rgba().as_chunks::<4>().0, area.width as usize);
    let mut bits = vec![0; MaskData::length_for(area.size()) as usize];
    let (mut at, mut row, row_length, count) = (0, 0, width.div_ceil(8), pixels.len());
    while at < count {
        let mut x = 0;
        while x < width {
            if pixels[at + x][3] != 0 {
                bits[row + x / 8] |= 0x80 >> (x % 8);
            }
            x += 1;
        }
        (at, row) = (at + width, row + row_length);
    }
    MaskData { area, bits }
}
