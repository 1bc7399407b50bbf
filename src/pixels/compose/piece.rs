//! Puts the pieces of a diced sprite on pages, and takes them off again.

#[cfg(feature = "build")]
use crate::atlas::PieceData;
use crate::pixels::image::Image;
use crate::runtime::{Point, Rect, Rotation, Size};

/// The box round a sprite's pieces. Aprons that pass it repeat its edge.
pub(crate) fn extent(pieces: impl Iterator<Item = Rect>) -> Option<Rect> {
    pieces.reduce(|a, b| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        Rect::new(
            x,
            y,
            a.right().max(b.right()) - x,
            a.bottom().max(b.bottom()) - y,
        )
    })
}

/// Draws `part` of the upright `sprite` at `position`, turned by `rotation`, with an apron of the
/// `apron` pixels round it. The caller has checked that the page holds both.
pub(crate) fn place_piece(
    page: &mut Image,
    sprite: &Image,
    part: Rect,
    position: Point,
    rotation: Rotation,
    apron: u32,
) {
    let mut piece = Image::blank(Size::new(part.width + 2 * apron, part.height + 2 * apron));
    let (left, top) = (part.x as i32 - apron as i32, part.y as i32 - apron as i32);
    let stride = piece.stride();
    for (y, row) in (top..).zip(piece.rgba_mut().chunks_exact_mut(stride)) {
        read_row(sprite, left, y, row);
    }
    let corner = Point::new(position.x - apron, position.y - apron);
    match rotation {
        Rotation::None => page.paste(&piece, corner),
        _ => page.paste(&piece.turned(rotation), corner),
    }
}

/// Puts `pieces` together again in `window`, a part of the untrimmed sprite that holds them all.
#[cfg(feature = "build")]
pub(crate) fn assemble(pieces: &[PieceData], pages: &[Image], window: Rect) -> Image {
    let mut sprite = Image::blank(window.size());
    for piece in pieces {
        let position = Point::new(piece.offset.x - window.x, piece.offset.y - window.y);
        sprite.paste(&pages[piece.page].cut(piece.rect, piece.rotation), position);
    }
    sprite
}

/// Fills `row` with the pixels of `image` from `x`, `y` on. Outside it, the nearest pixel counts.
pub(crate) fn read_row(image: &Image, x: i32, y: i32, row: &mut [u8]) {
    let (Size { width, height }, rgba) = (image.size(), image.rgba());
    let y = if y < 0 {
        0
    } else if y < height as i32 {
        y as usize
    } else {
        height as usize - 1
    };
    let (start, last, length) = (y * width as usize * 4, width as i32 - 1, row.len());
    let (mut at, mut x) = (0, x);
    while at < length {
        if x >= 0 && x < last {
            let count = (length - at).min((last - x) as usize * 4);
            let from = start + x as usize * 4;
            row[at..at + count].copy_from_slice(&rgba[from..from + count]);
            (at, x) = (at + count, last);
        } else {
            let from = if x < 0 {
                start
            } else {
                start + last as usize * 4
            };
            (row[at], row[at + 1]) = (rgba[from], rgba[from + 1]);
            (row[at + 2], row[at + 3]) = (rgba[from + 2], rgba[from + 3]);
            (at, x) = (at + 4, x + 1);
        }
    }
}
