//! Floyd-Steinberg dithering, which hides the steps between few colours in fine noise.

use super::area::Area;
use super::colour_map::Rgba;
use crate::pixels::{Image, compose};

/// Dithers each of `areas` to the colours that `nearest` gives. Each is dithered upright and by
/// itself, so where a sprite lies and what lies beside it make no difference.
pub(in crate::output::texture) fn dither(
    page: &Image,
    areas: &[Area],
    mut nearest: impl FnMut(Rgba) -> Rgba,
) -> Image {
    let mut dithered = page.clone();
    for &Area { rect, rotation } in areas {
        let mut image = page.cut(rect, rotation);
        diffuse(&mut image, &mut nearest);
        compose::place(&mut dithered, &image, rect.position(), rotation, 0);
    }
    dithered
}

/// Alpha is never dithered, since that would fray the sprite's edge.
fn diffuse(image: &mut Image, nearest: &mut impl FnMut(Rgba) -> Rgba) {
    let width = image.size().width as usize;
    // The error owed to each pixel of this row and the next, in 16ths, with a spare at each end.
    let mut owed: Box<[[i32; 3]]> = vec![[0; 3]; width + 2].into();
    for row in image.rgba_mut().as_chunks_mut::<4>().0.chunks_mut(width) {
        let mut below: Box<[[i32; 3]]> = vec![[0; 3]; width + 2].into();
        for (x, pixel) in row.iter_mut().enumerate() {
            // A pixel that needs no dithering gets none, which keeps lines and flat colours clean.
            let plain = nearest(*pixel);
            if plain[3] == 0 || plain[..3] == pixel[..3] {
                continue;
            }
            let mut wanted = *pixel;
            for (channel, error) in wanted.iter_mut().zip(owed[x + 1]) {
                *channel = (i32::from(*channel) + ((error + 8) >> 4)).clamp(0, 255) as u8;
            }
            *pixel = nearest(wanted);
            for channel in 0..3 {
                let error = i32::from(wanted[channel]) - i32::from(pixel[channel]);
                owed[x + 2][channel] += 7 * error;
                below[x][channel] += 3 * error;
                below[x + 1][channel] += 5 * error;
                below[x + 2][channel] += error;
            }
        }
        owed = below;
    }
}
