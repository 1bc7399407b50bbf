//! Follows an earlier part of the canvas that has looked like the current one, in two dimensions.

use alloc::boxed::Box;
use alloc::vec;

use super::colours::check;

const SIGHTING_BITS: u32 = 17;

/// A place on the canvas, and the length of the rows there.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub at: u32,
    stride: u16,
}

impl Link {
    /// A stride that does not fit only makes for bad guesses.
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

/// The link that a pixel had, and whether it pointed at the pixel's colour.
#[derive(Clone, Copy)]
pub(super) struct Tried {
    pub link: Link,
    pub was_right: bool,
}

impl Tried {
    pub(super) const NONE: Self = Self {
        link: Link { at: 0, stride: 0 },
        was_right: false,
    };
}

/// Where some arrangement of six neighbours was last seen. It is flat so as to fit eight bytes.
#[derive(Clone, Copy, Default)]
struct Sighting {
    at: u32,
    stride: u16,
    check: u16,
}

pub(super) struct Tracker {
    sightings: Box<[Sighting]>,
    pub link: Link,
    /// Whether the link was right for the last pixels, the latest in the lowest bit.
    pub history: u32,
}

impl Tracker {
    pub(super) fn new() -> Self {
        let sightings = vec![Sighting::default(); 1 << SIGHTING_BITS].into();
        Self {
            sightings,
            link: Link::default(),
            history: 0,
        }
    }

    #[inline(always)]
    pub(super) fn start_row(&mut self, above: Tried) {
        self.link = above.link.moved(0, 1);
        self.history = if above.was_right { 0b1111 } else { 0 };
    }

    /// Notes that the neighbours of `here` have `hash`, and replaces a link that just failed.
    #[inline(always)]
    pub(super) fn sight(&mut self, hash: u64, here: Link, above_right: Tried) {
        let sighting = &mut self.sightings[(hash >> (64 - SIGHTING_BITS)) as usize];
        if self.history & 1 == 0 {
            if sighting.check == check(hash) {
                self.link = Link {
                    at: sighting.at,
                    stride: sighting.stride,
                };
                self.history = 0b11;
            } else if above_right.was_right {
                self.link = above_right.link.moved(-1, 1);
            }
        }
        *sighting = Sighting {
            at: here.at,
            stride: here.stride,
            check: check(hash),
        };
    }

    /// Goes on to the next pixel.
    #[inline(always)]
    pub(super) fn advance(&mut self, was_right: bool) -> Tried {
        let link = self.link;
        self.link = link.moved(1, 0);
        self.history = self.history << 1 | was_right as u32;
        Tried { link, was_right }
    }
}
