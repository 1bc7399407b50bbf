//! Finds the entry of a palette that is nearest to a colour.

use super::colour_map::{ColourMap, Rgba};
use crate::atlas::sort;

pub(super) const GREY: i32 = 128;

/// A colour as it looks over mid-grey, and its alpha. The distance between two of these is how
/// different they look on a background that may be dark or light.
pub(super) fn over_grey([red, green, blue, alpha]: Rgba) -> [i32; 4] {
    let alpha = alpha as i32;
    let background = GREY * (255 - alpha) + 127;
    [
        (red as i32 * alpha + background) / 255,
        (green as i32 * alpha + background) / 255,
        (blue as i32 * alpha + background) / 255,
        alpha,
    ]
}

struct PaletteEntry {
    over_grey: [i32; 4],
    /// The sum of `over_grey`.
    sum: i32,
    index: u8,
}

/// At most 256 colours. If one is transparent, it is the first.
pub(in crate::output::texture) struct Palette {
    colours: Vec<Rgba>,
    /// The visible colours, by ascending sum.
    entries: Box<[PaletteEntry]>,
    /// For each colour that has been looked up, its index plus one.
    known: ColourMap,
}

impl Palette {
    pub fn new(colours: Vec<Rgba>) -> Self {
        let (mut entries, mut known) = (Vec::new(), ColourMap::new());
        for (index, &colour) in (0..=u8::MAX).zip(&colours) {
            // Different translucent colours can be equal over grey, and each must find itself.
            *known.entry(colour) = u64::from(index) + 1;
            let over_grey = over_grey(colour);
            let sum = over_grey.iter().sum();
            entries.extend((colour[3] > 0).then_some(PaletteEntry {
                over_grey,
                sum,
                index,
            }));
        }
        sort::by_key(&mut entries, |entry| entry.sum);
        Self {
            colours,
            entries: entries.into(),
            known,
        }
    }

    pub fn colours(&self) -> &[Rgba] {
        &self.colours
    }

    /// The index of the nearest colour. Transparent pixels get index 0, and opaque ones get only
    /// opaque colours.
    pub fn index_of(&mut self, colour: Rgba) -> u8 {
        if colour[3] == 0 {
            return 0;
        }
        let known = self.known.entry(colour);
        if *known == 0 {
            *known = u64::from(search(&self.entries, colour)) + 1;
        }
        (*known - 1) as u8
    }

    /// The nearest colour, as [`index_of`](Self::index_of) finds it. Transparent pixels become zero.
    pub fn nearest(&mut self, colour: Rgba) -> Rgba {
        let index = self.index_of(colour) as usize;
        if colour[3] == 0 || index >= self.colours.len() {
            [0; 4]
        } else {
            self.colours[index]
        }
    }
}

/// Works outwards from the entries with the same sum as `colour`. Sums that differ by `d` are at a
/// squared distance of at least `d² / 4`, which ends the search after a few entries.
fn search(entries: &[PaletteEntry], colour: Rgba) -> u8 {
    let [red, green, blue, alpha] = over_grey(colour);
    let sum = red + green + blue + alpha;
    let start = entries.partition_point(|entry| entry.sum < sum) as isize;
    let (mut best, mut least, count) = (0, i32::MAX / 4, entries.len() as isize);
    for (mut at, step) in [(start, 1), (start - 1, -1)] {
        while at >= 0 && at < count {
            let entry = &entries[at as usize];
            if (entry.sum - sum) * (entry.sum - sum) >= least * 4 {
                break;
            }
            let [r, g, b, a] = entry.over_grey;
            let distance = (r - red) * (r - red)
                + (g - green) * (g - green)
                + (b - blue) * (b - blue)
                + (a - alpha) * (a - alpha);
            if distance < least && (alpha < 255 || a == 255) {
                (best, least) = (entry.index, distance);
            }
            at += step;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_what_trying_every_entry_finds() {
        let mut rng = fastrand::Rng::with_seed(0);
        let mut colour = || {
            [
                rng.u8(..),
                rng.u8(..),
                rng.u8(..),
                rng.u8(1..).saturating_mul(2),
            ]
        };
        let colours: Vec<_> = (0..200).map(|_| colour()).collect();
        let mut palette = Palette::new(colours.clone());
        for wanted in (0..2000).map(|_| colour()) {
            let distance = |other: Rgba| -> i32 {
                let pairs = over_grey(wanted).into_iter().zip(over_grey(other));
                pairs.map(|(a, b)| (a - b).pow(2)).sum()
            };
            let allowed = colours
                .iter()
                .filter(|other| wanted[3] < 255 || other[3] == 255);
            let least = allowed.map(|&other| distance(other)).min();
            assert_eq!(Some(distance(palette.nearest(wanted))), least, "{wanted:?}");
        }
    }
}
