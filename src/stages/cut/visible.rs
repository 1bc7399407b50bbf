//! Finds the part of a sprite that shows on the pages.

use crate::input::load::{Drawing, DrawnCel, SourcePixels, Sprite, best_for, cels_of, scaled};
use crate::options::settings::PageSetPlan;
use crate::runtime::{Rect, Size};

/// The box round what any set of pages shows of the sprite, or `None` if none shows anything.
pub(super) fn visible_on_pages(
    sprite: &Sprite<'_>,
    sources: &[Option<SourcePixels<'_>>],
    sets: &PageSetPlan,
) -> Option<Rect> {
    let Some(SourcePixels::Drawings(drawings)) = &sources[sprite.image.source] else {
        return sprite.image.visible;
    };
    let visible = |(index, drawing, cel): (usize, &Drawing<'_>, &DrawnCel)| {
        let rect = cel.visible?;
        let uses = (sets.all()).filter(|&set| best_for(drawings, set, sets) == Some(index));
        let densest = (uses.map(|set| sets.density(set.resolution))).reduce(f64::max)?;
        // Enlarging smoothly spreads a pixel half way into its neighbours.
        let spreads = cel.is_smooth && densest > drawing.density.0;
        let spread = if spreads { 0.5 } else { 0.0 };
        let factor = sets.density(0) / drawing.density.0;
        Some(covering(rect, spread, factor, scaled(cel.size, factor)))
    };
    cels_of(sprite, drawings)
        .filter_map(visible)
        .reduce(Rect::union)
}

/// The pixels that `rect`, grown by `spread` and then scaled, touches in a sprite of `size`.
fn covering(rect: Rect, spread: f64, factor: f64, size: Size) -> Rect {
    let start =
        |edge: u32, side: u32| (((f64::from(edge) - spread) * factor + 1e-3) as u32).min(side - 1);
    let end = |edge: u32, side: u32| {
        (((f64::from(edge) + spread) * factor - 1e-3).ceil() as u32).min(side)
    };
    let (x, y) = (start(rect.x, size.width), start(rect.y, size.height));
    Rect::new(
        x,
        y,
        end(rect.right(), size.width).max(x + 1) - x,
        end(rect.bottom(), size.height).max(y + 1) - y,
    )
}
