//! Learns how likely a yes is, separately for each context that a question is asked in.

use alloc::boxed::Box;
use alloc::vec;

use super::coder::Coder;

/// Packs conditions into a context number, with the first in the highest bit.
macro_rules! bits {
    ($($condition:expr),+) => {{
        let mut bits = 0;
        $(bits = bits << 1 | $condition as usize;)+
        bits
    }};
}
pub(super) use bits;

/// The number of binary digits in `number`, which sorts amounts into a few contexts.
#[inline(always)]
pub(super) fn bit_length(number: u32) -> usize {
    (u32::BITS - number.leading_zeros()) as usize
}

/// Like [`bit_length`], with two steps for each doubling.
#[inline(always)]
pub(super) fn fine_bit_length(number: u32) -> usize {
    match bit_length(number) {
        0..=2 => number as usize,
        length => 2 * length - 2 + (number as usize >> (length - 2) & 1),
    }
}

/// The learning rate in 32768ths, indexed by the number of answers seen so far.
static RATES: [u16; 256] = {
    let (mut rates, mut seen) = ([0; 256], 0);
    while seen < 256 {
        rates[seen] = 32768 / (seen as u16 + 2);
        seen += 1;
    }
    rates
};

/// The probability of a yes in one context, and how many answers it rests on.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    probability: u16,
    seen: u8,
}

impl Estimate {
    pub(super) const EVEN: Self = Self {
        probability: 0x8000,
        seen: 0,
    };

    #[inline(always)]
    pub(super) fn ask(&mut self, coder: &mut impl Coder, answer: bool) -> bool {
        let answer = coder.code(self.probability as u32, answer);
        self.learn(answer);
        answer
    }

    #[inline(always)]
    fn learn(&mut self, answer: bool) {
        let (probability, target) = (self.probability as i32, if answer { 65535 } else { 1 });
        let step = ((target - probability) * RATES[self.seen as usize] as i32) >> 15;
        self.probability = (probability + step) as u16;
        self.seen += (self.seen < 255) as u8;
    }
}

/// A question that is asked in two contexts at once. Its probability is the mean of their
/// estimates.
pub(super) struct Question {
    first: Box<[Estimate]>,
    second: Box<[Estimate]>,
}

impl Question {
    /// `first` and `second` are the numbers of contexts of each kind.
    pub(super) fn new(first: usize, second: usize) -> Self {
        Self {
            first: vec![Estimate::EVEN; first].into(),
            second: vec![Estimate::EVEN; second].into(),
        }
    }

    #[inline(always)]
    pub(super) fn ask(
        &mut self,
        coder: &mut impl Coder,
        first: usize,
        second: usize,
        answer: bool,
    ) -> bool {
        let (first, second) = (&mut self.first[first], &mut self.second[second]);
        let answer = coder.code(
            (first.probability as u32 + second.probability as u32) / 2,
            answer,
        );
        first.learn(answer);
        second.learn(answer);
        answer
    }
}
