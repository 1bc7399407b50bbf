//! The tastes that steer a fill. No one style suits all sprites, so the search breeds them.

use super::random::Random;

/// Which gap is filled next: the lowest, after these additions to its height.
#[derive(Clone, Copy, Debug)]
pub(super) struct Front {
    /// For each pixel from the left wall. A slope closes the ceiling from one end while there is
    /// still a choice of items, and leaves only a corner to the last few.
    pub slope: usize,
    /// For each pixel of width. Narrow gaps are the hardest to fill.
    pub narrowness: usize,
}

impl Front {
    /// The weight of a pixel of height.
    pub const UNIT: usize = 16;
    pub const LOWEST: Self = Self {
        slope: 0,
        narrowness: 0,
    };

    fn random(random: &mut Random) -> Self {
        let slope = if random.chance(60) {
            4 << random.below(5)
        } else {
            0
        };
        let narrowness = if random.chance(50) {
            16 << random.below(7)
        } else {
            0
        };
        Self { slope, narrowness }
    }
}

/// What it costs to leave some length of a gap unfilled, across it or up to the ceiling.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remainder {
    /// Nothing is left: a bonus.
    pub exact: i32,
    /// It takes two items to close it.
    pub pair: i32,
    /// No one or two items close it.
    pub open: i32,
    /// No item fits in it.
    pub sliver: i32,
    /// Further, for a sliver as long as the shortest item.
    pub sliver_size: i32,
}

/// Scores are in 256ths of the worth of doubling a side whose weight is 16.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Fill in columns rather than rows.
    pub transposed: bool,
    pub front: Front,
    pub width: i32,
    pub height: i32,
    /// The bonus for ending level with a neighbour.
    pub level: i32,
    pub across: Remainder,
    pub upward: Remainder,
    /// The most that chance adds to a score.
    pub noise: i32,
}

impl Style {
    pub fn plain() -> Self {
        Self {
            transposed: false,
            front: Front::LOWEST,
            width: 14,
            height: 18,
            level: 200,
            across: Remainder {
                exact: 300,
                pair: 40,
                open: 120,
                sliver: 250,
                sliver_size: 600,
            },
            upward: Remainder {
                exact: 300,
                pair: 40,
                open: 120,
                sliver: 250,
                sliver_size: 600,
            },
            noise: 30,
        }
    }

    pub fn random(random: &mut Random) -> Self {
        let style = Self {
            transposed: random.chance(50),
            front: Front::random(random),
            ..Self::plain()
        };
        style.reweighted(random, 100)
    }

    pub fn mutated(mut self, random: &mut Random) -> Self {
        if random.chance(20) {
            self.front = Front::random(random);
        }
        self.reweighted(random, 30)
    }

    /// Scales about `percent` of the weights, each by up to 1.6 times either way.
    pub fn reweighted(mut self, random: &mut Random, percent: usize) -> Self {
        let Self {
            width,
            height,
            level,
            across,
            upward,
            noise,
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
                *weight = if scaled < 1 << 13 { scaled } else { 1 << 13 };
            }
        };
        vary(width);
        vary(height);
        vary(level);
        vary(noise);
        for remainder in [across, upward] {
            vary(&mut remainder.exact);
            vary(&mut remainder.pair);
            vary(&mut remainder.open);
            vary(&mut remainder.sliver);
            vary(&mut remainder.sliver_size);
        }
        self
    }
}
