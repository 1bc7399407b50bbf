//! The items that a fill has yet to place.

use super::catalogue::{Catalogue, Index, NONE, Shape};

#[derive(Clone)]
pub(super) struct Stock {
    /// How many of each kind are left.
    pub counts: Box<[usize]>,
    /// A bit for each shape of which some are left.
    alive: Box<[u64]>,
    /// The words of `alive` before this one are zero.
    first_word: usize,
    pub widths: Lengths,
    pub heights: Lengths,
    pub area: u64,
    pub required_area: u64,
}

impl Stock {
    pub fn new(catalogue: &Catalogue) -> Self {
        let counts: Box<[usize]> = catalogue
            .kinds
            .iter()
            .map(|kind| kind.items.len())
            .collect();
        let mut alive: Box<[u64]> = vec![0; catalogue.words].into();
        let mut widths = Lengths::new(&catalogue.widths);
        let mut heights = Lengths::new(&catalogue.heights);
        for (index, shape) in catalogue.shapes.iter().enumerate() {
            alive[index / 64] |= 1 << (index % 64);
            widths.counts[shape.width] += counts[shape.kind] as u32;
            heights.counts[shape.height] += counts[shape.kind] as u32;
        }
        Self {
            counts,
            alive,
            first_word: 0,
            widths,
            heights,
            area: catalogue.area,
            required_area: catalogue.required_area,
        }
    }

    pub fn take(&mut self, catalogue: &Catalogue, shape: &Shape) {
        self.area -= shape.area;
        if shape.required {
            self.required_area -= shape.area;
        }
        self.counts[shape.kind] -= 1;
        let shapes = &catalogue.kinds[shape.kind].shapes;
        self.take_shape(catalogue, shapes[0]);
        if shapes[1] != shapes[0] {
            self.take_shape(catalogue, shapes[1]);
        }
    }

    fn take_shape(&mut self, catalogue: &Catalogue, index: usize) {
        let shape = &catalogue.shapes[index];
        self.widths.counts[shape.width] -= 1;
        self.heights.counts[shape.height] -= 1;
        if self.counts[shape.kind] == 0 && self.area > 0 {
            self.alive[index >> 6] ^= 1 << (index & 63);
            while self.alive[self.first_word] == 0 {
                self.first_word += 1;
            }
            while self.widths.counts[self.widths.shortest] == 0 {
                self.widths.shortest += 1;
            }
            while self.heights.counts[self.heights.shortest] == 0 {
                self.heights.shortest += 1;
            }
        }
    }

    /// Adds the first `most` shapes that fit in `width` by `height` to the list.
    pub fn list_fitting(
        &self,
        catalogue: &Catalogue,
        width: usize,
        height: usize,
        most: usize,
        list: &mut Shortlist,
    ) {
        let (widths, heights) = (&catalogue.widths, &catalogue.heights);
        let narrow = widths.fitting[if width < widths.longest {
            width
        } else {
            widths.longest
        }];
        let low = heights.fitting[if height < heights.longest {
            height
        } else {
            heights.longest
        }];
        let end = list.count + most;
        let mut word = self.first_word;
        while word < catalogue.words {
            let mut bits = self.alive[word] & widths.sets[narrow + word] & heights.sets[low + word];
            while bits != 0 {
                list.shapes[list.count] = word << 6 | bits.trailing_zeros() as usize;
                list.count += 1;
                if list.count == end {
                    return;
                }
                bits &= bits - 1;
            }
            word += 1;
        }
    }
}

/// The few shapes that are scored for a gap.
pub(super) struct Shortlist {
    pub shapes: [usize; Self::CAPACITY],
    pub count: usize,
}

impl Shortlist {
    pub const CAPACITY: usize = 32;
    pub const EMPTY: Self = Self {
        shapes: [NONE; Self::CAPACITY],
        count: 0,
    };
}

/// The lengths in stock along one axis.
#[derive(Clone)]
pub(super) struct Lengths {
    /// How many shapes of each length are left.
    pub counts: Box<[u32]>,
    pub shortest: usize,
    /// For each sum, the first of the index's lengths that may still be the shorter of a pair with
    /// that sum. Stock only shrinks, so no length is ruled out twice.
    witnesses: Box<[u32]>,
}

impl Lengths {
    fn new(index: &Index) -> Self {
        Self {
            counts: vec![0; 2 * index.longest + 1].into(),
            shortest: index.lengths[0],
            witnesses: vec![0; 2 * index.longest + 1].into(),
        }
    }

    /// Whether two lengths in stock add up to `sum`, which is at most twice the longest.
    pub fn has_pair(&mut self, index: &Index, sum: usize) -> bool {
        let mut witness = self.witnesses[sum] as usize;
        let found = loop {
            let short = index.lengths[witness];
            if short + short >= sum {
                break short + short == sum && self.counts[short] > 1;
            }
            if self.counts[short] > 0 && self.counts[sum - short] > 0 {
                break true;
            }
            witness += 1;
        };
        self.witnesses[sum] = witness as u32;
        found
    }
}
