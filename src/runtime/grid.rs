//! The cells of an image, by number.

use ::core::convert::TryFrom;

use super::frame::Frame;
use super::order::natural_order;

/// The cells that an image was cut into: the frames `NAME/0`, `NAME/1` and so on.
///
/// It goes by those names alone, so it works on any atlas that has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameGrid<'a> {
    name: &'a str,
    frames: &'a [Frame<'a>],
}

impl<'a> FrameGrid<'a> {
    /// The grid of `frames`, which are those below the folder `name`, in natural name order.
    #[doc(hidden)]
    #[must_use]
    pub const fn new(name: &'a str, frames: &'a [Frame<'a>]) -> Self {
        Self { name, frames }
    }

    /// The name of the image, such as `tiles/ground`.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The cell with this number, counting from 0 in reading order, as `LDtk`'s tile IDs do.
    /// A cell past the last, or one that was left out, is `None`.
    #[must_use]
    pub fn cell(&self, number: usize) -> Option<Frame<'a>> {
        let last_part = |frame: &Frame<'a>| frame.name().get(self.name.len() + 1..).unwrap_or("");
        let is_wanted = |frame: &&Frame<'a>| Self::number_in(last_part(frame)) == Some(number);
        // Unless a cell was left out, its number is its place.
        let found = self.frames.get(number).filter(is_wanted).or_else(|| {
            let mut digits = [0; 20];
            let wanted = decimal(number, &mut digits)?;
            let is_before = |frame: &Frame<'a>| natural_order(last_part(frame), wanted).is_lt();
            let place = self.frames.partition_point(is_before);
            self.frames.get(place).filter(is_wanted)
        });
        found.copied()
    }

    /// The cell that a global tile ID of a Tiled map shows, if the tileset starts at `first_gid`.
    /// An empty tile is `None`. Give the same ID to `Transform::tiled_flips`.
    #[must_use]
    pub fn tiled_cell(&self, gid: u32, first_gid: u32) -> Option<Frame<'a>> {
        // The top four bits are flags.
        let number = (gid & 0x0fff_ffff).checked_sub(first_gid.max(1))?;
        self.cell(usize::try_from(number).ok()?)
    }

    /// The number of the cell whose name ends in `part`: digits, with no zero to pad them.
    pub(crate) fn number_in(part: &str) -> Option<usize> {
        match part.as_bytes() {
            [b'0'] | [b'1'..=b'9', ..] => part.parse().ok(),
            _ => None,
        }
    }
}

/// Writes `number` at the end of `digits`.
fn decimal(mut number: usize, digits: &mut [u8; 20]) -> Option<&str> {
    let mut unused = digits.len();
    for digit in digits.iter_mut().rev() {
        *digit = *b"0123456789".get(number % 10)?;
        (number, unused) = (number / 10, unused - 1);
        if number == 0 {
            break;
        }
    }
    ::core::str::from_utf8(digits.get(unused..)?).ok()
}
