//! Codes a colour that no guess had, channel by channel, as its difference from a prediction.
//!
//! This runs for most pixels of painted art in an unoptimised build, hence the index loops.

use alloc::boxed::Box;
use alloc::vec;

use super::coder::Coder;
use super::colours::{ALPHA, BLUE, GREEN, RED, channel, hash, move_to_front, places};
use super::odds::{Question, bits, digits, half_digits};
use super::surroundings::{Outcome, Surroundings, Trace};
use crate::bundle::pieces::Pixel;

/// The channel that each step spells.
const ORDER: [usize; 4] = [ALPHA, GREEN, RED, BLUE];
const OPAQUE: Pixel = 0xff00_0000;
const ALPHA_AND_GREEN: Pixel = 0xff00_ff00;
const SHELF_BITS: u32 = 11;

/// Five differences among the neighbours, then three from the channels that are done, all doubled.
type Inputs = [i32; 8];

/// Weighs the inputs, in 65536ths, and learns by normalised least mean squares.
#[derive(Clone, Copy)]
struct Predictor(Inputs);

impl Predictor {
    const MOST_WEIGHT: i32 = 1 << 18;

    /// A channel's value in 8192ths. `base` is the sum of the left and upper values.
    #[inline(always)]
    fn predict(&self, base: i32, inputs: &Inputs) -> i32 {
        let (mut sum, mut at) = (base << 12, 0);
        while at < 8 {
            sum += (self.0[at] >> 4) * inputs[at];
            at += 1;
        }
        clamp(sum, 0, 255 << 13)
    }

    #[inline(always)]
    fn learn(&mut self, inputs: &Inputs, error: i32) {
        let (mut energy, mut at) = (512, 0);
        while at < 8 {
            energy += inputs[at] * inputs[at];
            at += 1;
        }
        let step = error * 64 / energy;
        at = 0;
        while at < 8 {
            let weight = self.0[at] + ((step * inputs[at] + 32) >> 6);
            self.0[at] = clamp(weight, -Self::MOST_WEIGHT, Self::MOST_WEIGHT);
            at += 1;
        }
    }
}

#[inline(always)]
fn clamp(number: i32, least: i32, most: i32) -> i32 {
    let number = if number < least { least } else { number };
    if number > most { most } else { number }
}

/// A colour that is partly spelt.
struct Draft {
    colour: Pixel,
    inputs: Inputs,
    /// Which predictors suit it: whether it is translucent, and whether it is on an outline.
    kind: usize,
    /// How wrong the predictions have been so far, and whether the last was too low.
    doubt: u32,
    was_low: bool,
}

pub(super) struct Speller {
    /// For each step and each kind of pixel.
    predictors: [[Predictor; 4]; 4],
    /// Earlier colours by their alpha and green, the latest first: a palette of any size.
    shelves: Box<[[Pixel; 8]]>,
    /// The last colour that was shelved, other than zero.
    last: Pixel,
    is_opaque: Question,
    is_shelved: Question,
    difference: Question,
}

impl Speller {
    pub(super) fn new() -> Self {
        Self {
            predictors: [[Predictor([0; 8]); 4]; 4],
            shelves: vec![[0; 8]; 1 << SHELF_BITS].into(),
            last: 0,
            is_opaque: Question::new(128 * 16, 10 * 9),
            is_shelved: Question::new(22 * 9 * 8, 16 * 8 * 2),
            difference: Question::new(4 * 20 * 16, 4 * 128 * 16),
        }
    }

    #[inline(always)]
    fn shelf(colour: Pixel) -> usize {
        (hash(0, 0, colour & ALPHA_AND_GREEN) >> (64 - SHELF_BITS)) as usize
    }

    pub(super) fn shelve(&mut self, colour: Pixel) {
        move_to_front(&mut self.shelves[Self::shelf(colour)], colour);
        if colour != 0 {
            self.last = colour;
        }
    }

    /// Codes a colour that is not among the `recent` ones.
    pub(super) fn code(
        &mut self,
        coder: &mut impl Coder,
        around: &Surroundings<'_>,
        recent: &[Pixel; 16],
        truth: Pixel,
        trace: &mut Trace,
    ) -> Pixel {
        let Surroundings {
            w,
            n,
            ne,
            nw,
            ww,
            nn,
            ..
        } = *around;
        let (opaque, visible) = (|pixel| pixel >= OPAQUE, |pixel: Pixel| pixel >> 24 != 0);
        let mut neighbours = [w, n, ne, nw, ww, nn];
        let mut draft = Draft {
            colour: 0,
            inputs: [0; 8],
            kind: 0,
            doubt: 0,
            was_low: false,
        };
        trace.outcome = Outcome::Spelt;

        let shape = bits!(
            opaque(w),
            opaque(n),
            opaque(ne),
            opaque(nw),
            w == 0,
            n == 0,
            ne == 0
        );
        let thinness = digits(510 - (w >> 24) - (n >> 24)) * 9 + digits(255 - (self.last >> 24));
        if self.is_opaque.ask(
            coder,
            shape * 16 + around.outcomes(),
            thinness,
            opaque(truth),
        ) {
            draft.colour = OPAQUE;
        } else {
            trace.errors[0] = self.step(coder, around, &neighbours, 0, &mut draft, truth);
        }
        draft.kind = bits!(
            !opaque(draft.colour),
            !(visible(w) & visible(n) & visible(nw))
        );

        // The colour under a transparent pixel says nothing.
        let stand_in = match (visible(w), visible(n), visible(ne)) {
            (true, _, _) => w,
            (_, true, _) => n,
            (_, _, true) => ne,
            _ => self.last,
        };
        neighbours = neighbours.map(|pixel| if visible(pixel) { pixel } else { stand_in });
        trace.errors[1] = self.step(coder, around, &neighbours, 1, &mut draft, truth);

        if let Some(colour) = self.try_shelf(coder, around, &neighbours, &draft, recent, truth) {
            trace.outcome = Outcome::Remembered;
            (trace.errors[2], trace.errors[3]) = (trace.errors[1] / 2, trace.errors[1] / 2);
            return colour;
        }
        trace.errors[2] = self.step(coder, around, &neighbours, 2, &mut draft, truth);
        trace.errors[3] = self.step(coder, around, &neighbours, 3, &mut draft, truth);
        draft.colour
    }

