//! Finds runs of pixels that need not be spelt out.
//!
//! This runs for every pixel in an unoptimised build, hence the index loops.

use super::{ABOVE, ABOVE_LEFT, ABOVE_RIGHT, AGAIN, BLANK, FAR, LEFT, Span, Trail};
use crate::bundle::pieces::Pixel;

const HASH_BITS: u32 = 18;
const HASHED_PIXELS: usize = 4;
/// How many earlier places with the same hash are tried.
const DEPTH: u32 = 12;

/// The length at which each kind of copy starts to pay.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    near: usize,
    again: usize,
    far: usize,
}

impl Prices {
    /// Deflate finds short repeats among slots more cheaply.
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
    /// How many of its pixels come free, once it is paid for. Zero means that there is no run.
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
    pub(super) fn find(&mut self, span: Span, at: usize, trail: &Trail, prices: Prices) -> Run {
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
            (AGAIN, trail.distance(span, at), prices.again),
            (ABOVE, span.width, prices.near),
            (LEFT, 1, prices.near),
            (ABOVE_LEFT, span.width + 1, prices.near + 1),
            (ABOVE_RIGHT, span.width - 1, prices.near + 1),
        ];
        let mut tried = 0;
        while tried < 5 {
            let (source, distance, price) = tries[tried];
            if distance != 0 && distance <= at && pixels[at - distance] == pixel {
                self.improve(&mut best, at, span.end, source, distance, price);
            }
            tried += 1;
        }

        if pixel != 0 {
            self.index_through(at);
            let (mut from, mut tried) = (self.links[at] as usize, 0);
            while from != 0 && tried < DEPTH {
                if pixels[from] == pixel {
                    self.improve(&mut best, at, span.end, FAR, at - from, prices.far);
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
        price: usize,
    ) {
        let pixels = self.pixels;
        let last_needed = at + best.gain + price - 1;
        if last_needed >= limit || pixels[last_needed] != pixels[last_needed - distance] {
            return;
        }
        let mut end = at;
        while end < limit && pixels[end] == pixels[end - distance] {
            end += 1;
        }
        // A blank tail is cheap anyway, and must not make a far copy look worth its price.
        while source == FAR && pixels[end - 1] == 0 {
            end -= 1;
        }
        if end > last_needed {
            let length = end - at;
            *best = Run {
                source,
                distance,
                length,
                gain: length + 1 - price,
            };
        }
    }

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
