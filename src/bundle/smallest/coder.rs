//! A binary arithmetic coder. One model drives it in both directions.

use crate::bundle::error::{Result, ensure};

/// Turns yes-or-no answers into bytes, or bytes into answers.
pub(super) trait Coder {
    /// Whether the answers passed to [`code`](Self::code) are real. A decoder ignores them.
    const ENCODES: bool;

    /// Codes one answer and returns it. `probability` is that of a yes, from 1 to 65535 out of
    /// 65536.
    fn code(&mut self, probability: u32, answer: bool) -> bool;
}

/// The numbers that the bytes so far still allow, both ends included.
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self {
        low: 0,
        high: u32::MAX,
    };

    /// Where the interval divides: numbers up to this one mean yes, and higher ones mean no.
    #[inline(always)]
    fn split(&self, probability: u32) -> u32 {
        self.low + (((self.high - self.low) as u64 * probability as u64) >> 16) as u32
    }

    #[inline(always)]
    fn narrow(&mut self, split: u32, answer: bool) {
        self.high = if answer { split } else { self.high };
        self.low = if answer { self.low } else { split + 1 };
    }

    /// Takes off the top byte once both ends agree on it.
    #[inline(always)]
    fn shift(&mut self) -> Option<u8> {
        if (self.low ^ self.high) >> 24 != 0 {
            return None;
        }
        let byte = (self.low >> 24) as u8;
        self.low <<= 8;
        self.high = self.high << 8 | 0xff;
        Some(byte)
    }
}

pub(super) struct Decoder<'a> {
    interval: Interval,
    number: u32,
    bytes: &'a [u8],
    read: usize,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Self {
            interval: Interval::WHOLE,
            number: 0,
            bytes,
            read: 0,
        };
        (0..4).for_each(|_| decoder.pull());
        decoder
    }

    #[inline(always)]
    fn pull(&mut self) {
        let byte = if self.read < self.bytes.len() {
            self.bytes[self.read]
        } else {
            0
        };
        self.number = self.number << 8 | byte as u32;
        self.read += 1;
    }

    /// Fails if the decoder has needed more bytes than there are.
    pub(super) fn check(&self) -> Result<()> {
        ensure(
            self.read <= self.bytes.len(),
            "a chunk ends before its pixels",
        )
    }

    pub(super) fn finish(self) -> Result<()> {
        ensure(self.read == self.bytes.len(), "a chunk has bytes left over")
    }
}

impl Coder for Decoder<'_> {
    const ENCODES: bool = false;

    #[inline(always)]
    fn code(&mut self, probability: u32, _: bool) -> bool {
        let split = self.interval.split(probability);
        let answer = self.number <= split;
        self.interval.narrow(split, answer);
        while self.interval.shift().is_some() {
            self.pull();
        }
        answer
    }
}

#[cfg(feature = "build")]
pub(super) struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

#[cfg(feature = "build")]
impl Encoder {
    pub(super) fn new() -> Self {
        Self {
            interval: Interval::WHOLE,
            bytes: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.interval.low.to_be_bytes());
        self.bytes
    }
}

#[cfg(feature = "build")]
impl Coder for Encoder {
    const ENCODES: bool = true;

    #[inline(always)]
    fn code(&mut self, probability: u32, answer: bool) -> bool {
        self.interval
            .narrow(self.interval.split(probability), answer);
        while let Some(byte) = self.interval.shift() {
            self.bytes.push(byte);
        }
        answer
    }
}
