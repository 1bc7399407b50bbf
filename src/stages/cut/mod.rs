//! From sprites to cutouts: trim each sprite, finish its pixels, and merge the equal ones.

mod alpha;
mod common_grid;
mod cutouts;
mod dedupe;
mod drawings;
mod finish;
mod hit_mask;
mod trim;
mod visible;

pub(crate) use cutouts::{CutPixels, Cutout, CutoutUse, Cutouts};
pub(crate) use hit_mask::{hit_mask, hit_masks};

use crate::host::Result;
use crate::host::cache::Cache;
use crate::input::load::{SourcePixels, Sprite, SpriteAnimation};
use crate::options::settings::Plan;

/// Uses `images` up, so that no sprite's pixels are in memory twice.
pub(crate) fn cut(
    sprites: &[Sprite<'_>],
    animations: &[SpriteAnimation<'_>],
    images: Vec<Option<SourcePixels<'_>>>,
    plan: &Plan,
    cache: &Cache,
) -> Result<Cutouts> {
    let kept = trim::kept_rects(sprites, animations, &images, plan);
    let pixels = kept
        .iter()
        .map(|rect| rect.size().area())
        .fold(0, u64::saturating_add);
    plan.read.limits.check_pixels(
        "the sprites, at all their scales,",
        plan.page_sets.pixels_in_all(pixels),
    )?;
    let finished = finish::finish(sprites, &kept, images, plan, cache)?;
    Ok(dedupe::dedupe(sprites, &kept, finished, plan))
}
