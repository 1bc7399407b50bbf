//! Multiplies colours by their alpha, and divides them again.

use super::image::Image;
use super::srgb::SRGB_TABLES;
use crate::runtime::AlphaMode;

/// Multiplies the colours of a straight-alpha sprite by its alpha, as `mode` says.
pub(crate) fn premultiply(sprite: &mut Image, mode: AlphaMode) {
    scale_colours(sprite, mode, |value, alpha| (value * alpha + 127) / 255);
}

/// Undoes [`premultiply`], as far as its rounding allows.
pub(crate) fn unpremultiply(sprite: &mut Image, mode: AlphaMode) {
    scale_colours(sprite, mode, divide);
}

/// Undoes the multiplication of `value` by `alpha`, which must not be 0. The result is out of range
/// if the value was brighter than its alpha allows.
#[inline(always)]
pub(crate) fn divide(value: usize, alpha: usize) -> usize {
    (value * 255 + alpha / 2) / alpha
}

/// Applies `scale(value, alpha)` to the colours of translucent pixels, in the space of `mode`.
fn scale_colours(sprite: &mut Image, mode: AlphaMode, scale: fn(usize, usize) -> usize) {
    let in_linear_light = match mode {
        AlphaMode::Straight => return,
        AlphaMode::Premultiplied => false,
        AlphaMode::PremultipliedLinear => true,
    };
    let (linear, srgb) = (&SRGB_TABLES.linear, SRGB_TABLES.srgb.as_slice());
    let pixels = sprite.rgba_mut().as_chunks_mut::<4>().0;
    // An index loop, since calls are costly unoptimised.
    let (mut at, count) = (0, pixels.len());
    while at < count {
        let pixel = &mut pixels[at];
        let alpha = pixel[3] as usize;
        if alpha == 0 {
            *pixel = [0, 0, 0, 0];
        } else if alpha < 255 {
            let mut channel = 0;
            while channel < 3 {
                let value = pixel[channel] as usize;
                pixel[channel] = if in_linear_light {
                    srgb[scale(linear[value] as usize, alpha).min(0xffff)]
                } else {
                    scale(value, alpha).min(255) as u8
                };
                channel += 1;
            }
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Size;

    #[test]
    fn each_mode_multiplies_in_its_own_space() {
        for (mode, half_white, hidden) in [
            (AlphaMode::Straight, 255, 9),
            (AlphaMode::Premultiplied, 128, 0),
            (AlphaMode::PremultipliedLinear, 188, 0),
        ] {
            let pixels = [[255, 255, 255, 128], [9, 9, 9, 0], [1, 2, 3, 255]];
            let mut sprite = Image::from_rgba(Size::new(3, 1), pixels.concat()).unwrap();
            premultiply(&mut sprite, mode);
            let expected = [
                [half_white, half_white, half_white, 128],
                [hidden, hidden, hidden, 0],
                pixels[2],
            ];
            assert_eq!(sprite.rgba(), expected.concat(), "{mode:?}");
        }
    }

    #[test]
    fn dividing_gives_colours_that_multiply_back_and_survives_impossible_ones() {
        for mode in [AlphaMode::Premultiplied, AlphaMode::PremultipliedLinear] {
            let pixels = (0..=255).flat_map(|alpha| [0, 90, 255, alpha]);
            let mut sprite = Image::from_rgba(Size::new(256, 1), pixels.collect()).unwrap();
            let mut too_bright = sprite.clone();
            unpremultiply(&mut too_bright, mode);
            assert_eq!(too_bright.rgba()[4..8], [0, 255, 255, 1]);

            premultiply(&mut sprite, mode);
            let mut again = sprite.clone();
            unpremultiply(&mut again, mode);
            premultiply(&mut again, mode);
            assert_eq!(again.rgba(), sprite.rgba());
        }
    }
}
