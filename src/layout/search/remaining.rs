//! The items that a fill has yet to place.

use super::shapes::{NONE, Shape, ShapeTable};

#[derive(Clone)]
pub(super) struct Remaining {
    /// How many of each class are left.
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

impl Remaining {
    pub fn new(table: &ShapeTable) -> Self {
        let counts: Box<[usize]> = table
            .classes
            .iter()
            .map(|class| class.items.len())
            .collect();
        let mut alive: Box<[u64]> = vec![0; table.words].into();
        let [mut widths, mut heights] = [&table.widths, &table.heights]
            .map(|index| Lengths::new(index.lengths[0], index.longest));
        for (index, shape) in table.shapes.iter().enumerate() {
            alive[index / 64] |= 1 << (index % 64);
            widths.add(shape.width, counts[shape.class]);
            heights.add(shape.height, counts[shape.class]);
        }
        Self {
            counts,
            alive,
            first_word: 0,
            widths,
            heights,
            area: table.area,
            required_area: table.required_area,
        }
    }

    pub fn take(&mut self, table: &ShapeTable, shape: &Shape) {
        self.area -= shape.area;
        if shape.required {
            self.required_area -= shape.area;
        }
        self.counts[shape.class] -= 1;
        let shapes = &table.classes[shape.class].shapes;
        self.take_shape(table, shapes[0]);
        if shapes[1] != shapes[0] {
            self.take_shape(table, shapes[1]);
        }
    }

    fn take_shape(&mut self, table: &ShapeTable, index: usize) {
        let shape = &table.shapes[index];
        self.widths.take(shape.width);
        self.heights.take(shape.height);
        if self.counts[shape.class] == 0 && self.area > 0 {
            self.alive[index >> 6] ^= 1 << (index & 63);
            while self.alive[self.first_word] == 0 {
                self.first_word += 1;
            }
        }
    }

    /// Adds the first `most` shapes that fit in `width` by `height` to the list.
    pub fn list_fitting(
        &self,
        table: &ShapeTable,
        width: usize,
        height: usize,
        most: usize,
        list: &mut Shortlist,
    ) {
        let (widths, heights) = (&table.widths, &table.heights);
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
        while word < table.words {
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
    pub const CAPACITY: usize = 48;
    pub const EMPTY: Self = Self {
        shapes: [NONE; Self::CAPACITY],
        count: 0,
    };
}

/// The lengths of the remaining shapes along one axis.
#[derive(Clone)]
pub(super) struct Lengths {
    /// How many shapes remain of each length up to `longest_pair`.
    pub counts: Box<[u32]>,
    pub shortest: usize,
    /// The most that two lengths could ever add up to.
    pub longest_pair: usize,
    /// A bit for each length that remains, and the same bits counted down from `longest_pair`.
    rising: Box<[u64]>,
    falling: Box<[u64]>,
}

impl Lengths {
    fn new(shortest: usize, longest: usize) -> Self {
        let longest_pair = 2 * longest;
        let bits: Box<[u64]> = vec![0; longest_pair / 64 + 2].into();
        Self {
            counts: vec![0; longest_pair + 1].into(),
            shortest,
            longest_pair,
            rising: bits.clone(),
            falling: bits,
        }
    }

    fn add(&mut self, length: usize, count: usize) {
        if self.counts[length] == 0 {
            self.toggle(length);
        }
        self.counts[length] += count as u32;
    }

    fn toggle(&mut self, length: usize) {
        let mirrored = self.longest_pair - length;
        self.rising[length >> 6] ^= 1 << (length & 63);
        self.falling[mirrored >> 6] ^= 1 << (mirrored & 63);
    }

    fn take(&mut self, length: usize) {
        self.counts[length] -= 1;
        if self.counts[length] == 0 {
            self.toggle(length);
            while self.shortest < self.longest_pair && self.counts[self.shortest] == 0 {
                self.shortest += 1;
            }
        }
    }

    /// Whether two remaining lengths add up to `sum`, which is at most `longest_pair`. Sliding the
    /// falling bits along the rising ones tests 64 pairs at a time.
    pub fn has_pair(&self, sum: usize) -> bool {
        let (half, offset) = (sum >> 1, self.longest_pair - sum);
        let (skip, shift) = (offset >> 6, offset & 63);
        let mut word = self.shortest >> 6;
        while word <= half >> 6 {
            let partners = self.falling[skip + word] >> shift
                | self.falling[skip + word + 1] << 1 << (63 - shift);
            let mut pairs = self.rising[word] & partners;
            if word == half >> 6 && half + half == sum && self.counts[half] < 2 {
                pairs &= !(1 << (half & 63));
            }
            if pairs != 0 {
                return true;
            }
            word += 1;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_exactly_the_sums_of_two_lengths() {
        let mut left = vec![3, 40, 40, 63, 64, 100, 129, 200];
        let mut lengths = Lengths::new(3, 200);
        for &length in &left {
            lengths.add(length, 1);
        }
        while !left.is_empty() {
            for sum in 0..=400 {
                let expected = (0..left.len()).any(|a| (0..a).any(|b| left[a] + left[b] == sum));
                assert_eq!(lengths.has_pair(sum), expected, "{sum} from {left:?}");
            }
            lengths.take(left.remove(left.len() / 3));
        }
    }
}
