//! Finds the outlines that options and rules ask for.

use std::convert::Infallible;

use rayon::prelude::*;

use super::arranged::{Arranged, Place};
use crate::atlas::OutlineData;
use crate::cache::{Cache, Digest};
use crate::cut::{CutoutUse, Cutouts};
use crate::outline::{self, Polygon};
use crate::settings::Plan;
use crate::source::Sprite;

/// There is an entry for each sprite. A diced one has no outline, as its pieces do that job.
pub(crate) fn outlines(
    sprites: &[Sprite<'_>],
    cutouts: &Cutouts,
    arranged: &Arranged,
    plan: &Plan,
    cache: &Cache,
) -> Vec<Option<OutlineData>> {
    // A pixel fills its texel at the last mip level, and filtering spreads that by half a texel.
    let reach = plan.layout.texel - 1 + plan.layout.texel.div_ceil(2);
    let outline = |(sprite, used): (&Sprite<'_>, &CutoutUse)| {
        let most = sprite.rules.sprite.outline.unwrap_or(plan.cut.outline);
        if most == 0 || matches!(arranged.places[used.cutout], Place::Diced(_)) {
            return None;
        }
        let cutout = &cutouts.distinct[used.cutout];
        let polygon = if sprite.rules.is_data() {
            Polygon::rectangle(cutout.image.size())
        } else {
            let key = Digest::of("outline").value(&(cutout.digest, reach, most));
            let Ok(polygon) = cache.value_or(key, || {
                Ok::<_, Infallible>(outline::outline(&cutout.image, reach, most))
            });
            polygon
        };
        let vertices = polygon.vertices.iter();
        Some(OutlineData {
            vertices: vertices
                .map(|vertex| [used.rect.x + vertex.x, used.rect.y + vertex.y])
                .collect(),
            triangles: polygon.triangles,
        })
    };
    sprites
        .par_iter()
        .zip(&cutouts.of_sprite)
        .map(outline)
        .collect()
}
