//! Tells what a map shows, such as a glow or a shadow, from what only fills its canvas.

use super::sprite_image::key_out;
use crate::options::rules::Colour;
use crate::pixels::Image;
use crate::pixels::visible_box;
use crate::runtime::Rect;

const BLACK: [u8; 4] = [0, 0, 0, 255];

pub(super) struct Shown {
    /// The box round what the map shows, which trimming must keep.
    pub area: Option<Rect>,
    /// Whether it is painted on opaque black, which then counts as nothing.
    pub is_on_black: bool,
}

/// A map with any transparency shows all its `visible` pixels. An opaque one shows what differs
/// from the colour of its corners. If they have none in common, it is a surface, such as a
/// roughness map, which matters only under its sprite.
pub(super) fn shown_by(map: &Image, visible: Option<Rect>) -> Shown {
    let pixels = map.rgba().as_chunks::<4>().0;
    if !is_opaque(pixels) {
        return Shown {
            area: visible,
            is_on_black: false,
        };
    }
    let backdrop = colour_of_corners(pixels, map.size().width as usize);
    Shown {
        area: backdrop.and_then(|colour| visible_box(&without(map, colour), 0)),
        is_on_black: backdrop == Some(BLACK),
    }
}

fn is_opaque(mut pixels: &[[u8; 4]]) -> bool {
    while let [[.., 255], rest @ ..] = pixels {
        pixels = rest;
    }
    pixels.is_empty()
}

/// Three are enough, since what is painted may reach into one.
fn colour_of_corners(pixels: &[[u8; 4]], width: usize) -> Option<[u8; 4]> {
    let corners = [0, width - 1, pixels.len() - width, pixels.len() - 1].map(|at| pixels[at]);
    let count = |colour| corners.iter().filter(|&&it| it == colour).count();
    corners.into_iter().find(|&colour| count(colour) >= 3)
}

fn without(map: &Image, [red, green, blue, _]: [u8; 4]) -> Image {
    let mut keyed = map.clone();
    key_out(&mut keyed, Colour([red, green, blue]));
    keyed
}
