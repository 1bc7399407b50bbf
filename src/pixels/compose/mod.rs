//! Puts sprites on a page: bleed, blit and extrude.
//!
//! The bundle decoder redoes these steps, so their results are part of the bundle format.

mod bleed;
mod piece;

pub(crate) use bleed::bleed;
#[cfg(feature = "build")]
pub(crate) use bleed::clear_hidden;
#[cfg(feature = "build")]
pub(crate) use piece::{assemble, read_row};
pub(crate) use piece::{extent, place_piece};

use super::image::Image;
use crate::runtime::{Point, Rect, Rotation};

/// Draws the upright `sprite` at `position`, turned by `rotation`, and repeats its edge
/// pixels `extrude` times outward as far as the page goes. The caller has checked that it fits.
pub(crate) fn place(
    page: &mut Image,
    sprite: &Image,
    position: Point,
    rotation: Rotation,
    extrude: u32,
) {
    match rotation {
        Rotation::None => page.paste(sprite, position),
        _ => page.paste(&sprite.turned(rotation), position),
    }
    if extrude > 0 && sprite.size().area() > 0 {
        extrude_edges(
            page,
            Rect::at(position, rotation.apply(sprite.size())),
            extrude,
        );
    }
}

fn extrude_edges(page: &mut Image, rect: Rect, extrude: u32) {
    let size = page.size();
    let width = size.width as usize;
    let (first, last) = (rect.x as usize, rect.right() as usize - 1);
    let (top, bottom) = (rect.y as usize, rect.bottom() as usize - 1);
    let left = rect.x.saturating_sub(extrude) as usize;
    let right = rect.right().saturating_add(extrude).min(size.width) as usize;
    let pixels = page.rgba_mut().as_chunks_mut::<4>().0;

    let mut row = top * width;
    while row <= bottom * width {
        let mut x = left;
        while x < first {
            pixels[row + x] = pixels[row + first];
            x += 1;
        }
        x = last + 1;
        while x < right {
            pixels[row + x] = pixels[row + last];
            x += 1;
        }
        row += width;
    }
    for y in rect.y.saturating_sub(extrude)..rect.y {
        pixels.copy_within(
            top * width + left..top * width + right,
            y as usize * width + left,
        );
    }
    for y in rect.bottom()..rect.bottom().saturating_add(extrude).min(size.height) {
        pixels.copy_within(
            bottom * width + left..bottom * width + right,
            y as usize * width + left,
        );
    }
}
