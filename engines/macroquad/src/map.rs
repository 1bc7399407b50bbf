//! Draws a tile map in few meshes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use macroquad::logging::error;
use macroquad::math::{Vec2, Vec3, Vec4};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use spritebake::{PlacedTile, Quad, RectF, TileMap};

use crate::draw::draw_pieces;
use crate::loaded::with_atlas;
use crate::texture::PageTexture;

/// macroquad takes at most 5,000 indices at once.
const MOST_QUADS: usize = 512;

/// Draws the visible layers of `map` as they are at `time`, with their tint, opacity and parallax.
/// `view` is the part of the map that the camera sees, and nothing outside it costs any time.
pub fn draw_map(map: TileMap<'static>, view: RectF, time: Duration) {
    with_atlas(map.atlas_id(), |atlas| {
        draw_tiles(&atlas.pages, atlas.live.tile_map(map)?.tiles(view, time));
        Some(())
    });
}

/// Like [`draw_map`] for the layer called `name`, even if it is hidden. Draw a map layer by layer to
/// put sprites between them.
pub fn draw_map_layer(map: TileMap<'static>, name: &str, view: RectF, time: Duration) {
    static HAS_MISSED_ONE: AtomicBool = AtomicBool::new(false);

    with_atlas(map.atlas_id(), |atlas| {
        let Some(layer) = atlas.live.tile_map(map)?.layer(name) else {
            if !HAS_MISSED_ONE.swap(true, Ordering::Relaxed) {
                error!("the map {} has no layer called {}", map.name(), name);
            }
            return None;
        };
        draw_tiles(
            &atlas.pages,
            layer.tiles_moved_by(layer.parallax_shift(view), view, time),
        );
        Some(())
    });
}

fn draw_tiles<'a>(pages: &[PageTexture], tiles: impl Iterator<Item = PlacedTile<'a>>) {
    let mut batch = Batch::new(pages);
    tiles.for_each(
        |PlacedTile {
             frame,
             transform,
             colour,
             ..
         }| {
            if frame.is_one_quad(&transform) {
                batch.add(frame.page(), &frame.quad(transform), colour);
            } else {
                batch.draw();
                draw_pieces(pages, &frame, transform, colour.into());
            }
        },
    );
    batch.draw();
}

/// Quads of one page that follow each other.
struct Batch<'a> {
    pages: &'a [PageTexture],
    page: usize,
    mesh: Mesh,
}

impl<'a> Batch<'a> {
    fn new(pages: &'a [PageTexture]) -> Self {
        let mesh = Mesh {
            vertices: Vec::with_capacity(4 * MOST_QUADS),
            indices: Vec::with_capacity(6 * MOST_QUADS),
            texture: None,
        };
        Self {
            pages,
            page: 0,
            mesh,
        }
    }

    /// This is a plain loop, since a game draws thousands of tiles unoptimised.
    #[inline]
    fn add(&mut self, page: usize, quad: &Quad, colour: [u8; 4]) {
        const BLANK: Vertex = Vertex {
            position: Vec3::ZERO,
            uv: Vec2::ZERO,
            color: [0; 4],
            normal: Vec4::ZERO,
        };

        if page != self.page || self.mesh.vertices.len() == 4 * MOST_QUADS {
            self.draw();
            self.page = page;
        }
        let (mut vertex, mut corner) = (
            Vertex {
                color: colour,
                ..BLANK
            },
            0,
        );
        while corner < 4 {
            let (position, uv) = (quad.positions[corner], quad.uvs[corner]);
            (
                vertex.position.x,
                vertex.position.y,
                vertex.uv.x,
                vertex.uv.y,
            ) = (position.x, position.y, uv.x, uv.y);
            self.mesh.vertices.push(vertex);
            corner += 1;
        }
    }

    fn draw(&mut self) {
        let quads = self.mesh.vertices.len() / 4;
        if let Some(page) = self.pages.get(self.page).filter(|_| quads > 0) {
            self.mesh
                .indices
                .extend_from_slice(INDICES[..quads].as_flattened());
            self.mesh.texture = page.texture();
            draw_mesh(&self.mesh);
        }
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }
}

static INDICES: [[u16; 6]; MOST_QUADS] = {
    let (mut all, mut at) = ([Quad::INDICES; MOST_QUADS], 0);
    while at < 6 * MOST_QUADS {
        all[at / 6][at % 6] += (at / 6 * 4) as u16;
        at += 1;
    }
    all
};