    /// Offers the earlier colours that have the draft's alpha and green.
    #[inline(always)]
    fn try_shelf(
        &mut self,
        coder: &mut impl Coder,
        around: &Surroundings<'_>,
        neighbours: &[Pixel; 6],
        draft: &Draft,
        recent: &[Pixel; 16],
        truth: Pixel,
    ) -> Option<Pixel> {
        let base = |which| channel(neighbours[0], which) + channel(neighbours[1], which);
        let shelf = &self.shelves[Self::shelf(draft.colour)];
        let (mut at, mut rank) = (0, 0);
        while at < 8 {
            let colour = shelf[at];
            if colour & ALPHA_AND_GREEN == draft.colour && places(recent, colour) == 0 {
                // How far red and blue would stray from moving as green did.
                let stray =
                    |which| (2 * channel(colour, which) - base(which)).abs_diff(draft.inputs[5]);
                let stray = half_digits((stray(RED) + stray(BLUE)) / 2);
                let first = (stray * 9 + digits(draft.doubt)) * 8 + rank;
                let second = (around.outcomes() * 8 + rank) * 2 + (colour >= OPAQUE) as usize;
                if self.is_shelved.ask(coder, first, second, colour == truth) {
                    return Some(colour);
                }
                rank += 1;
            }
            at += 1;
        }
        None
    }

    /// Adds one channel to `draft`, and gives the size of the prediction's error.
    #[inline(always)]
    fn step(
        &mut self,
        coder: &mut impl Coder,
        around: &Surroundings<'_>,
        neighbours: &[Pixel; 6],
        step: usize,
        draft: &mut Draft,
        truth: Pixel,
    ) -> u8 {
        let (which, inputs) = (ORDER[step], &mut draft.inputs);
        let base = channel(neighbours[0], which) + channel(neighbours[1], which);
        let mut at = 0;
        while at < 5 {
            inputs[at] = 2 * channel(neighbours[at + 1], which) - base;
            at += 1;
        }
        let fine = self.predictors[step][draft.kind].predict(base, inputs);
        let predicted = (fine + 4096) >> 13;

        let [n, ne, nw, ..] = *inputs;
        let spread = n.unsigned_abs() + (n.abs_diff(ne) + n.abs_diff(nw) + n.abs_diff(-nw)) / 2;
        let nearby = 2 * (around.left.errors[step] as u32 + around.above.errors[step] as u32)
            + around.above_right.errors[step] as u32;
        let expected = match step {
            0 | 1 => nearby + spread + draft.doubt,
            _ => nearby + spread / 4 + 2 * draft.doubt,
        };
        let setting = if step == 0 {
            let to_edge = if predicted > 127 {
                255 - predicted
            } else {
                predicted
            };
            (digits(to_edge as u32) * 2 + (predicted > 127) as usize) * 8 + digits(spread / 16)
        } else {
            let spread = if predicted == 0 {
                7
            } else {
                digits(spread.min(63))
            };
            (digits(draft.doubt.min(127)) * 2 + draft.was_low as usize) * 8 + spread
        };
        let contexts = (
            step * 20 + half_digits(expected.min(1023)),
            step * 128 + setting,
        );
        let difference = (channel(truth, which) - predicted) as i8 as i32;
        let value = (predicted + self.code_difference(coder, contexts, difference)) & 255;

        self.predictors[step][draft.kind].learn(inputs, (value << 13) - fine);
        let (moved, error) = (2 * value - base, value - predicted);
        let size = error.unsigned_abs();
        match step {
            0 => (inputs[7], draft.doubt) = (moved >> 2, size / 4),
            1 => (inputs[5], inputs[6], draft.doubt) = (moved, 2 * error, size),
            _ => (inputs[7], draft.doubt) = (2 * error, size + draft.doubt / 2),
        }
        draft.was_low = error > 0;
        draft.colour |= (value as Pixel) << (8 * which);
        size as u8
    }

    /// The number of binary digits in unary, the sign, and the digits after the first.
    #[inline(always)]
    fn code_difference(
        &mut self,
        coder: &mut impl Coder,
        contexts: (usize, usize),
        truth: i32,
    ) -> i32 {
        let (first, second) = (contexts.0 * 16, contexts.1 * 16);
        let (question, size) = (&mut self.difference, truth.unsigned_abs());
        let mut length = 0;
        while length < 8
            && question.ask(coder, first + length, second + length, size >> length != 0)
        {
            length += 1;
        }
        if length == 0 {
            return 0;
        }
        let is_negative = question.ask(coder, first + 8, second + 8, truth < 0);
        let (mut coded, mut left) = (1, length - 1);
        while left > 0 {
            left -= 1;
            let digit = size >> left & 1 == 1;
            let digit = match coded {
                1 => question.ask(coder, first + 7 + length, second + 7 + length, digit),
                _ => coder.code(0x8000, digit),
            };
            coded = coded * 2 + digit as i32;
        }
        if is_negative { -coded } else { coded }
    }
}
