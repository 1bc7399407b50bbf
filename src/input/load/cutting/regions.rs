//! Cuts named rectangles out of a part.

use super::part::{Part, check_steps, crop};
use crate::atlas::{CollectVec, name};
use crate::host::{Error, ErrorKind, Limits, Result};
use crate::input::gather::NamedSource;
use crate::options::rules::Region;
use crate::runtime::Rect;

/// One part for each region of each of `parts`. The pictures are `zoom` times as large as those
/// that the regions were written for.
pub(super) fn cut_regions(
    source: &NamedSource,
    parts: &[Part],
    regions: &[Region],
    zoom: f64,
    limits: &Limits,
) -> Result<Vec<Part>> {
    let rects = regions.iter().map(|it| zoomed(it.rect, zoom)).collect_vec();
    let (path, cels) = (
        &source.source.path,
        parts.iter().flat_map(|part| &part.cels),
    );
    let count = cels.clone().count();
    limits.check_sprites(path, count.saturating_mul(rects.len()))?;
    let steps: usize = parts.iter().map(Part::steps).sum();
    check_steps(source, steps.saturating_mul(rects.len()), limits)?;
    for size in cels.map(|cel| cel.image.size()) {
        let outside = regions
            .iter()
            .zip(&rects)
            .filter(|(_, rect)| !rect.is_inside(size));
        Error::gather(outside.map(|(region, rect)| {
            source.bad_input(format_args!(
                "is {size}, but its region {:?} covers {} at {}, {}; change the image or the `regions` rule",
                region.name, rect.size(), rect.x, rect.y
            ))
        }))?;
    }
    // Regions may overlap, so they can hold far more than the file does.
    let pixels = rects
        .iter()
        .map(|it| it.size().area())
        .fold(0, u64::saturating_add);
    (limits.check_pixels("its regions", pixels.saturating_mul(count as u64)))
        .map_err(|cause| Error::at(ErrorKind::Limit, path, cause))?;

    let mut cut = Vec::new();
    for part in parts {
        cut.extend(regions.iter().zip(&rects).map(|(region, &rect)| Part {
            name: name::join(&part.name, &region.name),
            cels: part.cels.iter().map(|cel| crop(cel, rect)).collect_vec(),
            is_numbered: part.is_numbered,
            animations: part.animations.clone(),
            timing: part.timing.clone(),
            lanes: Vec::new(),
        }));
    }
    Ok(cut)
}

/// Its edges are rounded, so that regions that touch still do.
fn zoomed(rect: Rect, zoom: f64) -> Rect {
    let edges = [rect.x, rect.y, rect.right(), rect.bottom()];
    let [left, top, right, bottom] = edges.map(|edge| (f64::from(edge) * zoom).round() as u32);
    Rect::new(left, top, (right - left).max(1), (bottom - top).max(1))
}
