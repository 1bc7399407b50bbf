//! The weights that score a candidate for a gap. No one set suits all art, so the search tries
//! many.

use super::random::Random;

/// No weight grows beyond this, so that scores cannot overflow.
const MOST_WEIGHT: i32 = 1 << 13;

/// Decides which gap is filled next. It is the lowest, once these penalties are added to each gap's
/// height.
#[derive(Clone, Copy, Debug)]
pub(super) struct GapOrder {
    /// The penalty for each pixel from the left wall. With a slope, the fill reaches the ceiling at
    /// one end while there is still a choice of items, and leaves only a corner for the last few.
    pub slope: usize,
    /// The penalty for each pixel of width. Narrow gaps are the hardest to fill, so they go first.
    pub narrowness: usize,
}

impl GapOrder {
    /// The weight of a pixel of height.
    pub const UNIT: usize = 16;
    pub const LOWEST: Self = Self {
        slope: 0,
        narrowness: 0,
    };

    fn random(random: &mut Random) -> Self {
        let slope = if random.chance(44) {
            4 << random.below(2)
        } else {
            0
        };
        let narrowness = if random.chance(71) {
            16 << random.below(3)
        } else {
            0
        };
        Self { slope, narrowness }
    }
}

/// Weights for the length that an item leaves unfilled, across its gap or up to the ceiling.
#[derive(Clone, Copy, Debug)]
pub(super) struct RemainderWeights {
    /// The bonus if nothing is left.
    pub exact: i32,
    /// The bonus if more items of the same length close it.
    pub repeat: i32,
    /// The penalty if it takes two items to close it, or is too long to tell.
    pub pair: i32,
    /// The penalty if no one or two items close it.
    pub open: i32,
    /// The penalty for a sliver just too thin for any item. Thinner ones cost less.
    pub sliver: i32,
    /// The further penalty for a sliver as large as the item itself.
    pub waste: i32,
}

/// One set of weights. For scale, a side whose weight is 16 adds 256 to the score each time its
/// length doubles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heuristic {
    /// Fill in columns rather than rows.
    pub transposed: bool,
    pub gap_order: GapOrder,
    /// The weights of the logarithms of an item's sides.
    pub width: i32,
    pub height: i32,
    /// The bonus for ending level with a neighbour.
    pub level: i32,
    /// The bonus if another item is as wide, and so could stand exactly on top.
    pub same_width: i32,
    /// The largest dip that is levelled off unfilled, in 4096ths of the mean item's area.
    pub levelling: i32,
    pub across: RemainderWeights,
    pub upward: RemainderWeights,
    /// The most that random noise adds to a score.
    pub noise: i32,
}

impl Heuristic {
    /// The starting point for mutation: the weights that did best on average over real and
    /// synthetic sets.
    pub const PLAIN: Self = Self {
        transposed: false,
        gap_order: GapOrder::LOWEST,
        width: 8,
        height: 19,
        level: 961,
        same_width: 74,
        levelling: 95,
        across: RemainderWeights {
            exact: 496,
            repeat: 150,
            pair: 78,
            open: 228,
            sliver: 729,
            waste: 2245,
        },
        upward: RemainderWeights {
            exact: 356,
            repeat: 14,
            pair: 7,
            open: 165,
            sliver: 742,
            waste: 883,
        },
        noise: 17,
    };

    pub fn random(random: &mut Random, may_transpose: bool) -> Self {
        let heuristic = Self {
            transposed: random.chance(50) && may_transpose,
            gap_order: GapOrder::random(random),
            ..Self::PLAIN
        };
        heuristic.reweighted(random, 44)
    }

    /// A random variation that fills in the same direction, so that it suits the same room.
    pub fn mutated(mut self, random: &mut Random) -> Self {
        if random.chance(30) {
            self.gap_order = GapOrder::random(random);
        }
        self.reweighted(random, 66)
    }

    /// Picks a random amount of noise. With few items any order is worth a try, but with many,
    /// noise only does harm.
    pub fn with_noise(self, items: usize, random: &mut Random) -> Self {
        let noise = Self::PLAIN.noise + random.below(15_000 / items + 1) as i32;
        Self { noise, ..self }
    }

    /// Scales about `percent` of the weights, each by up to 1.6 times either way.
    fn reweighted(mut self, random: &mut Random, percent: usize) -> Self {
        let Self {
            width,
            height,
            level,
            same_width,
            levelling,
            across,
            upward,
            ..
        } = &mut self;
        let mut vary = |weight: &mut i32| {
            let bits = random.bits();
            if (bits >> 8 & 0xFFFF) * 100 < (percent as u64) << 16 {
                let factor = 100 + (bits >> 32 & 63) as i32;
                let scaled = if bits >> 63 == 0 {
                    *weight * factor / 100 + 1
                } else {
                    *weight * 100 / factor
                };
                *weight = if scaled < MOST_WEIGHT {
                    scaled
                } else {
                    MOST_WEIGHT
                };
            }
        };
        vary(width);
        vary(height);
        vary(level);
        vary(same_width);
        vary(levelling);
        for remainder in [across, upward] {
            vary(&mut remainder.exact);
            vary(&mut remainder.repeat);
            vary(&mut remainder.pair);
            vary(&mut remainder.open);
            vary(&mut remainder.sliver);
            vary(&mut remainder.waste);
        }
        self
    }
}
