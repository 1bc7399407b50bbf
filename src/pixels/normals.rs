//! Pixels that hold a direction rather than a colour.

use std::sync::LazyLock;

use super::compose;
use super::image::Image;
use crate::runtime::Size;

/// The normal that points straight at the viewer.
const FLAT: [u8; 4] = [128, 128, 255, 255];

/// The number from -1 to 1 that each value of a channel stands for. Artists' tools store 0 as 128.
pub(crate) static COMPONENTS: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|value| (value as f32 - 128.0) / 127.0));

/// The opaque pixel for the direction of a vector of any length.
pub(crate) fn pixel([x, y, z]: [f32; 3]) -> [u8; 4] {
    let length = (x * x + y * y + z * z).sqrt();
    if length < 1e-6 {
        return FLAT;
    }
    let scale = 127.0 / length;
    [
        (x * scale + 128.5) as u8,
        (y * scale + 128.5) as u8,
        (z * scale + 128.5) as u8,
        255,
    ]
}

pub(crate) fn flat(size: Size) -> Image {
    let mut image = Image::blank(size);
    let bytes = image.rgba_mut();
    // Doubling what is filled takes a few calls, where a loop would take one for each pixel.
    let mut filled = bytes.len().min(4);
    bytes[..filled].copy_from_slice(&FLAT[..filled]);
    while filled < bytes.len() {
        let more = filled.min(bytes.len() - filled);
        bytes.copy_within(..more, filled);
        filled += more;
    }
    image
}

/// Engines multiply a translucent texel by its alpha, which would bend the normal. A transparent
/// pixel takes the normal of a visible neighbour, or else becomes flat.
pub(crate) fn make_opaque(image: &mut Image) {
    compose::bleed(image);
    let mut pixels = image.rgba_mut().as_chunks_mut::<4>().0;
    while let [pixel, rest @ ..] = pixels {
        match *pixel {
            [0, 0, 0, 0] => *pixel = FLAT,
            _ => pixel[3] = 255,
        }
        pixels = rest;
    }
}
