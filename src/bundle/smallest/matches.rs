//! The match model. It points at an earlier part of the canvas that has looked like the current
//! one, and moves along with the current pixel in both dimensions.

use alloc::boxed::Box;
use alloc::vec;

use super::colours::check;

const OCCURRENCE_BITS: u32 = 17;

/// A position on the canvas, and the length of the rows there.
#[derive(Clone, Copy, Default)]
pub(super) struct MatchPointer {
    pub at: u32,
    stride: u16,
}

impl MatchPointer {
    /// A stride that overflows `u16` is cut short, which only makes the guesses worse.
    #[inline(always)]
    pub(super) fn new(at: usize, stride: usize) -> Self {
        Self {
            at: at as u32,
            stride: stride as u16,
        }
    }

    #[inline(always)]
    fn moved(self, right: i32, down: u32) -> Self {
        let at = self
            .at
            .wrapping_add(down * self.stride as u32)
            .wrapping_add_signed(right);
        Self { at, ..self }
    }
}

/// Where the match pointed for one pixel, and whether it had the pixel's colour.
#[derive(Clone, Copy)]
pub(super) struct MatchResult {
    pub pointer: MatchPointer,
    pub was_right: bool,
}

impl MatchResult {
    pub(super) const NONE: Self = Self {
        pointer: MatchPointer { at: 0, stride: 0 },
        was_right: false,
    };
}

/// Where some arrangement of six neighbours was last seen. It repeats the fields of `MatchPointer`
/// so that it fits in eight bytes.
#[derive(Clone, Copy, Default)]
struct Occurrence {
    at: u32,
    stride: u16,
    check: u16,
}

pub(super) struct MatchModel {
    occurrences: Box<[Occurrence]>,
    pub pointer: MatchPointer,
    /// One bit for each recent pixel, set if the match was right. The latest is the lowest.
    pub history: u32,
}

impl MatchModel {
    pub(super) fn new() -> Self {
        let occurrences = vec![Occurrence::default(); 1 << OCCURRENCE_BITS].into();
        Self {
            occurrences,
            pointer: MatchPointer::default(),
            history: 0,
        }
    }

    #[inline(always)]
    pub(super) fn start_row(&mut self, above: MatchResult) {
        self.pointer = above.pointer.moved(0, 1);
        self.history = if above.was_right { 0b1111 } else { 0 };
    }

    /// Records that the neighbours of `here` have `hash`. If the match was wrong for the last
    /// pixel, looks for a better one.
    #[inline(always)]
    pub(super) fn observe(&mut self, hash: u64, here: MatchPointer, above_right: MatchResult) {
        let occurrence = &mut self.occurrences[(hash >> (64 - OCCURRENCE_BITS)) as usize];
        if self.history & 1 == 0 {
            if occurrence.check == check(hash) {
                self.pointer = MatchPointer {
                    at: occurrence.at,
                    stride: occurrence.stride,
                };
                self.history = 0b11;
            } else if above_right.was_right {
                self.pointer = above_right.pointer.moved(-1, 1);
            }
        }
        *occurrence = Occurrence {
            at: here.at,
            stride: here.stride,
            check: check(hash),
        };
    }

    /// Goes on to the next pixel.
    #[inline(always)]
    pub(super) fn advance(&mut self, was_right: bool) -> MatchResult {
        let pointer = self.pointer;
        self.pointer = pointer.moved(1, 0);
        self.history = self.history << 1 | was_right as u32;
        MatchResult { pointer, was_right }
    }
}
