//! From sprites to cutouts: trim each sprite, finish its pixels, and merge the equal ones.

mod cutouts;
mod dedupe;
mod finish;
mod hit_mask;
mod trim;

pub(crate) use cutouts::{Cutout, CutoutUse, Cutouts};
pub(crate) use hit_mask::with_hit_masks;

use crate::cache::Cache;
use crate::error::Result;
use crate::settings::Plan;
use crate::source::{SourceImages, Sprite, SpriteAnimation};

/// Uses `images` up, so that no sprite's pixels are in memory twice.
pub(crate) fn cut(
    sprites: &[Sprite<'_>],
    animations: &[SpriteAnimation<'_>],
    images: Vec<Option<SourceImages<'_>>>,
    plan: &Plan,
    cache: &Cache,
) -> Result<Cutouts> {
    let kept = trim::kept_rects(sprites, animations, &plan.cut);
    let finished = finish::finish(sprites, &kept, images, plan, cache)?;
    Ok(dedupe::dedupe(sprites, &kept, finished, plan))
}
