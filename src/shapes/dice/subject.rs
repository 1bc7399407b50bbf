//! What the dicer is given.

use std::borrow::Cow;

use super::strips::Costs;
use crate::host::cache::Digest;
use crate::pixels::Image;
use crate::runtime::{Point, Rect};
use crate::shapes::mask::Bounds;

/// The default price is about an 8x8 block. A large sprite has more to gain from each cut, so its
/// price grows with its area, or it would end up with hundreds of quads.
const LEAST_PRICE: u64 = 60;
const PIXELS_PER_PRICE: u64 = 640;

/// A sprite to be diced.
pub(crate) struct Subject<'a> {
    /// Finished images of one size, which is not empty. The first says which pixels are visible.
    /// Pixels are only shared if they agree in every layer.
    pub layers: Vec<Cow<'a, Image>>,
    /// Where the layers lie in the untrimmed sprite.
    pub offset: Point,
    /// A hash of the layers.
    pub digest: Digest,
    /// The pixels of a page that one more piece must save. The default follows from the size.
    pub price: Option<u32>,
    /// Only sprites with the same group share pixels.
    pub group: usize,
}

impl Subject<'_> {
    /// The part of the untrimmed sprite that the layers cover.
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::of(Rect::at(self.offset, self.layers[0].size()))
    }

    pub(super) fn costs(&self, spacing: Spacing) -> Costs {
        let by_size = (self.layers[0].size().area() / PIXELS_PER_PRICE).max(LEAST_PRICE);
        let price = self.price.map_or(by_size, u64::from);
        Costs {
            gap: spacing.gap.div_ceil(spacing.cell) as i32,
            price: price.div_ceil(u64::from(spacing.cell).pow(2)).max(1) as i64,
        }
    }
}

/// What the texture asks of pieces, in pixels.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Spacing {
    /// Sprites are cut on multiples of this. It is also the width of the apron: the sprite's own
    /// pixels round a stored rectangle, which filtering reads.
    pub cell: u32,
    /// How far filtering spreads a visible pixel. At most `cell`.
    pub reach: u32,
    /// The distance between stored rectangles on a page. At least two aprons.
    pub gap: u32,
}
