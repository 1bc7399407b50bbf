//! The grids that are beyond doubt, found at a cost that every build can bear.
//!
//! It looks only along the cuts that a grid would make, and through the middles of its lanes. A
//! plain image is dismissed at the first pixel of ink that crosses each cut, so most of its pixels
//! are never read.

use super::grid_guess::GridGuess;
use crate::pixels::Image;

const MIN_CELL: usize = 8;
/// Two or three things side by side may well be one picture, such as a pair of eyes.
const MIN_CELLS: usize = 4;
/// A pixel that is fainter is a haze round the ink, which may reach into the next cell.
const MIN_ALPHA: u8 = 32;

/// The grid of an image whose cells all have transparent gutters between them. It leaves out
/// whatever [`likely_grids`](super::likely_grids) would have to weigh.
pub(crate) fn sure_grid(image: &Image) -> Option<GridGuess> {
    let size = image.size();
    let (width, height) = (size.width as usize, size.height as usize);
    if width < MIN_CELL || height < MIN_CELL {
        return None;
    }
    let across = Axis {
        rgba: image.rgba(),
        length: width,
        breadth: height,
        line_step: 4,
        step: 4 * width,
    };
    let down = Axis {
        length: height,
        breadth: width,
        line_step: 4 * width,
        step: 4,
        ..across
    };
    let (columns, rows) = (across.lanes(), down.lanes());
    let (cell_width, cell_height) = (width / columns, height / rows);
    // Three by three may be the corners and sides of one frame.
    let is_sure = columns * rows >= MIN_CELLS
        && (columns, rows) != (3, 3)
        && cell_width < 2 * cell_height
        && cell_height < 2 * cell_width
        && !across.hides_lanes(columns)
        && !down.hides_lanes(rows);
    is_sure.then(|| GridGuess::of_cells(cell_width as u32, cell_height as u32))
}

/// An image as a sequence of columns, or of rows.
struct Axis<'a> {
    rgba: &'a [u8],
    /// The number of lines.
    length: usize,
    /// The pixels in a line.
    breadth: usize,
    /// The bytes from a pixel to the same place in the next line.
    line_step: usize,
    /// The bytes from a pixel to the next in its line.
    step: usize,
}

impl Axis<'_> {
    /// The most lanes that have clear cuts between them and ink in their middles, or else 1.
    fn lanes(&self) -> usize {
        let mut count = self.length / MIN_CELL;
        while count > 1 && !(self.length.is_multiple_of(count) && self.has_lanes(count)) {
            count -= 1;
        }
        count
    }

    fn has_lanes(&self, count: usize) -> bool {
        let pitch = self.length / count;
        // From the middle on, since that is where a plain image has its ink.
        let mut turn = 0;
        while turn < count {
            let lane = (count / 2 + turn) % count;
            if lane > 0 && self.is_crossed(lane * pitch) {
                return false;
            }
            if !self.is_crossed(lane * pitch + pitch / 2) {
                return false;
            }
            turn += 1;
        }
        true
    }

    /// Whether a finer grid may be the true one, with cells that touch here and there.
    fn hides_lanes(&self, count: usize) -> bool {
        let pitch = self.length / count;
        let crossing_at = |offset: usize| {
            let lanes = (0..count).step_by(count.div_ceil(4));
            let crossings = lanes.map(|lane| self.crossing(lane * pitch + offset));
            crossings.sum::<usize>()
        };
        (2..=8).any(|parts| {
            let finer = pitch / parts;
            pitch.is_multiple_of(parts) && finer >= MIN_CELL && {
                let cut = parts / 2 * finer;
                let beside = crossing_at(cut - finer / 2).min(crossing_at(cut + finer / 2));
                4 * crossing_at(cut) < 3 * beside
            }
        })
    }

    /// Whether any ink crosses the boundary before `line`. It looks from the middle outwards.
    fn is_crossed(&self, line: usize) -> bool {
        let Self { rgba, step, .. } = *self;
        let (first, back) = (line * self.line_step + 3, self.line_step);
        let last = first + (self.breadth - 1) * step;
        let mut late = first + self.breadth / 2 * step;
        while late <= last {
            let early = first + (last - late);
            if rgba[late] >= MIN_ALPHA && rgba[late - back] >= MIN_ALPHA
                || rgba[early] >= MIN_ALPHA && rgba[early - back] >= MIN_ALPHA
            {
                return true;
            }
            late += step;
        }
        false
    }

    /// The pixels of ink that cross the boundary before `line`.
    fn crossing(&self, line: usize) -> usize {
        let (mut at, mut count) = (line * self.line_step + 3, 0);
        let end = at + self.breadth * self.step;
        while at < end {
            if self.rgba[at] >= MIN_ALPHA && self.rgba[at - self.line_step] >= MIN_ALPHA {
                count += 1;
            }
            at += self.step;
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Size;

    fn sure(width: u32, height: u32, is_ink: fn(u32, u32) -> bool) -> Option<(u32, u32)> {
        let pixel = |at| [9, 9, 9, 255 * u8::from(is_ink(at % width, at / width))];
        let rgba = (0..width * height).flat_map(pixel).collect();
        let grid = sure_grid(&Image::from_rgba(Size::new(width, height), rgba).unwrap());
        grid.map(|it| (it.cell_width, it.cell_height))
    }

    fn in_cell(x: u32, y: u32) -> bool {
        (3..21).contains(&(x % 24)) && (2..30).contains(&(y % 32))
    }

    #[test]
    fn cells_between_clear_gutters_are_sure() {
        assert_eq!(sure(144, 32, in_cell), Some((24, 32)));
        assert_eq!(sure(24, 128, in_cell), Some((24, 32)));
        assert_eq!(sure(96, 64, in_cell), Some((24, 32)));
    }

    #[test]
    fn a_few_parts_may_be_one_picture() {
        assert_eq!(sure(72, 32, in_cell), None);
        assert_eq!(sure(72, 96, in_cell), None);
    }

    #[test]
    fn cells_that_touch_are_not_taken_for_larger_ones() {
        let touching = |x, y| in_cell(x, y) || y == 9 && (20..28).contains(&(x % 48));
        assert_eq!(sure(192, 32, touching), None);
    }

    #[test]
    fn blank_solid_and_tiny_images_have_no_grid() {
        for (width, height) in [(0, 0), (0, 64), (1, 1), (64, 1), (64, 64)] {
            assert_eq!(sure(width, height, |_, _| false), None);
            assert_eq!(sure(width, height, |_, _| true), None);
        }
    }
}
