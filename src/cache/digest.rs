//! A 128-bit hash that is quick even unoptimised. It guards against accidents, not attackers.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

/// A hash of everything fed to it so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Digest(pub u128);

/// A map from digests. The standard hasher would cost more than the rest of a look-up unoptimised.
pub(crate) type DigestMap<T> = HashMap<Digest, T, BuildHasherDefault<Digest>>;

// Odd, with well-mixed bits: the fractional parts of the golden ratio and of pi.
const FIRST: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
const SECOND: u128 = 0x243f_6a88_85a3_08d3_1319_8a2e_0370_7345;

impl Digest {
    /// Starts a hash. `label` keeps keys of different kinds apart.
    pub(crate) fn of(label: &str) -> Self {
        Self(0).bytes(label.as_bytes())
    }

    /// Feeds `bytes` and their length.
    pub(crate) fn bytes(self, bytes: &[u8]) -> Self {
        let (words, rest) = bytes.as_chunks::<16>();
        let (mut state, mut at, count) = (self.0, 0, words.len());
        while at < count {
            state = mix(state ^ u128::from_le_bytes(words[at]));
            at += 1;
        }
        let mut last = [0; 16];
        last[..rest.len()].copy_from_slice(rest);
        Self(state)
            .number(u128::from_le_bytes(last))
            .number(bytes.len() as u128)
    }

    pub(crate) fn number(self, number: u128) -> Self {
        Self(mix((self.0 ^ number).wrapping_add(SECOND)))
    }

    /// Feeds anything hashable. The result may differ between platforms and compilers,
    /// so it suits cache keys but must not reach an output.
    pub(crate) fn value(mut self, value: &(impl Hash + ?Sized)) -> Self {
        value.hash(&mut self);
        self
    }
}

/// A bijection, so inputs that differ in one word never collide. With a single round,
/// a change in the top bit could be cancelled by the next word.
#[inline(always)]
fn mix(state: u128) -> u128 {
    let state = state.wrapping_mul(FIRST);
    let state = (state ^ (state >> 64)).wrapping_mul(SECOND);
    state ^ (state >> 64)
}

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0 as u64
    }

    fn write(&mut self, bytes: &[u8]) {
        *self = self.bytes(bytes);
    }

    fn write_u8(&mut self, number: u8) {
        *self = self.number(number as u128);
    }

    fn write_u32(&mut self, number: u32) {
        *self = self.number(number as u128);
    }

    fn write_u64(&mut self, number: u64) {
        *self = self.number(number as u128);
    }

    fn write_u128(&mut self, number: u128) {
        *self = self.number(number);
    }

    fn write_usize(&mut self, number: usize) {
        *self = self.number(number as u128);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_or_three_bit_change_collides() {
        let mut seen = HashSet::new();
        let mut count = 0;
        let top_bits = (7..384).step_by(8);
        for first in 0..384 {
            for second in 0..first {
                for third in top_bits
                    .clone()
                    .filter(|&bit| bit < second && first % 8 == 7)
                    .map(Some)
                    .chain([None])
                {
                    let mut bytes = [0_u8; 48];
                    for bit in [first, second].into_iter().chain(third) {
                        bytes[bit / 8] |= 1 << (bit % 8);
                    }
                    seen.insert(Digest::of("test").bytes(&bytes).0 as u64);
                    count += 1;
                }
            }
        }
        assert_eq!(seen.len(), count);
    }

    /// Output folders hold lists with these hashes, which every later release must recognise.
    #[test]
    fn the_hash_of_a_file_never_changes() {
        let long: Vec<u8> = (0..=255).chain(0..7).collect();
        let hashes = [&b""[..], b"spritebake", &long]
            .map(|bytes| format!("{:032x}", Digest::of("output").bytes(bytes).0));
        assert_eq!(
            hashes,
            [
                "1dfed2db19400c17583c78f360f7a385",
                "9f5e932c0dc312b87106972ba43355d3",
                "627d273454d05ddf889b3cdcf2ba032e"
            ]
        );
    }

    #[test]
    fn lengths_and_boundaries_count() {
        let zeros: HashSet<_> = (0..70)
            .map(|length| Digest::of("").bytes(&vec![0; length]))
            .collect();
        assert_eq!(zeros.len(), 70);
        assert_ne!(Digest::of("ab").bytes(b"c"), Digest::of("a").bytes(b"bc"));
    }
}
