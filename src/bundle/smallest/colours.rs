//! Ways to remember and compare colours.
//!
//! These run for every pixel in an unoptimised build, hence the index loops.

use crate::bundle::subimages::Pixel;

// The index of each channel in a pixel.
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

/// Mixes two pixels into `hash`. The high bits of the result are the best mixed.
#[inline(always)]
pub(super) fn hash(hash: u64, a: Pixel, b: Pixel) -> u64 {
    (hash.rotate_left(23) ^ ((a as u64) << 32 | b as u64)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A mask with a bit set for each position in `colours` that holds `colour`.
#[inline(always)]
pub(super) fn positions_of<const N: usize>(colours: &[Pixel; N], colour: Pixel) -> u32 {
    let (mut mask, mut at) = (0, 0);
    while at < N {
        mask |= ((colours[at] == colour) as u32) << at;
        at += 1;
    }
    mask
}

/// Moves `colour` to the front. If it was not in the list, the last colour drops out.
#[inline(always)]
pub(super) fn move_to_front<const N: usize>(colours: &mut [Pixel; N], colour: Pixel) {
    let (old, old_place) = (
        *colours,
        positions_of(colours, colour).trailing_zeros() as usize,
    );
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

/// An entry of a hash table: the colour that was last seen in some context.
#[derive(Clone, Copy, Default)]
pub(super) struct ColourEntry {
    colour: Pixel,
    check: u16,
    /// How many times in a row the context had this colour, up to 3.
    streak: u16,
}

impl ColourEntry {
    /// The colour and its streak, or `otherwise` and 0 if the entry belongs to another context.
    #[inline(always)]
    pub(super) fn suggest(self, hash: u64, otherwise: Pixel) -> Suggestion {
        let found = (self.check == check(hash)) & (self.streak > 0);
        Suggestion {
            colour: if found { self.colour } else { otherwise },
            streak: if found { self.streak as usize } else { 0 },
        }
    }

    /// Records that the context with `hash` had `colour`.
    #[inline(always)]
    pub(super) fn update(&mut self, hash: u64, colour: Pixel) {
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

/// A colour that a table suggests. The longer its streak, the more likely it is.
#[derive(Clone, Copy)]
pub(super) struct Suggestion {
    pub colour: Pixel,
    pub streak: usize,
}

/// Bits of a hash that no table uses as its index. An entry stores them to detect collisions.
#[inline(always)]
pub(super) fn check(hash: u64) -> u16 {
    (hash >> 30) as u16
}
