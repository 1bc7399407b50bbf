//! Colour arithmetic: sRGB to and from linear light, and premultiplied alpha.

use std::sync::LazyLock;

use crate::pixels::Image;
use crate::runtime::AlphaMode;

/// Tables between 8-bit sRGB and 16-bit linear light.
pub(super) struct Light {
    pub linear: [u16; 256],
    pub srgb: Vec<u8>,
}

pub(super) static LIGHT: LazyLock<Light> = LazyLock::new(|| {
    let scaled = |value| (to_linear(value / 255.0) * 65535.0).round() as usize;
    let mut srgb = Vec::with_capacity(1 << 16);
    for value in 0..255 {
        srgb.resize(scaled(f64::from(value) + 0.5), value);
    }
    srgb.resize(1 << 16, 255);
    Light {
        linear: std::array::from_fn(|value| scaled(value as f64) as u16),
        srgb,
    }
});

/// The sRGB curve. `powf` differs between platforms, so x^2.4 is x² times the fifth root
/// of x², by Newton's method.
fn to_linear(value: f64) -> f64 {
    if value <= 0.04045 {
        return value / 12.92;
    }
    let base = (value + 0.055) / 1.055;
    let square = base * base;
    let root = (0..16).fold(1.0, |root, _| {
        (4.0 * root + square / (root * root * root * root)) / 5.0
    });
    square * root
}

/// Multiplies the colours of a straight-alpha sprite by its alpha, as `mode` says.
pub(crate) fn premultiply(sprite: &mut Image, mode: AlphaMode) {
    scale_colours(sprite, mode, |value, alpha| (value * alpha + 127) / 255);
}

/// Undoes [`premultiply`], as far as its rounding allows.
pub(crate) fn unpremultiply(sprite: &mut Image, mode: AlphaMode) {
    scale_colours(sprite, mode, divide);
}

/// The straight value of one that was multiplied by `alpha`, which is not 0. It may overshoot.
#[inline(always)]
pub(super) fn divide(value: usize, alpha: usize) -> usize {
    (value * 255 + alpha / 2) / alpha
}

/// Applies `scale(value, alpha)` to the colours of translucent pixels, in the space of `mode`.
fn scale_colours(sprite: &mut Image, mode: AlphaMode, scale: fn(usize, usize) -> usize) {
    let in_linear_light = match mode {
        AlphaMode::Straight => return,
        AlphaMode::Premultiplied => false,
        AlphaMode::PremultipliedLinear => true,
    };
    let (linear, srgb) = (&LIGHT.linear, LIGHT.srgb.as_slice());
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
    fn the_tables_follow_the_srgb_curve_and_undo_each_other() {
        for value in 11..=255_u8 {
            let exact = ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4) * 65535.0;
            assert!((f64::from(LIGHT.linear[usize::from(value)]) - exact).abs() < 0.501);
        }
        for (value, &linear) in LIGHT.linear.iter().enumerate() {
            assert_eq!(usize::from(LIGHT.srgb[usize::from(linear)]), value);
        }
    }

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
