//! Predicts a pixel from its neighbours, so that only the residual has to be stored.

use super::spans::Span;
use crate::bundle::subimages::Pixel;

/// Predicts the pixel at `at` from its left, upper and upper-left neighbours. Where those are
/// blank, the colour is that of `fallback`.
#[inline(always)]
pub(super) fn predict(pixels: &[Pixel], span: Span, at: usize, fallback: Pixel) -> [u8; 4] {
    let mut left = if at > span.start { pixels[at - 1] } else { 0 };
    let (mut above, mut corner) = (left, left);
    if at > span.start + span.width {
        above = pixels[at - span.width];
        corner = pixels[at - span.width - 1];
    }
    let alpha = gradient(
        (left >> 24) as u8,
        (above >> 24) as u8,
        (corner >> 24) as u8,
    );
    if left == 0 || above == 0 || corner == 0 {
        left = if left != 0 {
            left
        } else if above != 0 {
            above
        } else {
            fallback
        };
        return [left as u8, (left >> 8) as u8, (left >> 16) as u8, alpha];
    }
    [
        gradient(left as u8, above as u8, corner as u8),
        gradient((left >> 8) as u8, (above >> 8) as u8, (corner >> 8) as u8),
        gradient(
            (left >> 16) as u8,
            (above >> 16) as u8,
            (corner >> 16) as u8,
        ),
        alpha,
    ]
}

/// `left + above - corner`, kept between `left` and `above`.
#[inline(always)]
fn gradient(left: u8, above: u8, corner: u8) -> u8 {
    let low = if left < above { left } else { above };
    let high = left ^ above ^ low;
    let corner = if corner < low { low } else { corner };
    let corner = if corner > high { high } else { corner };
    high - corner + low
}
