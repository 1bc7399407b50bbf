//! Picks for each piece an earlier one with the same drawing, perhaps in other colours.

use crate::bundle::pieces::Pixel;
use crate::runtime::Size;

const WORDS: usize = 8;

/// At evenly spread places, whether the colour changes from the left and from above.
struct Sketch {
    size: Size,
    edges: [u128; WORDS],
}

impl Sketch {
    fn new(pixels: &[Pixel], size: Size) -> Self {
        let width = size.width as usize;
        let places = (width..pixels.len()).step_by((pixels.len() / (WORDS * 64)) | 1);
        let mut edges = [0; WORDS];
        for (sample, at) in places.take(WORDS * 64).enumerate() {
            let across = u128::from(pixels[at] != pixels[at - 1]);
            let down = u128::from(pixels[at] != pixels[at - width]);
            edges[sample % WORDS] = edges[sample % WORDS] << 2 | across << 1 | down;
        }
        Self { size, edges }
    }

    fn likeness(&self, other: &Self) -> u32 {
        let (mut shared, mut differing) = (0, 0);
        for (own, other) in self.edges.iter().zip(other.edges) {
            shared += (own & other).count_ones();
            differing += (own ^ other).count_ones();
        }
        (2 * shared).saturating_sub(differing)
    }
}

#[derive(Default)]
pub(super) struct Finder {
    earlier: Vec<Sketch>,
}

impl Finder {
    /// How many pieces back the template of the next piece lies, or 0 if it has none.
    pub(super) fn next(&mut self, pixels: &[Pixel], size: Size) -> u8 {
        let sketch = Sketch::new(pixels, size);
        let (mut best, mut best_likeness) = (0, 0);
        for (back, other) in (1..=u8::MAX).zip(self.earlier.iter().rev()) {
            let likeness = if other.size == size {
                sketch.likeness(other)
            } else {
                0
            };
            if likeness > best_likeness {
                (best, best_likeness) = (back, likeness);
            }
        }
        self.earlier.push(sketch);
        best
    }
}
