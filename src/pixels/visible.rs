//! Finds the part of an image that shows.

use super::image::Image;
use crate::runtime::Rect;

/// The box round the pixels whose alpha is above `threshold`.
///
/// Plain index loops, here and in the other pixel code: unoptimised, every call costs.
pub(crate) fn visible_box(image: &Image, threshold: u8) -> Option<Rect> {
    let (pixels, width) = (image.rgba().as_chunks::<4>().0, image.size().width as usize);
    let (mut first, count) = (0, pixels.len());
    while first < count && pixels[first][3] <= threshold {
        first += 1;
    }
    if first == count {
        return None;
    }
    let mut last = count - 1;
    while pixels[last][3] <= threshold {
        last -= 1;
    }
    let (top, bottom) = (first / width, last / width);
    let (mut left, mut right) = (first % width, first % width);
    let mut row = top * width;
    while row <= last {
        let mut x = 0;
        while x < left && pixels[row + x][3] <= threshold {
            x += 1;
        }
        left = x;
        x = width - 1;
        while x > right && pixels[row + x][3] <= threshold {
            x -= 1;
        }
        right = x;
        row += width;
    }
    Some(Rect::new(
        left as u32,
        top as u32,
        (right + 1 - left) as u32,
        (bottom + 1 - top) as u32,
    ))
}
