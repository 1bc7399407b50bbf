//! Ways to remember and compare colours.
//!
//! These run for every pixel in an unoptimised build, hence the index loops.

use crate::bundle::pieces::Pixel;

// Channels by their place in a pixel.
pub(super) const RED: usize = 0;
pub(super) const GREEN: usize = 1;
pub(super) const BLUE: usize = 2;
pub(super) const ALPHA: usize = 3;

#[inline(always)]
pub(super) fn channel(pixel: Pixel, channel: usize) -> i32 {
    (pixel >> (8 * channel)) as u8 as i32
}

#[inline(always)]
pub(super) fn distance(a: Pixel, b: Pixel) -> u32 {
    let apart = |which| channel(a, which).abs_diff(channel(b, which));
    apart(RED) + apart(GREEN) + apart(BLUE) + apart(ALPHA)
}

/// Adds two pixels to `hash`. The high bits of the result are the good ones.
#[inline(always)]
pub(super) fn hash(hash: u64, a: Pixel, b: Pixel) -> u64 {
    (hash.rotate_left(23) ^ ((a as u64) << 32 | b as u64)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// One bit for each place in `colours` that holds `colour`.
#[inline(always)]
pub(super) fn places<const N: usize>(colours: &[Pixel; N], colour: Pixel) -> u32 {
    let (mut places, mut at) = (0, 0);
    while at < N {
        places |= ((colours[at] == colour) as u32) << at;
        at += 1;
    }
    places
}

/// Puts `colour` first. It leaves its old place, or else the last colour drops out.
#[inline(always)]
pub(super) fn move_to_front<const N: usize>(colours: &mut [Pixel; N], colour: Pixel) {
    let (old, old_place) = (*colours, places(colours, colour).trailing_zeros() as usize);
    let mut at = 1;
    while at < N {
        colours[at] = if at <= old_place {
            old[at - 1]
        } else {
            old[at]
        };
        at += 1;
    }
    colours[0] = colour;
}

/// The colour that last came with some hash.
#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    colour: Pixel,
    check: u16,
    /// How often in a row it came, up to 3.
    streak: u16,
}

impl Memory {
    /// The colour and its streak, or `otherwise` and 0 if this was for another hash.
    #[inline(always)]
    pub(super) fn recall(self, hash: u64, otherwise: Pixel) -> Recalled {
        let found = (self.check == check(hash)) & (self.streak > 0);
        Recalled {
            colour: if found { self.colour } else { otherwise },
            streak: if found { self.streak as usize } else { 0 },
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, hash: u64, colour: Pixel) {
        let again = (self.check == check(hash)) & (self.colour == colour);
        let streak = if again {
            self.streak + (self.streak < 3) as u16
        } else {
            1
        };
        *self = Self {
            colour,
            check: check(hash),
            streak,
        };
    }
}

#[derive(Clone, Copy)]
pub(super) struct Recalled {
    pub colour: Pixel,
    pub streak: usize,
}

/// Bits of a hash that no table uses as its index.
#[inline(always)]
pub(super) fn check(hash: u64) -> u16 {
    (hash >> 30) as u16
}
