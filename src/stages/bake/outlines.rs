//! Finds the outlines that options and rules ask for.

use std::convert::Infallible;

use super::arranged::{Arranged, Place};
use crate::atlas::{CollectVec, OutlineData};
use crate::host::cache::{Cache, Digest};
use crate::host::parallel;
use crate::input::load::Sprite;
use crate::options::settings::Plan;
use crate::shapes::outline;
use crate::shapes::outline::Polygon;
use crate::stages::cut::{CutoutUse, Cutouts};

/// There is an entry for each sprite. A diced one has no outline, as its pieces do that job.
pub(crate) fn outlines(
    sprites: &[Sprite<'_>],
    cutouts: &Cutouts,
    arranged: &Arranged,
    plan: &Plan,
    cache: &Cache,
) -> Vec<Option<OutlineData>> {
    // A pixel fills its texel at the last mip level, and filtering spreads that by half a texel.
    // With several scales the polygon is found on the grid that they share, so it is whole in each.
    let (sets, unit) = (&plan.page_sets, plan.page_sets.unit);
    let texel = plan.layout.texel.div_ceil(unit);
    let reach = texel - 1 + texel.div_ceil(2);
    let outline = |(sprite, used): (&Sprite<'_>, &CutoutUse)| {
        let most = sprite.rules.sprite.outline.unwrap_or(plan.cut.outline);
        if most == 0 || matches!(arranged.places[used.cutout], Place::Diced(_)) {
            return None;
        }
        let cutout = &cutouts.distinct[used.cutout];
        let polygon = if sprite.origin.holds_data() {
            Polygon::rectangle(cutout.cells(sets))
        } else {
            let key = Digest::of("outline").value(&(cutout.digest, reach, most, sets));
            let Ok(polygon) = cache.value_or(key, || {
                Ok::<_, Infallible>(match sets.has_several() {
                    true => outline::outline(&cutout.visible_cells(sets), reach, most),
                    false => outline::outline(cutout.image(), reach, most),
                })
            });
            polygon
        };
        let vertices = polygon.vertices.iter();
        Some(OutlineData {
            vertices: vertices
                .map(|vertex| [used.rect.x + vertex.x * unit, used.rect.y + vertex.y * unit])
                .collect_vec(),
            triangles: polygon.triangles,
        })
    };
    parallel::map(sprites.iter().zip(&cutouts.of_sprite), outline)
}
