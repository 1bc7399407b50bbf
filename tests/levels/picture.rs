//! Draws a map in software.

use std::time::Duration;

use spritebake::{Image, Quad, RectF, TileMap};

use crate::support::*;

/// Every visible layer without parallax, as the editors export it.
pub fn picture(map: TileMap<'_>, pages: &[Image]) -> Image {
    let size = map.size();
    let view = RectF::new(0.0, 0.0, size.width as f32, size.height as f32);
    let mut canvas = Canvas {
        width: size.width,
        height: size.height,
        pixels: vec![[0.0; 4]; size.area() as usize],
    };
    for layer in map.layers().filter(|it| it.is_visible()) {
        for tile in layer.tiles_moved_by(Default::default(), view, Duration::ZERO) {
            for (piece, transform) in tile.frame.pieces(tile.transform) {
                canvas.draw(&pages[piece.page()], &piece.quad(transform), tile.colour);
            }
        }
    }
    drawn(size.width, size.height, |x, y| {
        let [red, green, blue, alpha] = canvas.pixels[(y * size.width + x) as usize];
        [red / alpha, green / alpha, blue / alpha, alpha].map(|it| (it * 255.0).round() as u8)
    })
}

struct Canvas {
    width: u32,
    height: u32,
    /// Premultiplied.
    pixels: Vec<[f32; 4]>,
}

impl Canvas {
    fn draw(&mut self, page: &Image, quad: &Quad, colour: [u8; 4]) {
        let ([a, b, c, d], [origin, across, _, down]) = (quad.positions, quad.uvs);
        let span = |all: [f32; 4], limit: u32| {
            all.into_iter().fold(f32::MAX, f32::min) as u32
                ..(all.into_iter().fold(0.0, f32::max).ceil() as u32).min(limit)
        };
        let (area, size, texels) = (
            (b.x - a.x) * (d.y - a.y) - (b.y - a.y) * (d.x - a.x),
            page.size(),
            page.rgba(),
        );
        let tint = colour.map(|it| f32::from(it) / 255.0 / 255.0);
        for row in span([a.y, b.y, c.y, d.y], self.height) {
            for column in span([a.x, b.x, c.x, d.x], self.width) {
                // A pixel's centre may lie exactly on an edge.
                let (x, y) = (column as f32 + 0.499 - a.x, row as f32 + 0.499 - a.y);
                let s = (x * (d.y - a.y) - y * (d.x - a.x)) / area;
                let t = (y * (b.x - a.x) - x * (b.y - a.y)) / area;
                if s < 0.0 || t < 0.0 || s >= 1.0 || t >= 1.0 {
                    continue;
                }
                let u = (origin.x + s * (across.x - origin.x) + t * (down.x - origin.x))
                    * size.width as f32;
                let v = (origin.y + s * (across.y - origin.y) + t * (down.y - origin.y))
                    * size.height as f32;
                let at = 4 * (v as usize * size.width as usize + u as usize);
                let (alpha, below) = (
                    texels[at + 3] as f32 * tint[3],
                    &mut self.pixels[(row * self.width + column) as usize],
                );
                let over = |value: f32, below: f32| value * alpha + below * (1.0 - alpha);
                *below = [
                    over(texels[at] as f32 * tint[0], below[0]),
                    over(texels[at + 1] as f32 * tint[1], below[1]),
                    over(texels[at + 2] as f32 * tint[2], below[2]),
                    over(1.0, below[3]),
                ];
            }
        }
    }
}
