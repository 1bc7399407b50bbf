//! The `small` codec: copies of earlier pixels, a rolling palette and prediction, then deflate.
//!
//! Copies reach across the whole chunk, which deflate's own 32 KiB window cannot. They also
//! leave deflate little to do, and deflate is the slow part of an unoptimised build.

mod decode;
#[cfg(feature = "build")]
mod encode;
#[cfg(feature = "build")]
mod matcher;

use alloc::vec::Vec;

pub(super) use self::decode::decode;
#[cfg(feature = "build")]
pub(super) use self::encode::encode;

use super::pieces::Pixel;
use crate::runtime::Size;

/// A chunk's blocks, in the file's order.
#[derive(Clone, Copy)]
enum Stream {
    /// For each piece, whether it uses the palette.
    Modes,
    /// How many pixels are spelt out before the next run.
    Literals,
    /// For each run, where its pixels come from.
    Sources,
    BlankLengths,
    CopyLengths,
    DistanceMiddle,
    DistanceLow,
    Slots,
    Red,
    Green,
    Blue,
    Alpha,
}

const STREAMS: usize = Stream::Alpha as usize + 1;

// Where a run's pixels come from.
const BLANK: u8 = 0;
const LEFT: u8 = 1;
const ABOVE: u8 = 2;
const ABOVE_LEFT: u8 = 3;
const ABOVE_RIGHT: u8 = 4;
/// The same place as the last far copy.
const AGAIN: u8 = 5;
/// This and the numbers above it hold the top bits of a distance.
const FAR: u8 = 6;

/// In place of a slot: the colour is spelt out, and enters the palette.
const NEW_COLOUR: u8 = 255;

/// Colours that were used lately. They keep their slots, so equal pixels give equal bytes.
struct Palette {
    colours: [Pixel; 256],
    used: [bool; 256],
    hand: u8,
}

impl Palette {
    const EMPTY: Self = Self {
        colours: [0; 256],
        used: [false; 256],
        hand: 0,
    };

    #[inline(always)]
    fn take(&mut self, slot: u8) -> Pixel {
        self.used[slot as usize] = true;
        self.colours[slot as usize]
    }

    /// Replaces the next colour that has not been used since the hand last passed it.
    fn insert(&mut self, colour: Pixel) -> u8 {
        loop {
            let slot = self.hand;
            self.hand = (slot + 1) % NEW_COLOUR;
            if !self.used[slot as usize] {
                self.colours[slot as usize] = colour;
                return slot;
            }
            self.used[slot as usize] = false;
        }
    }
}

/// Where a piece lies in its chunk's pixels.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
    width: usize,
}

fn spans(sizes: &[Size]) -> Vec<Span> {
    let mut end = 0;
    let span = |size: &Size| {
        let start = end;
        end += size.area() as usize;
        Span {
            start,
            end,
            width: size.width as usize,
        }
    };
    sizes.iter().map(span).collect()
}

/// The last far copy, followed down its source's rows even if those have another width.
#[derive(Clone, Copy, Default)]
struct Trail {
    distance: i64,
    row: i64,
    drift: i64,
}

impl Trail {
    fn new(spans: &[Span], span: Span, at: usize, distance: usize) -> Self {
        let source = spans[spans.partition_point(|span| span.end + distance <= at)];
        Self {
            distance: distance as i64,
            row: ((at - span.start) / span.width) as i64,
            drift: span.width as i64 - source.width as i64,
        }
    }

    #[inline(always)]
    fn distance(&self, span: Span, at: usize) -> usize {
        let distance =
            self.distance + (((at - span.start) / span.width) as i64 - self.row) * self.drift;
        if distance < 0 || distance > at as i64 {
            0
        } else {
            distance as usize
        }
    }
}

/// Guesses the pixel at `at` from the three before and above it, or else from `fallback`.
#[inline(always)]
fn predict(pixels: &[Pixel], span: Span, at: usize, fallback: Pixel) -> [u8; 4] {
    let mut left = if at > span.start { pixels[at - 1] } else { 0 };
    let (mut above, mut corner) = (left, left);
    if at > span.start + span.width {
        above = pixels[at - span.width];
        corner = pixels[at - span.width - 1];
    }
    let alpha = gradient(
        (left >> 24) as u8,
        (above >> 24) as u8,
        (corner >> 24) as u8,
    );
    if left == 0 || above == 0 || corner == 0 {
        left = if left != 0 {
            left
        } else if above != 0 {
            above
        } else {
            fallback
        };
        return [left as u8, (left >> 8) as u8, (left >> 16) as u8, alpha];
    }
    [
        gradient(left as u8, above as u8, corner as u8),
        gradient((left >> 8) as u8, (above >> 8) as u8, (corner >> 8) as u8),
        gradient(
            (left >> 16) as u8,
            (above >> 16) as u8,
            (corner >> 16) as u8,
        ),
        alpha,
    ]
}

/// `left + above - corner`, kept between `left` and `above`.
#[inline(always)]
fn gradient(left: u8, above: u8, corner: u8) -> u8 {
    let low = if left < above { left } else { above };
    let high = left ^ above ^ low;
    let corner = if corner < low { low } else { corner };
    let corner = if corner > high { high } else { corner };
    high - corner + low
}
