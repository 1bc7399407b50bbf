//! Sets the colour of transparent pixels, which texture filtering mixes into a sprite's edge.

use crate::pixels::image::Image;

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
/// Copying a neighbour, rather than averaging several, adds few colours and so keeps palettes
/// small.
pub(crate) fn bleed(image: &mut Image) {
    let width = image.size().width as usize;
    let pixels = image.rgba_mut().as_chunks_mut::<4>().0;
    let count = pixels.len();
    let mut row = 0;
    while row < count {
        // At an edge, the pixel's own row or column stands in for the missing one. That is
        // harmless, since those pixels are tried anyway.
        let above = if row == 0 { row } else { row - width };
        let below = if row + width == count {
            row
        } else {
            row + width
        };
        let mut x = 0;
        // Whether columns x - 1 and x are known to be transparent in all three rows.
        let mut all_transparent = false;
        while x < width {
            if pixels[row + x][3] == 0 {
                let right = if x + 1 == width { x } else { x + 1 };
                all_transparent = all_transparent
                    && pixels[above + right][3] | pixels[row + right][3] | pixels[below + right][3]
                        == 0;
                pixels[row + x] = [0, 0, 0, 0];
                if !all_transparent {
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
                        all_transparent = true;
                    }
                }
            }
            x += 1;
        }
        row += width;
    }
}
