//! Random numbers that are the same on every platform and in every version of every dependency.

/// A xorshift generator.
#[derive(Clone)]
pub(super) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        // Near seeds must not give near streams, and the state must not be zero.
        let mixed = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self((mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) | 1)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }

    /// A generator independent of this one.
    pub fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }

    /// A number less than `end`, which must not be zero.
    pub fn below(&mut self, end: usize) -> usize {
        ((self.bits() >> 16) % end as u64) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }
}
