//! Writes numbers, byte strings and blocks.

use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, TDEFLStatus, compress};

/// How hard to deflate a block.
#[derive(Clone, Copy)]
pub(in crate::bundle) enum Effort {
    Store,
    /// Tries up to this many earlier places for each match, at most 4095. With 0, only Huffman
    /// coding is used.
    Probes(u32),
}

impl Effort {
    /// For the table and other short blocks.
    pub(in crate::bundle) const THOROUGH: Self = Self::Probes(128);
}

#[derive(Default)]
pub(in crate::bundle) struct Writer(pub Vec<u8>);

impl Writer {
    #[inline(always)]
    pub(in crate::bundle) fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    pub(in crate::bundle) fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.byte(number as u8 | 0x80);
            number >>= 7;
        }
        self.byte(number as u8);
    }

    #[inline(always)]
    pub(in crate::bundle) fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub(in crate::bundle) fn numbers<const N: usize>(&mut self, numbers: [u32; N]) {
        for number in numbers {
            self.number(number.into());
        }
    }

    pub(in crate::bundle) fn signed(&mut self, number: i64) {
        self.number(((number << 1) ^ (number >> 63)) as u64);
    }

    pub(in crate::bundle) fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend_from_slice(bytes);
    }

    pub(in crate::bundle) fn block(&mut self, bytes: &[u8], effort: Effort) {
        self.count(bytes.len());
        self.bytes(deflate(bytes, effort).as_deref().unwrap_or(bytes));
    }
}

/// A raw deflate stream, if that is shorter than `bytes`.
///
/// This calls miniz_oxide directly, because flate2's output changes when another crate picks a
/// different back end for it.
fn deflate(bytes: &[u8], effort: Effort) -> Option<Vec<u8>> {
    let Effort::Probes(probes) = effort else {
        return None;
    };
    let mut deflated = vec![0; bytes.len().checked_sub(1)?];
    let mut compressor = CompressorOxide::new(probes);
    let (status, _, length) = compress(&mut compressor, bytes, &mut deflated, TDEFLFlush::Finish);
    deflated.truncate(length);
    (status == TDEFLStatus::Done).then_some(deflated)
}

/// The index of `choice` in `choices`, which `Reader::choice` reads back.
pub(in crate::bundle) fn index_in<T: PartialEq>(choices: &[T], choice: &T) -> u8 {
    choices.iter().take_while(|&other| other != choice).count() as u8
}

/// How many bytes `a` and `b` start with in common.
pub(in crate::bundle) fn shared_prefix(a: &str, b: &str) -> usize {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let (mut shared, most) = (0, a.len().min(b.len()));
    while shared < most && a[shared] == b[shared] {
        shared += 1;
    }
    shared
}
