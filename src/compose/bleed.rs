//! The colour of transparent pixels, which filtering mixes into a sprite's outline.

use crate::pixels::Image;

/// Zeroes the colour of every transparent pixel.
#[cfg(feature = "build")]
pub(crate) fn clear_hidden(image: &mut Image) {
    let pixels = image.rgba_mut().as_chunks_mut::<4>().0;
    let (mut at, count) = (0, pixels.len());
    while at < count {
        if pixels[at][3] == 0 {
            pixels[at] = [0, 0, 0, 0];
        }
        at += 1;
    }
}

/// Gives each transparent pixel the colour of its first visible neighbour, or zero if it has
/// none. The order is left, right, up, down, up-left, up-right, down-left, down-right.
///
/// A copy rather than a mean adds few colours, which keeps palettes small.
pub(crate) fn bleed(image: &mut Image) {
    let width = image.size().width as usize;
    let pixels = image.rgba_mut().as_chunks_mut::<4>().0;
    let count = pixels.len();
    let mut row = 0;
    while row < count {
        // At an edge the pixel's own row or column stands in: it was already found transparent.
        let above = if row == 0 { row } else { row - width };
        let below = if row + width == count {
            row
        } else {
            row + width
        };
        let mut x = 0;
        // Whether columns x - 1 and x are known to be transparent in all three rows.
        let mut in_the_clear = false;
        while x < width {
            if pixels[row + x][3] == 0 {
                let right = if x + 1 == width { x } else { x + 1 };
                in_the_clear = in_the_clear
                    && pixels[above + right][3] | pixels[row + right][3] | pixels[below + right][3]
                        == 0;
                pixels[row + x] = [0, 0, 0, 0];
                if !in_the_clear {
                    let left = if x == 0 { x } else { x - 1 };
                    let neighbours = [
                        row + left,
                        row + right,
                        above + x,
                        below + x,
                        above + left,
                        above + right,
                        below + left,
                        below + right,
                    ];
                    let mut tried = 0;
                    while tried < 8 && pixels[neighbours[tried]][3] == 0 {
                        tried += 1;
                    }
                    if tried < 8 {
                        let [red, green, blue, _] = pixels[neighbours[tried]];
                        pixels[row + x] = [red, green, blue, 0];
                    } else {
                        in_the_clear = true;
                    }
                }
            }
            x += 1;
        }
        row += width;
    }
}
