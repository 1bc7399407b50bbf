//! The pixels around the one being coded, and the colours that they suggest for it. Neighbours are
//! named by compass direction:
//!
//! ```text
//!            nn
//!        nw  n   ne  nee
//!    ww  w   ?
//! ```

use super::colours::Suggestion;
use super::matches::MatchResult;
use super::probability::bits;
use crate::bundle::subimages::Pixel;

/// How far off the prediction of each channel was, in the order that channels are coded.
pub(super) type Errors = [u8; 4];

/// Which stage of the questions found a pixel's colour.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Outcome {
    FirstGuess,
    LaterGuess,
    Remembered,
    Predicted,
}

/// How a pixel was coded, which is context for the pixels to its right and below it.
#[derive(Clone, Copy)]
pub(super) struct PixelRecord {
    pub match_result: MatchResult,
    pub outcome: Outcome,
    pub errors: Errors,
}

pub(super) struct Neighbourhood<'a> {
    pub w: Pixel,
    pub n: Pixel,
    pub nw: Pixel,
    pub ne: Pixel,
    pub ww: Pixel,
    pub nn: Pixel,
    /// The pixel that the match points at.
    pub matched: Pixel,
    /// Whether the match was right for each recent pixel, with the latest in the lowest bit.
    pub history: u32,
    /// The pixel at the same place in the reference.
    pub reference: Pixel,
    /// Which neighbours that pixel equals, from 1 to 4, or 0 without a reference.
    pub reference_shape: usize,
    pub left: &'a PixelRecord,
    pub above: &'a PixelRecord,
    pub above_right: &'a PixelRecord,
}

impl PixelRecord {
    pub(super) const BLANK: Self = Self {
        match_result: MatchResult::NONE,
        outcome: Outcome::FirstGuess,
        errors: [0; 4],
    };
}

impl Neighbourhood<'_> {
    /// The outcomes of the left and upper pixels, as a context below 16.
    #[inline(always)]
    pub(super) fn outcomes(&self) -> usize {
        self.left.outcome as usize * 4 + self.above.outcome as usize
    }
}

/// The colours that the neighbourhood suggest, the likeliest first. Some are equal.
pub(super) struct Guesses {
    pub colours: [Pixel; 8],
    pub from_neighbours: Suggestion,
    pub from_reference: Suggestion,
    /// Which neighbours equal each other, as a context below 16.
    pub shape: usize,
}

impl Guesses {
    #[inline(always)]
    pub(super) fn new(
        around: &Neighbourhood<'_>,
        from_neighbours: Suggestion,
        from_reference: Suggestion,
        ruled_out: Option<Pixel>,
    ) -> Self {
        let Neighbourhood {
            w,
            n,
            nw,
            ne,
            matched,
            history,
            ..
        } = *around;
        let first = match ruled_out {
            Some(colour) => colour,
            None if history & 0b11 == 0b11 => matched,
            None if from_reference.streak == 3 => from_reference.colour,
            None if (history & 1 == 1) & (from_neighbours.streak < 2) => matched,
            None => from_neighbours.colour,
        };
        Self {
            colours: [
                first,
                from_neighbours.colour,
                w,
                n,
                from_reference.colour,
                matched,
                ne,
                nw,
            ],
            from_neighbours,
            from_reference,
            shape: bits!(w == n, w == nw, n == nw, n == ne),
        }
    }

    /// Two contexts for a guessed `colour`: which sources suggest it, and how it relates to the
    /// neighbours. `sources` is the mask of its positions among the guesses.
    #[inline(always)]
    pub(super) fn contexts(
        &self,
        around: &Neighbourhood<'_>,
        colour: Pixel,
        sources: u32,
    ) -> (usize, usize) {
        let Self {
            from_neighbours,
            from_reference,
            shape,
            ..
        } = *self;
        let fit = bits!(
            colour == around.w,
            colour == around.n,
            colour == around.ne,
            colour == 0,
            (colour == from_reference.colour) & (from_reference.streak > 1)
        );
        (
            (sources as usize >> 1) * 4 + from_neighbours.streak,
            ((fit * 16 + shape) * 5 + around.reference_shape) * 16 + around.outcomes(),
        )
    }
}
