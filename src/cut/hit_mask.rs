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
    let ruled = sprites.iter_mut().zip(&cutouts.of_sprite);
    let ruled = Vec::from_iter(ruled.filter(|(sprite, _)| sprite.rules.sprite.hit_mask.is_some()));
    parallel::map(ruled, |(sprite, used)| {
        let is_on = sprite.rules.sprite.hit_mask == Some(true);
        sprite.meta.hit_mask = is_on.then(|| mask(&cutouts.distinct[used.cutout].image, used.rect));
    });
    sprites
}

/// Every pixel that is not wholly transparent can be hit. `image` covers `area` of its sprite.
fn mask(image: &Image, area: Rect) -> MaskData {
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
