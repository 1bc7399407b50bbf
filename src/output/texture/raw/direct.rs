//! The raw formats that store colours themselves. They round as embedded-graphics does.

use std::borrow::Cow;

use super::rows::{LEAST_DRAWN_ALPHA, pack};
use crate::output::texture::reduce::{Area, Rgba, dither};
use crate::pixels::Image;
use crate::runtime::{RawFormat, RawPage};

/// The rows of `image`, with the areas in `dithered` dithered.
pub(super) fn encode(image: &Image, format: RawFormat, dithered: &[Area]) -> Vec<u8> {
    if format == RawFormat::Rgba8 {
        return image.rgba().to_vec();
    }
    let mut image = Cow::Borrowed(image);
    if !dithered.is_empty() {
        // Otherwise the colour that grey cannot show would be passed on as an error.
        if format.bits() <= 8 {
            for pixel in image.to_mut().rgba_mut().as_chunks_mut().0 {
                let level = luma(*pixel);
                *pixel = [level, level, level, pixel[3]];
            }
        }
        image = Cow::Owned(dither(&image, dithered, |colour| nearest(colour, format)));
    }
    pack(&image, format, |colour| value(colour, format))
}

/// The mask of `image`, or nothing if every pixel of `areas` is drawn.
pub(super) fn mask(image: &Image, areas: &[Area]) -> Vec<u8> {
    if areas
        .iter()
        .all(|area| area.has_alpha_from(LEAST_DRAWN_ALPHA, image))
    {
        return Vec::new();
    }
    pack(image, RawFormat::Mono, |colour| {
        (colour[3] >= LEAST_DRAWN_ALPHA) as u32
    })
}

/// The bits that stand for `colour`. A pixel that the mask hides is zero.
fn value(colour: Rgba, format: RawFormat) -> u32 {
    let [red, green, blue, alpha] = colour;
    let rgb565 = || narrow(red, 5) << 11 | narrow(green, 6) << 5 | narrow(blue, 5);
    match format {
        RawFormat::Rgba4444 => {
            narrow(red, 4) << 12 | narrow(green, 4) << 8 | narrow(blue, 4) << 4 | narrow(alpha, 4)
        }
        _ if alpha < LEAST_DRAWN_ALPHA => 0,
        RawFormat::Rgb565Be => rgb565(),
        RawFormat::Rgb565Le => (rgb565() as u16).swap_bytes() as u32,
        _ => narrow(luma(colour), format.bits()),
    }
}

/// The colour that `colour` becomes once it is stored and read back.
fn nearest(colour: Rgba, format: RawFormat) -> Rgba {
    if !format.has_alpha() && colour[3] < LEAST_DRAWN_ALPHA {
        return [0; 4];
    }
    let bytes = (value(colour, format) << (32 - format.bits())).to_be_bytes();
    RawPage::new(format, 1, 1, &bytes).pixel(0, 0)
}

/// The nearest level that `bits` bits can hold.
#[inline(always)]
fn narrow(channel: u8, bits: u32) -> u32 {
    (channel as u32 * ((1 << bits) - 1) + 127) / 255
}

#[inline(always)]
fn luma([red, green, blue, _]: Rgba) -> u8 {
    ((77 * red as u32 + 150 * green as u32 + 29 * blue as u32 + 128) >> 8) as u8
}
