//! A software rasteriser that does what a GPU does with a quad: nearest sampling, alpha blending.

use spritebake::Image;

use crate::sprites::{Quad, Vec2};

/// Opaque RGB pixels.
pub struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: [u8; 3]) -> Self {
        let pixels = vec![colour; width * height];
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Draws `quad` with `page` as its texture.
    pub fn draw(&mut self, page: &Image, quad: &Quad) {
        let (texels, size) = (page.rgba().as_chunks::<4>().0, page.size().to_vec2());
        let ([corner, across, down], [uv, uv_across, uv_down]) =
            (sides(quad.positions), sides(quad.uvs));
        let area = across.x * down.y - across.y * down.x;
        let columns = span(quad.positions.map(|point| point.x), self.width);
        for row in span(quad.positions.map(|point| point.y), self.height) {
            for column in columns.clone() {
                // How far along each side of the quad the middle of this pixel lies.
                let (x, y) = (column as f32 + 0.5 - corner.x, row as f32 + 0.5 - corner.y);
                let s = (x * down.y - y * down.x) / area;
                let t = (y * across.x - x * across.y) / area;
                if s >= 0.0 && t >= 0.0 && s.max(t) < 1.0 {
                    let u = ((uv.x + s * uv_across.x + t * uv_down.x) * size.x).min(size.x - 1.0);
                    let v = ((uv.y + s * uv_across.y + t * uv_down.y) * size.y).min(size.y - 1.0);
                    let texel = texels[v as usize * size.x as usize + u as usize];
                    blend(&mut self.pixels[row * self.width + column], texel);
                }
            }
        }
    }

    /// The pixels, each repeated `zoom` times across and down.
    pub fn enlarged(&self, zoom: usize) -> Vec<u8> {
        let rows = self.pixels.chunks(self.width).map(|row| {
            let wide: Vec<_> = (0..row.len() * zoom)
                .map(|column| row[column / zoom])
                .collect();
            wide.as_flattened().repeat(zoom)
        });
        rows.collect::<Vec<_>>().concat()
    }
}

/// A quad's first corner and the two sides that leave it.
fn sides([first, right, _, below]: [Vec2; 4]) -> [Vec2; 3] {
    let side = |to: Vec2| Vec2::new(to.x - first.x, to.y - first.y);
    [first, side(right), side(below)]
}

/// The rows or columns below `limit` that lie between the coordinates.
fn span(coordinates: [f32; 4], limit: usize) -> std::ops::Range<usize> {
    let least = coordinates.into_iter().fold(f32::INFINITY, f32::min);
    let most = coordinates.into_iter().fold(0.0, f32::max);
    least as usize..limit.min(most.ceil() as usize)
}

fn blend(under: &mut [u8; 3], [red, green, blue, alpha]: [u8; 4]) {
    let alpha = u16::from(alpha);
    let mix = |under: u8, over: u8| {
        ((u16::from(over) * alpha + u16::from(under) * (255 - alpha) + 127) / 255) as u8
    };
    *under = [
        mix(under[0], red),
        mix(under[1], green),
        mix(under[2], blue),
    ];
}
