//! PNG's row filters, which replace each byte by its difference from a prediction.

use super::colour_type::grow;

/// The discriminant is the byte that starts a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filter {
    None = 0,
    Sub = 1,
    Up = 2,
    Average = 3,
    Paeth = 4,
}

impl Filter {
    pub(super) const ALL: [Self; 5] = [Self::None, Self::Sub, Self::Up, Self::Average, Self::Paeth];

    /// Appends the filter's byte and the filtered `row`, whose pixels are `step` bytes apart.
    pub(super) fn apply(self, row: &[u8], above: &[u8], step: usize, out: &mut Vec<u8>) {
        out.push(self as u8);
        if self == Self::None {
            return out.extend_from_slice(row);
        }
        let out = grow(out, row.len());
        // The first pixel has zeros to its left.
        for at in 0..step {
            out[at] = row[at].wrapping_sub(match self {
                Self::None | Self::Sub => 0,
                Self::Up | Self::Paeth => above[at],
                Self::Average => above[at] / 2,
            });
        }
        let (mut at, length) = (step, row.len());
        while at < length {
            let (left, up) = (row[at - step], above[at]);
            out[at] = row[at].wrapping_sub(match self {
                Self::None | Self::Sub => left,
                Self::Up => up,
                Self::Average => ((left as u32 + up as u32) >> 1) as u8,
                Self::Paeth => paeth(left, up, above[at - step]),
            });
            at += 1;
        }
    }
}

/// Whichever neighbour is nearest to `left + up - corner`.
#[inline(always)]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    if up == corner {
        return left;
    }
    let (down, across) = (up as i32 - corner as i32, left as i32 - corner as i32);
    // Squares order the distances as absolute values would, without a call.
    let (to_left, to_up, to_corner) = (
        down * down,
        across * across,
        (down + across) * (down + across),
    );
    if to_left <= to_up && to_left <= to_corner {
        left
    } else if to_up <= to_corner {
        up
    } else {
        corner
    }
}
