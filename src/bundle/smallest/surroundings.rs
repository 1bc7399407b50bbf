//! What is known when a pixel's turn comes, and the colours that it suggests.
//!
//! ```text
//!            nn
//!        nw  n   ne  nee
//!    ww  w   ?
//! ```

use super::colours::Recalled;
use super::links::Tried;
use super::odds::bits;
use crate::bundle::pieces::Pixel;

/// How far off the prediction of each spelt channel was, in the order of spelling.
pub(super) type Errors = [u8; 4];

/// How far down the questions a pixel's colour was found.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Outcome {
    FirstGuess,
    LaterGuess,
    Remembered,
    Spelt,
}

/// What is kept of a pixel for those to its right and below it.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    pub tried: Tried,
    pub outcome: Outcome,
    pub errors: Errors,
}

pub(super) struct Surroundings<'a> {
    pub w: Pixel,
    pub n: Pixel,
    pub nw: Pixel,
    pub ne: Pixel,
    pub ww: Pixel,
    pub nn: Pixel,
    /// The pixel that the link points at.
    pub linked: Pixel,
    /// The tracker's history.
    pub history: u32,
    /// The pixel at the same place in the template.
    pub template: Pixel,
    /// Which neighbours that pixel equals, from 1 to 4, or 0 without a template.
    pub template_shape: usize,
    pub left: &'a Trace,
    pub above: &'a Trace,
    pub above_right: &'a Trace,
}

impl Trace {
    pub(super) const BLANK: Self = Self {
        tried: Tried::NONE,
        outcome: Outcome::FirstGuess,
        errors: [0; 4],
    };
}

impl Surroundings<'_> {
    /// A context below 16.
    #[inline(always)]
    pub(super) fn outcomes(&self) -> usize {
        self.left.outcome as usize * 4 + self.above.outcome as usize
    }
}

/// The colours that the surroundings suggest, the likeliest first. Some are equal.
pub(super) struct Guesses {
    pub colours: [Pixel; 8],
    pub follower: Recalled,
    pub recoloured: Recalled,
    /// Which neighbours equal each other, as a context below 16.
    pub shape: usize,
}

impl Guesses {
    #[inline(always)]
    pub(super) fn new(
        around: &Surroundings<'_>,
        follower: Recalled,
        recoloured: Recalled,
        ruled_out: Option<Pixel>,
    ) -> Self {
        let Surroundings {
            w,
            n,
            nw,
            ne,
            linked,
            history,
            ..
        } = *around;
        let first = match ruled_out {
            Some(colour) => colour,
            None if history & 0b11 == 0b11 => linked,
            None if recoloured.streak == 3 => recoloured.colour,
            None if (history & 1 == 1) & (follower.streak < 2) => linked,
            None => follower.colour,
        };
        Self {
            colours: [
                first,
                follower.colour,
                w,
                n,
                recoloured.colour,
                linked,
                ne,
                nw,
            ],
            follower,
            recoloured,
            shape: bits!(w == n, w == nw, n == nw, n == ne),
        }
    }

    /// Two contexts for a guess that is at `sources`: where it comes from, and how it would fit in.
    #[inline(always)]
    pub(super) fn contexts(
        &self,
        around: &Surroundings<'_>,
        colour: Pixel,
        sources: u32,
    ) -> (usize, usize) {
        let Self {
            follower,
            recoloured,
            shape,
            ..
        } = *self;
        let fit = bits!(
            colour == around.w,
            colour == around.n,
            colour == around.ne,
            colour == 0,
            (colour == recoloured.colour) & (recoloured.streak > 1)
        );
        (
            (sources as usize >> 1) * 4 + follower.streak,
            ((fit * 16 + shape) * 5 + around.template_shape) * 16 + around.outcomes(),
        )
    }
}
