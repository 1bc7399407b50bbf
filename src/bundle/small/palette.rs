//! The rolling palette, which the encoder and the decoder update alike.

use crate::bundle::subimages::Pixel;

/// Stands in place of a slot for a colour that is not in the palette. The colour follows as a
/// residual and then enters the palette.
pub(super) const NEW_COLOUR: u8 = 255;

/// Recently used colours. A colour keeps its slot for as long as it stays, so equal pixels give
/// equal bytes, which deflate well.
pub(super) struct Palette {
    pub colours: [Pixel; 256],
    used: [bool; 256],
    cursor: u8,
}

impl Palette {
    pub(super) const EMPTY: Self = Self {
        colours: [0; 256],
        used: [false; 256],
        cursor: 0,
    };

    #[inline(always)]
    pub(super) fn take(&mut self, slot: u8) -> Pixel {
        self.used[slot as usize] = true;
        self.colours[slot as usize]
    }

    /// Replaces the next colour that has not been used since the cursor last passed it, as in the
    /// clock algorithm for caches. Returns its slot.
    pub(super) fn insert(&mut self, colour: Pixel) -> u8 {
        loop {
            let slot = self.cursor;
            self.cursor = (slot + 1) % NEW_COLOUR;
            if !self.used[slot as usize] {
                self.colours[slot as usize] = colour;
                return slot;
            }
            self.used[slot as usize] = false;
        }
    }
}
