//! Fonts that were drawn as pixels.
//!
//! Their outlines are rarely exact: strokes overlap a little, and glyphs start between two pixels.
//! So each glyph is measured from its own corner, and is then moved onto whole pixels.

use zeno::Point;

use super::outline::Outline;

/// How far a point may be from the grid, in the font's own pixels.
const TOLERANCE: f32 = 0.15;
/// The share of the coordinates that must be so near. By chance, three in ten are.
const LEAST_SHARE: f32 = 0.9;
/// No legible font has fewer of its own pixels in an em, and hardly any pixel font has more.
const OWN_SIZES: std::ops::RangeInclusive<f32> = 4.0..=64.0;

/// Coordinates of some glyphs, in ems from their own corners.
pub(super) struct Sample(Vec<f32>);

/// A size at which each of a font's own pixels is a square of whole pixels.
#[derive(Clone, Copy)]
pub(super) struct PixelGrid {
    /// The side of that square.
    side: f32,
}

impl Sample {
    /// `outlines` are in ems.
    pub(super) fn of<'a>(outlines: impl Iterator<Item = &'a Outline>) -> Self {
        let mut coordinates = Vec::new();
        for (outline, bounds) in outlines.filter_map(|it| Some((it, it.bounds()?))) {
            let from_corner = |point: Point| [point.x - bounds.min.x, bounds.max.y - point.y];
            coordinates.extend(outline.points().into_iter().flat_map(from_corner));
        }
        // A corner lies on every grid.
        coordinates.retain(|&it| it > 0.0);
        Self(coordinates)
    }

    /// The coarsest grid that the font fits when its em is so many pixels.
    pub(super) fn grid_at(&self, em: f32) -> Option<PixelGrid> {
        let fits = |own_size: f32| {
            let offsets = self.0.iter().map(|it| it * own_size);
            let near = offsets
                .filter(|it| (it - it.round()).abs() <= TOLERANCE)
                .count();
            near > 0 && near as f32 >= LEAST_SHARE * self.0.len() as f32
        };
        let sides = (1..=(em / OWN_SIZES.start()) as u32)
            .rev()
            .map(|side| side as f32);
        let mut sides = sides.filter(|side| OWN_SIZES.contains(&(em / side)));
        sides
            .find(|side| fits(em / side))
            .map(|side| PixelGrid { side })
    }
}

impl PixelGrid {
    /// `outline` is in pixels.
    pub(super) fn snap(self, outline: &mut Outline) {
        let Some(bounds) = outline.bounds() else {
            return;
        };
        let snapped = |length: f32| (length / self.side).round() * self.side;
        let (left, bottom) = (bounds.min.x, bounds.max.y);
        outline.map(&|point| {
            Point::new(
                left.round() + snapped(point.x - left),
                snapped(bottom) + snapped(point.y - bottom),
            )
        });
    }
}
