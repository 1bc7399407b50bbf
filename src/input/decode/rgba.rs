//! Other colour types to RGBA8.
//!
//! These are index loops because, unoptimised, iterators and `image`'s own conversions make
//! several calls for each pixel.

use image::ColorType;

/// Converts a decoder's output, whose 16-bit samples are in native byte order.
pub(super) fn from_samples(samples: Vec<u8>, colour: ColorType) -> Option<Vec<u8>> {
    Some(match colour {
        ColorType::Rgba8 => samples,
        ColorType::Rgb8 => from_rgb(&samples),
        ColorType::La8 => from_grey_alpha(&samples),
        ColorType::L8 => from_grey(&samples),
        ColorType::Rgba16 => narrowed(&samples),
        ColorType::Rgb16 => from_rgb(&narrowed(&samples)),
        ColorType::La16 => from_grey_alpha(&narrowed(&samples)),
        ColorType::L16 => from_grey(&narrowed(&samples)),
        _ => return None,
    })
}

/// Makes one `[u8; 4]` of each `$width` bytes, which `$pixel` matches. It is a macro because
/// a closure would cost a call for each pixel.
macro_rules! each_pixel {
    ($samples:expr, $width:literal, |$pixel:pat_param| $rgba:expr) => {{
        let from = $samples.as_chunks::<$width>().0;
        let count = from.len();
        let mut rgba = vec![0; count * 4];
        let to = rgba.as_chunks_mut::<4>().0;
        let mut at = 0;
        while at < count {
            let $pixel = from[at];
            to[at] = $rgba;
            at += 1;
        }
        rgba
    }};
}

fn from_rgb(samples: &[u8]) -> Vec<u8> {
    each_pixel!(samples, 3, |[red, green, blue]| [red, green, blue, 255])
}

fn from_grey(samples: &[u8]) -> Vec<u8> {
    each_pixel!(samples, 1, |[grey]| [grey, grey, grey, 255])
}

pub(super) fn from_grey_alpha(samples: &[u8]) -> Vec<u8> {
    each_pixel!(samples, 2, |[grey, alpha]| [grey, grey, grey, alpha])
}

pub(super) fn from_indices(indices: &[u8], palette: &[[u8; 4]; 256]) -> Vec<u8> {
    each_pixel!(indices, 1, |[index]| palette[index as usize])
}

/// Each 16-bit sample as the nearest 8-bit one.
fn narrowed(samples: &[u8]) -> Vec<u8> {
    const HIGH: usize = cfg!(target_endian = "little") as usize;
    let from = samples.as_chunks::<2>().0;
    let count = from.len();
    let mut narrow = vec![0; count];
    let (to, mut at) = (narrow.as_mut_slice(), 0);
    while at < count {
        let wide = (from[at][HIGH] as u32) << 8 | from[at][1 - HIGH] as u32;
        to[at] = ((wide + 128) / 257) as u8;
        at += 1;
    }
    narrow
}
