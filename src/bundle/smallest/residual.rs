//! Codes a colour that was not among the guesses. Each channel is coded as a residual, which is its
//! difference from a prediction.
//!
//! This runs for most pixels of painted art in an unoptimised build, hence the index loops.

use alloc::boxed::Box;
use alloc::vec;

use super::coder::Coder;
use super::colours::{ALPHA, BLUE, GREEN, RED, channel, hash, move_to_front, positions_of};
use super::neighbourhood::{Neighbourhood, Outcome, PixelRecord};
use super::probability::{Question, bit_length, bits, fine_bit_length};
use crate::bundle::subimages::Pixel;

/// The channel that each step codes.
const ORDER: [usize; 4] = [ALPHA, GREEN, RED, BLUE];
const OPAQUE: Pixel = 0xff00_0000;
const ALPHA_AND_GREEN: Pixel = 0xff00_ff00;
const BUCKET_BITS: u32 = 11;

/// What a prediction is made from: five differences among the neighbours, then three from the
/// channels already coded. All are doubled, to keep them whole numbers.
type Inputs = [i32; 8];

/// A weight for each input, in 65536ths. The weights are learnt by normalised least mean squares.
#[derive(Clone, Copy)]
struct Predictor(Inputs);

impl Predictor {
    const MOST_WEIGHT: i32 = 1 << 18;

    /// Predicts a channel's value, in 8192ths. `base` is the sum of the left and upper values.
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

/// A colour of which only some channels have been coded so far.
struct PartialColour {
    colour: Pixel,
    inputs: Inputs,
    /// Selects the predictors, by whether the pixel is translucent and whether it has a transparent
    /// neighbour.
    kind: usize,
    /// How far off the predictions of its earlier channels were.
    error_so_far: u32,
    /// Whether the last prediction was too low.
    was_low: bool,
}

pub(super) struct ResidualCoder {
    /// For each step and each kind of pixel.
    predictors: [[Predictor; 4]; 4],
    /// Earlier colours, grouped by a hash of their alpha and green, latest first. This serves as a
    /// palette of any size.
    buckets: Box<[[Pixel; 8]]>,
    /// The last colour put in a bucket, other than zero.
    last: Pixel,
    is_opaque: Question,
    is_in_bucket: Question,
    difference: Question,
}

impl ResidualCoder {
    pub(super) fn new() -> Self {
        Self {
            predictors: [[Predictor([0; 8]); 4]; 4],
            buckets: vec![[0; 8]; 1 << BUCKET_BITS].into(),
            last: 0,
            is_opaque: Question::new(128 * 16, 10 * 9),
            is_in_bucket: Question::new(22 * 9 * 8, 16 * 8 * 2),
            difference: Question::new(4 * 20 * 16, 4 * 128 * 16),
        }
    }

    #[inline(always)]
    fn bucket(colour: Pixel) -> usize {
        (hash(0, 0, colour & ALPHA_AND_GREEN) >> (64 - BUCKET_BITS)) as usize
    }

    pub(super) fn remember(&mut self, colour: Pixel) {
        move_to_front(&mut self.buckets[Self::bucket(colour)], colour);
        if colour != 0 {
            self.last = colour;
        }
    }

