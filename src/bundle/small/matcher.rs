//! Finds runs: stretches of pixels that are blank, or that repeat earlier ones.
//!
//! This runs for every pixel in an unoptimised build, hence the index loops.

use super::spans::{FarCopy, Span};
use super::streams::{ABOVE, ABOVE_LEFT, ABOVE_RIGHT, AGAIN, BLANK, FAR, LEFT};
use crate::bundle::subimages::Pixel;

const HASH_BITS: u32 = 18;
const HASHED_PIXELS: usize = 4;
/// How many earlier places with the same hash are tried.
const DEPTH: u32 = 12;

/// The shortest length at which each kind of copy is cheaper than literals.
#[derive(Clone, Copy)]
pub(super) struct MinLengths {
    near: usize,
    again: usize,
    far: usize,
}

impl MinLengths {
    /// These are longer, since deflate codes short repeats among palette slots more cheaply.
    pub(super) const WITH_PALETTE: Self = Self {
        near: 8,
        again: 10,
        far: 24,
    };
    pub(super) const WITHOUT_PALETTE: Self = Self {
        near: 4,
        again: 2,
        far: 4,
    };
}

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub source: u8,
    pub distance: usize,
    pub length: usize,
    /// Roughly how many literals it saves, after its own cost. Zero means that there is no run.
    pub gain: usize,
}

pub(super) struct Matcher<'a> {
    pixels: &'a [Pixel],
    /// For each hash, the last place that had it.
    heads: Box<[u32]>,
    /// For each place, the one before it with the same hash.
    links: Box<[u32]>,
    indexed: usize,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(pixels: &'a [Pixel]) -> Self {
        Self {
            pixels,
            heads: vec![0; 1 << HASH_BITS].into(),
            links: vec![0; pixels.len()].into(),
            indexed: 0,
        }
    }

    /// The best run that starts at `at`.
    pub(super) fn find(
        &mut self,
        span: Span,
        at: usize,
        far_copy: &FarCopy,
        min_lengths: MinLengths,
    ) -> Run {
        let pixels = self.pixels;
        let pixel = pixels[at];
        let mut end = at;
        while end < span.end && pixels[end] == 0 {
            end += 1;
        }
        let mut best = Run {
            source: BLANK,
            distance: 0,
            length: end - at,
            gain: end - at,
        };

        let tries = [
            (AGAIN, far_copy.distance(span, at), min_lengths.again),
            (ABOVE, span.width, min_lengths.near),
            (LEFT, 1, min_lengths.near),
            (ABOVE_LEFT, span.width + 1, min_lengths.near + 1),
            (ABOVE_RIGHT, span.width - 1, min_lengths.near + 1),
        ];
        let mut tried = 0;
        while tried < 5 {
            let (source, distance, min_length) = tries[tried];
            if distance != 0 && distance <= at && pixels[at - distance] == pixel {
                self.improve(&mut best, at, span.end, source, distance, min_length);
            }
            tried += 1;
        }

        if pixel != 0 {
            self.index_through(at);
            let (mut from, mut tried) = (self.links[at] as usize, 0);
            while from != 0 && tried < DEPTH {
                if pixels[from] == pixel {
                    self.improve(&mut best, at, span.end, FAR, at - from, min_lengths.far);
                }
                from = self.links[from] as usize;
                tried += 1;
            }
        }
        best
    }

    /// Replaces `best` if the copy from `distance` back gains more.
    fn improve(
        &self,
        best: &mut Run,
        at: usize,
        limit: usize,
        source: u8,
        distance: usize,
        min_length: usize,
    ) {
        let pixels = self.pixels;
        let last_needed = at + best.gain + min_length - 1;
        if last_needed >= limit || pixels[last_needed] != pixels[last_needed - distance] {
            return;
        }
        let mut end = at;
        while end < limit && pixels[end] == pixels[end - distance] {
            end += 1;
        }
        // Blank pixels are cheap anyway, so those at the end do not count towards a far copy.
        while source == FAR && pixels[end - 1] == 0 {
            end -= 1;
        }
        if end > last_needed {
            let length = end - at;
            *best = Run {
                source,
                distance,
                length,
                gain: length + 1 - min_length,
            };
        }
    }

    /// Adds the places up to `last` to the hash chains.
    fn index_through(&mut self, last: usize) {
        let (pixels, mut at) = (self.pixels, self.indexed);
        while at <= last && at + HASHED_PIXELS <= pixels.len() {
            if pixels[at] != 0 {
                let sum = pixels[at] as u64 * 0x2545_f491
                    + pixels[at + 1] as u64 * 0x3c6e_f373
                    + pixels[at + 2] as u64 * 0x1b87_3593
                    + pixels[at + 3] as u64 * 0x2c1b_3c6d;
                let hash = (sum >> 24) as usize % (1 << HASH_BITS);
                self.links[at] = self.heads[hash];
                self.heads[hash] = at as u32;
            }
            at += 1;
        }
        self.indexed = at;
    }
}
