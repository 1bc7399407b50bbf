//! A software rasteriser: textured triangles with nearest sampling, as a GPU draws them.

use spritebake::{Quad, Size, Vec2};

/// A grid of colours, in which 0 is transparent.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub size: Size,
    pixels: Vec<u32>,
}

impl Bitmap {
    pub fn filled(size: Size, colour: u32) -> Self {
        let pixels = vec![colour; size.area() as usize];
        Self { size, pixels }
    }

    pub fn set(&mut self, x: u32, y: u32, colour: u32) {
        self.pixels[(y * self.size.width + x) as usize] = colour;
    }

    /// The pixel that covers a point; transparent outside.
    pub fn sample(&self, x: f64, y: f64) -> u32 {
        let (width, height) = (f64::from(self.size.width), f64::from(self.size.height));
        if x < 0.0 || y < 0.0 || x >= width || y >= height {
            return 0;
        }
        self.pixels[y as usize * self.size.width as usize + x as usize]
    }

    /// Draws the quad's two triangles with `page` as their texture.
    pub fn draw(&mut self, page: &Bitmap, quad: &Quad) {
        for triangle in Quad::INDICES.chunks(3) {
            let corners = |of: [Vec2; 4]| [0, 1, 2].map(|corner| of[usize::from(triangle[corner])]);
            self.draw_triangle(page, corners(quad.positions), corners(quad.uvs));
        }
    }

    pub fn draw_triangle(&mut self, page: &Bitmap, corners: [Vec2; 3], uvs: [Vec2; 3]) {
        let [a, b, c] = corners.map(|corner| (f64::from(corner.x), f64::from(corner.y)));
        let area = (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0);
        let span = |a: f64, b: f64, c: f64, limit: u32| {
            a.min(b).min(c) as u32..(a.max(b).max(c).ceil() as u32).min(limit)
        };
        for row in span(a.1, b.1, c.1, self.size.height) {
            for column in span(a.0, b.0, c.0, self.size.width) {
                let (x, y) = (f64::from(column) + 0.5 - a.0, f64::from(row) + 0.5 - a.1);
                let to_b = (x * (c.1 - a.1) - y * (c.0 - a.0)) / area;
                let to_c = (y * (b.0 - a.0) - x * (b.1 - a.1)) / area;
                // The slack closes the diagonal that the two triangles share.
                if to_b >= -1e-9 && to_c >= -1e-9 && to_b + to_c <= 1.0 + 1e-9 {
                    let mix = |a: f32, b: f32, c: f32| {
                        f64::from(a) + f64::from(b - a) * to_b + f64::from(c - a) * to_c
                    };
                    let u = mix(uvs[0].x, uvs[1].x, uvs[2].x) * f64::from(page.size.width);
                    let v = mix(uvs[0].y, uvs[1].y, uvs[2].y) * f64::from(page.size.height);
                    self.set(column, row, page.sample(u, v));
                }
            }
        }
    }
}
