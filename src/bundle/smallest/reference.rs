//! Picks a reference for each subimage: an earlier one of the same size with a similar drawing,
//! perhaps in other colours.

use crate::bundle::subimages::Pixel;
use crate::runtime::Size;

const WORDS: usize = 8;

/// A summary of a drawing that ignores its colours. At evenly spread pixels, it records whether the
/// colour differs from the one to the left and the one above.
struct EdgeMap {
    size: Size,
    edges: [u128; WORDS],
}

impl EdgeMap {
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

    fn similarity(&self, other: &Self) -> u32 {
        let (mut shared, mut differing) = (0, 0);
        for (own, other) in self.edges.iter().zip(other.edges) {
            shared += (own & other).count_ones();
            differing += (own ^ other).count_ones();
        }
        (2 * shared).saturating_sub(differing)
    }
}

#[derive(Default)]
pub(super) struct ReferenceFinder {
    earlier: Vec<EdgeMap>,
}

impl ReferenceFinder {
    /// How many subimages back the reference of the next subimage lies, or 0 if it has none.
    pub(super) fn next(&mut self, pixels: &[Pixel], size: Size) -> u8 {
        let edges = EdgeMap::new(pixels, size);
        let (mut best, mut best_similarity) = (0, 0);
        for (back, other) in (1..=u8::MAX).zip(self.earlier.iter().rev()) {
            let similarity = if other.size == size {
                edges.similarity(other)
            } else {
                0
            };
            if similarity > best_similarity {
                (best, best_similarity) = (back, similarity);
            }
        }
        self.earlier.push(edges);
        best
    }
}
