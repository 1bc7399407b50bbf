//! Counts the colours of some art.

use super::colour_map::{ColourMap, Rgba};
use crate::atlas::{CollectVec, sort};
use crate::pixels::Image;

/// How many pixels have each colour. All transparent pixels count as one colour, which is zero.
pub(in crate::output::texture) struct Histogram(ColourMap);

impl Histogram {
    pub fn new() -> Self {
        Self(ColourMap::new())
    }

    pub fn add(&mut self, image: &Image) {
        let pixels = image.rgba().as_chunks::<4>().0;
        let (mut at, count) = (0, pixels.len());
        while at < count {
            let (start, [red, green, blue, alpha]) = (at, pixels[at]);
            while at < count
                && matches!(pixels[at], [r, g, b, a] if r == red && g == green && b == blue && a == alpha)
            {
                at += 1;
            }
            let colour = if alpha == 0 { [0; 4] } else { pixels[start] };
            *self.0.entry(colour) += (at - start) as u64;
        }
    }

    /// Each colour and its count, by ascending alpha. The order does not depend on the order of
    /// the pixels, so neither does a palette that is made from it.
    pub fn sorted(&self) -> Vec<(Rgba, u64)> {
        let mut counts: Vec<_> = self.0.iter().collect_vec();
        sort::by_key(&mut counts, |&(colour, _)| u32::from_le_bytes(colour));
        counts
    }
}