    /// Codes a colour that is not among the `recent` ones.
    pub(super) fn code(
        &mut self,
        coder: &mut impl Coder,
        around: &Neighbourhood<'_>,
        recent: &[Pixel; 16],
        truth: Pixel,
        record: &mut PixelRecord,
    ) -> Pixel {
        let Neighbourhood {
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
        let mut partial = PartialColour {
            colour: 0,
            inputs: [0; 8],
            kind: 0,
            error_so_far: 0,
            was_low: false,
        };
        record.outcome = Outcome::Predicted;

        let shape = bits!(
            opaque(w),
            opaque(n),
            opaque(ne),
            opaque(nw),
            w == 0,
            n == 0,
            ne == 0
        );
        let transparency =
            bit_length(510 - (w >> 24) - (n >> 24)) * 9 + bit_length(255 - (self.last >> 24));
        if self.is_opaque.ask(
            coder,
            shape * 16 + around.outcomes(),
            transparency,
            opaque(truth),
        ) {
            partial.colour = OPAQUE;
        } else {
            record.errors[0] = self.step(coder, around, &neighbours, 0, &mut partial, truth);
        }
        partial.kind = bits!(
            !opaque(partial.colour),
            !(visible(w) & visible(n) & visible(nw))
        );

        // The colour of a transparent neighbour predicts nothing, so a visible one replaces it.
        let stand_in = match (visible(w), visible(n), visible(ne)) {
            (true, _, _) => w,
            (_, true, _) => n,
            (_, _, true) => ne,
            _ => self.last,
        };
        neighbours = neighbours.map(|pixel| if visible(pixel) { pixel } else { stand_in });
        record.errors[1] = self.step(coder, around, &neighbours, 1, &mut partial, truth);

        if let Some(colour) = self.try_bucket(coder, around, &neighbours, &partial, recent, truth) {
            record.outcome = Outcome::Remembered;
            (record.errors[2], record.errors[3]) = (record.errors[1] / 2, record.errors[1] / 2);
            return colour;
        }
        record.errors[2] = self.step(coder, around, &neighbours, 2, &mut partial, truth);
        record.errors[3] = self.step(coder, around, &neighbours, 3, &mut partial, truth);
        partial.colour
    }

    /// Offers the earlier colours that have the alpha and green just coded, to save coding red and
    /// blue.
    #[inline(always)]
    fn try_bucket(
        &mut self,
        coder: &mut impl Coder,
        around: &Neighbourhood<'_>,
        neighbours: &[Pixel; 6],
        partial: &PartialColour,
        recent: &[Pixel; 16],
        truth: Pixel,
    ) -> Option<Pixel> {
        let base = |which| channel(neighbours[0], which) + channel(neighbours[1], which);
        let bucket = &self.buckets[Self::bucket(partial.colour)];
        let (mut at, mut rank) = (0, 0);
        while at < 8 {
            let colour = bucket[at];
            if colour & ALPHA_AND_GREEN == partial.colour && positions_of(recent, colour) == 0 {
                // How far this colour's red and blue are from changing by as much as green did.
                let deviation =
                    |which| (2 * channel(colour, which) - base(which)).abs_diff(partial.inputs[5]);
                let deviation = fine_bit_length((deviation(RED) + deviation(BLUE)) / 2);
                let first = (deviation * 9 + bit_length(partial.error_so_far)) * 8 + rank;
                let second = (around.outcomes() * 8 + rank) * 2 + (colour >= OPAQUE) as usize;
                if self.is_in_bucket.ask(coder, first, second, colour == truth) {
                    return Some(colour);
                }
                rank += 1;
            }
            at += 1;
        }
        None
    }

    /// Codes one channel of `partial`, and returns the size of the prediction's error.
    #[inline(always)]
    fn step(
        &mut self,
        coder: &mut impl Coder,
        around: &Neighbourhood<'_>,
        neighbours: &[Pixel; 6],
        step: usize,
        partial: &mut PartialColour,
        truth: Pixel,
    ) -> u8 {
        let (which, inputs) = (ORDER[step], &mut partial.inputs);
        let base = channel(neighbours[0], which) + channel(neighbours[1], which);
        let mut at = 0;
        while at < 5 {
            inputs[at] = 2 * channel(neighbours[at + 1], which) - base;
            at += 1;
        }
        let fine = self.predictors[step][partial.kind].predict(base, inputs);
        let predicted = (fine + 4096) >> 13;

        let [n, ne, nw, ..] = *inputs;
        let spread = n.unsigned_abs() + (n.abs_diff(ne) + n.abs_diff(nw) + n.abs_diff(-nw)) / 2;
        let nearby = 2 * (around.left.errors[step] as u32 + around.above.errors[step] as u32)
            + around.above_right.errors[step] as u32;
        let expected = match step {
            0 | 1 => nearby + spread + partial.error_so_far,
            _ => nearby + spread / 4 + 2 * partial.error_so_far,
        };
        let detail = if step == 0 {
            let to_edge = if predicted > 127 {
                255 - predicted
            } else {
                predicted
            };
            (bit_length(to_edge as u32) * 2 + (predicted > 127) as usize) * 8
                + bit_length(spread / 16)
        } else {
            let spread = if predicted == 0 {
                7
            } else {
                bit_length(spread.min(63))
            };
            (bit_length(partial.error_so_far.min(127)) * 2 + partial.was_low as usize) * 8 + spread
        };
        let contexts = (
            step * 20 + fine_bit_length(expected.min(1023)),
            step * 128 + detail,
        );
        let difference = (channel(truth, which) - predicted) as i8 as i32;
        let value = (predicted + self.code_difference(coder, contexts, difference)) & 255;

        self.predictors[step][partial.kind].learn(inputs, (value << 13) - fine);
        let (moved, error) = (2 * value - base, value - predicted);
        let size = error.unsigned_abs();
        match step {
            0 => (inputs[7], partial.error_so_far) = (moved >> 2, size / 4),
            1 => (inputs[5], inputs[6], partial.error_so_far) = (moved, 2 * error, size),
            _ => (inputs[7], partial.error_so_far) = (2 * error, size + partial.error_so_far / 2),
        }
        partial.was_low = error > 0;
        partial.colour |= (value as Pixel) << (8 * which);
        size as u8
    }

    /// Codes a residual as its bit length in unary, then its sign, then its bits after the first.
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
