//! Aseprite's blend modes, with its rounding, so that a frame equals the editor's export.

use crate::pixels::Image;
use crate::runtime::Point;

type Rgba = [u8; 4];
type Rgb = [f64; 3];

/// Each function takes the colour below, then the layer's.
#[derive(Clone, Copy)]
pub(super) enum BlendMode {
    Normal,
    /// Works on each channel alone, from 0 to 255.
    Channel(fn(i32, i32) -> i32),
    /// Works on the colour as a whole, from 0 to 1.
    Whole(fn(Rgb, Rgb) -> Rgb),
}

impl BlendMode {
    pub(super) fn numbered(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::Channel(scale),
            2 => Self::Channel(screen),
            3 => Self::Channel(overlay),
            4 => Self::Channel(i32::min),
            5 => Self::Channel(i32::max),
            6 => Self::Channel(dodge),
            7 => Self::Channel(burn),
            8 => Self::Channel(hard_light),
            9 => Self::Channel(soft_light),
            10 => Self::Channel(difference),
            11 => Self::Channel(exclusion),
            12 => Self::Whole(hue),
            13 => Self::Whole(saturation),
            14 => Self::Whole(colour),
            15 => Self::Whole(luminosity),
            16 => Self::Channel(addition),
            17 => Self::Channel(subtraction),
            18 => Self::Channel(division),
            _ => return None,
        })
    }
}

/// Paints `layer`, which fits, on `canvas`. It is an index loop, since iterators are slow
/// in an unoptimised build.
pub(super) fn paint(
    canvas: &mut Image,
    layer: &Image,
    position: Point,
    mode: BlendMode,
    opacity: i32,
) {
    let (stride, width) = (canvas.size().width as usize, layer.size().width as usize);
    let to = canvas.rgba_mut().as_chunks_mut::<4>().0;
    let covers = matches!(mode, BlendMode::Normal) && opacity == 255;
    let mut start = position.y as usize * stride + position.x as usize;
    for row in layer.rgba().as_chunks::<4>().0.chunks_exact(width) {
        let mut x = 0;
        while x < width {
            let above = row[x];
            if above[3] == 255 && covers {
                to[start + x] = above;
            } else if above[3] != 0 {
                to[start + x] = blend(to[start + x], above, mode, opacity);
            }
            x += 1;
        }
        start += stride;
    }
}

fn blend(below: Rgba, above: Rgba, mode: BlendMode, opacity: i32) -> Rgba {
    let alpha = scale(above[3] as i32, opacity);
    if alpha == 0 {
        return below;
    } else if below[3] == 0 {
        return [above[0], above[1], above[2], alpha as u8];
    }
    let plain = over(below, above, alpha);
    let [red, green, blue] = match mode {
        BlendMode::Normal => return plain,
        BlendMode::Channel(mix) => {
            let channel = |c: usize| mix(below[c] as i32, above[c] as i32) as u8;
            [channel(0), channel(1), channel(2)]
        }
        BlendMode::Whole(mix) => {
            let unit = |pixel: Rgba| [0, 1, 2].map(|c| f64::from(pixel[c]) / 255.0);
            mix(unit(below), unit(above)).map(|value| (value * 255.0) as u8)
        }
    };
    // Where the pixel below is translucent, the result fades towards normal blending.
    let mixed = over(below, [red, green, blue, 0], alpha);
    let partly = towards(plain, mixed, below[3] as i32);
    towards(partly, mixed, scale(below[3] as i32, alpha))
}

/// The colour of `above` at `alpha`, which is not zero, on `below`.
fn over(below: Rgba, above: Rgba, alpha: i32) -> Rgba {
    let both = alpha + below[3] as i32 - scale(below[3] as i32, alpha);
    let mix =
        |c: usize| (below[c] as i32 + (above[c] as i32 - below[c] as i32) * alpha / both) as u8;
    [mix(0), mix(1), mix(2), both as u8]
}

fn towards(from: Rgba, to: Rgba, share: i32) -> Rgba {
    let mix = |c: usize| (from[c] as i32 + scale(to[c] as i32 - from[c] as i32, share)) as u8;
    [mix(0), mix(1), mix(2), from[3]]
}

/// `value * share / 255`, rounded.
pub(super) fn scale(value: i32, share: i32) -> i32 {
    let product = value * share + 128;
    ((product >> 8) + product) >> 8
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - scale(below, above)
}

fn overlay(below: i32, above: i32) -> i32 {
    hard_light(above, below)
}

fn dodge(below: i32, above: i32) -> i32 {
    division(below, 255 - above)
}

fn burn(below: i32, above: i32) -> i32 {
    255 - division(255 - below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 {
        scale(below, above * 2)
    } else {
        screen(below, above * 2 - 255)
    }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, above) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
    let reach = if above <= 0.5 {
        below * (1.0 - below)
    } else if below <= 0.25 {
        ((16.0 * below - 12.0) * below + 4.0) * below - below
    } else {
        below.sqrt() - below
    };
    ((below + (2.0 * above - 1.0) * reach) * 255.0 + 0.5) as i32
}

fn difference(below: i32, above: i32) -> i32 {
    (below - above).abs()
}

fn exclusion(below: i32, above: i32) -> i32 {
    below + above - 2 * scale(below, above)
}

fn addition(below: i32, above: i32) -> i32 {
    (below + above).min(255)
}

fn subtraction(below: i32, above: i32) -> i32 {
    (below - above).max(0)
}

fn division(below: i32, above: i32) -> i32 {
    match below {
        0 => 0,
        _ if below >= above => 255,
        _ => (below * 255 + above / 2) / above,
    }
}

fn hue(below: Rgb, above: Rgb) -> Rgb {
    colour(below, with_spread_of(below, above))
}

fn saturation(below: Rgb, above: Rgb) -> Rgb {
    colour(below, with_spread_of(above, below))
}

fn luminosity(below: Rgb, above: Rgb) -> Rgb {
    colour(above, below)
}

/// `above` at the brightness of `below`, drawn towards grey until it is in range.
fn colour(below: Rgb, above: Rgb) -> Rgb {
    let shift = brightness(below) - brightness(above);
    let mut rgb = above.map(|value| value + shift);
    let (grey, (least, most)) = (brightness(rgb), range(rgb));
    if least < 0.0 {
        rgb = rgb.map(|value| grey + (value - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        rgb = rgb.map(|value| grey + (value - grey) * (1.0 - grey) / (most - grey));
    }
    rgb
}

/// `rgb` with its channels as far apart as those of `model`.
fn with_spread_of(model: Rgb, rgb: Rgb) -> Rgb {
    let ((low, high), (least, most)) = (range(model), range(rgb));
    if most > least {
        rgb.map(|value| (value - least) * (high - low) / (most - least))
    } else {
        [0.0; 3]
    }
}

fn brightness([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn range([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}
