//! A 128-bit hash that is quick even unoptimised. It guards against accidents, not attackers.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::io::{self, Read};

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
        let (words, rest) = bytes.as_chunks();
        self.words(words).end(rest, bytes.len() as u64)
    }

    /// Like [`bytes`](Self::bytes) for all that `reader` holds, without keeping it in memory.
    pub(crate) fn read_all(mut self, mut reader: impl Read) -> io::Result<Self> {
        let (mut buffer, mut filled, mut length) = (vec![0; 1 << 16], 0, 0);
        loop {
            let count = reader.read(&mut buffer[filled..])?;
            (filled, length) = (filled + count, length + count as u64);
            if count == 0 {
                let (words, rest) = buffer[..filled].as_chunks();
                return Ok(self.words(words).end(rest, length));
            } else if filled == buffer.len() {
                (self, filled) = (self.words(buffer.as_chunks().0), 0);
            }
        }
    }

    /// Four words a turn take a third less time unoptimised, and every pixel passes through here.
    fn words(self, mut words: &[[u8; 16]]) -> Self {
        let mut state = self.0;
        while let [a, b, c, d, later @ ..] = words {
            let half = mix(mix(state ^ u128::from_le_bytes(*a)) ^ u128::from_le_bytes(*b));
            state = mix(mix(half ^ u128::from_le_bytes(*c)) ^ u128::from_le_bytes(*d));
            words = later;
        }
        while let [word, later @ ..] = words {
            state = mix(state ^ u128::from_le_bytes(*word));
            words = later;
        }
        Self(state)
    }

    /// Feeds the bytes that make no whole word, and the length of all.
    fn end(self, rest: &[u8], length: u64) -> Self {
        let mut last = [0; 16];
        last[..rest.len()].copy_from_slice(rest);
        self.number(u128::from_le_bytes(last))
            .number(length as u128)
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
    fn a_reader_hashes_as_its_bytes_do() {
        let bytes = Vec::from_iter((0..140_003_u32).map(|number| (number % 251) as u8));
        for length in [0, 5, 1 << 16, bytes.len()] {
            let (start, end) = bytes[..length].split_at(length / 3);
            let read = Digest::of("a").read_all(start.chain(end)).unwrap();
            assert_eq!(read, Digest::of("a").bytes(&bytes[..length]));
        }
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
