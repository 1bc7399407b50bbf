//! Learns how likely a yes is, separately for each context that a question is asked in.

use alloc::boxed::Box;
use alloc::vec;

use super::coder::Coder;

/// Packs conditions into a context, the first in the highest bit.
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
pub(super) fn digits(number: u32) -> usize {
    (u32::BITS - number.leading_zeros()) as usize
}

/// Like [`digits`], with two steps for each doubling.
#[inline(always)]
pub(super) fn half_digits(number: u32) -> usize {
    match digits(number) {
        0..=2 => number as usize,
        digits => 2 * digits - 2 + (number as usize >> (digits - 2) & 1),
    }
}

/// By the number of answers so far, how far the next one moves the chance, in 32768ths.
static RATES: [u16; 256] = {
    let (mut rates, mut seen) = ([0; 256], 0);
    while seen < 256 {
        rates[seen] = 32768 / (seen as u16 + 2);
        seen += 1;
    }
    rates
};

/// What has been learnt in one context.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    chance: u16,
    seen: u8,
}

impl Tally {
    pub(super) const EVEN: Self = Self {
        chance: 0x8000,
        seen: 0,
    };

    #[inline(always)]
    pub(super) fn ask(&mut self, coder: &mut impl Coder, answer: bool) -> bool {
        let answer = coder.code(self.chance as u32, answer);
        self.learn(answer);
        answer
    }

    #[inline(always)]
    fn learn(&mut self, answer: bool) {
        let (chance, target) = (self.chance as i32, if answer { 65535 } else { 1 });
        let step = ((target - chance) * RATES[self.seen as usize] as i32) >> 15;
        self.chance = (chance + step) as u16;
        self.seen += (self.seen < 255) as u8;
    }
}

/// A question whose chance is the mean of what two views of its surroundings have learnt.
pub(super) struct Question {
    first: Box<[Tally]>,
    second: Box<[Tally]>,
}

impl Question {
    /// Each view has the given number of contexts.
    pub(super) fn new(first: usize, second: usize) -> Self {
        Self {
            first: vec![Tally::EVEN; first].into(),
            second: vec![Tally::EVEN; second].into(),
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
        let answer = coder.code((first.chance as u32 + second.chance as u32) / 2, answer);
        first.learn(answer);
        second.learn(answer);
        answer
    }
}
