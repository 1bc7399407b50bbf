//! Pages that hold how much of each pixel a glyph covers, and no colours.
//!
//! Slice patterns, since these loops run unoptimised.

use crate::pixels::Image;

/// Whether the page is opaque and grey, with some black for a background.
pub(super) fn is_grey_on_black(page: &Image) -> bool {
    let (mut pixels, mut has_black) = (page.rgba(), false);
    while let [red, green, blue, alpha, ref rest @ ..] = *pixels {
        if alpha != 255 || red != green || red != blue {
            return false;
        }
        has_black |= red == 0;
        pixels = rest;
    }
    has_black
}

/// Makes `image` white, with the alpha that it has in `channel`.
pub(super) fn whiten(image: &mut Image, channel: usize) {
    let mut pixels = image.rgba_mut().as_chunks_mut::<4>().0;
    while let [pixel, rest @ ..] = pixels {
        *pixel = [255, 255, 255, pixel[channel]];
        pixels = rest;
    }
}

/// Turns black letters on white into white ones on black.
pub(super) fn invert(image: &mut Image) {
    for [red, green, blue, _] in image.rgba_mut().as_chunks_mut::<4>().0 {
        (*red, *green, *blue) = (!*red, !*green, !*blue);
    }
}
