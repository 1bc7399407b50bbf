//! Joins a layer's tiles into as few meshes as their drawing order allows.

use bevy_math::{Rect, UVec2, Vec2};
use bevy_mesh::Mesh;
use spritebake::{FrameVertex, MapLayer, PlacedTile, Quad};

use crate::meshes::{Space, Triangles};
use crate::picture::vec2;

/// The most squares along one side of a [`Stack`].
const MOST_SQUARES: f32 = 512.0;
/// Tiles that only touch do not overlap.
const SLACK: f32 = 0.01;

/// Tiles of one page and one colour.
pub(super) struct Batch {
    pub page: usize,
    pub colour: [u8; 4],
    triangles: Triangles,
    /// For each vertex, the corners of the UVs that its tile may read.
    limits: Vec<[f32; 4]>,
}

/// For each square of a grid, the last batch that has drawn there.
struct Stack {
    origin: Vec2,
    step: Vec2,
    count: UVec2,
    tops: Vec<usize>,
}

/// `tiles` are those of `layer` that touch `region`, and the batches are in drawing order.
pub(super) fn join(tiles: &[PlacedTile<'_>], layer: &MapLayer<'_>, region: Rect) -> Vec<Batch> {
    let key = |tile: &PlacedTile<'_>| (tile.frame.page(), tile.colour, tile.frame.is_diced());
    let is_mixed = (tiles.iter()).any(|it| it.frame.is_diced() || key(it) != key(&tiles[0]));
    let mut stack = is_mixed.then(|| Stack::over(region, layer));
    let mut batches = Vec::<Batch>::new();
    let mut add = |page, colour, vertices: &[(Vec2, Vec2)], indices: &[u16], limits: Rect| {
        let find = |lowest: usize| {
            let fits = |it: &Batch| (it.page, it.colour) == (page, colour);
            (batches.iter().skip(lowest).position(fits)).map_or(batches.len(), |at| lowest + at)
        };
        let index = match &mut stack {
            Some(stack) => stack.put(around(vertices.iter().map(|it| it.0)), find),
            None => 0,
        };
        if index == batches.len() {
            batches.push(Batch {
                page,
                colour,
                triangles: Triangles::default(),
                limits: Vec::new(),
            });
        }
        let (batch, Rect { min, max }) = (&mut batches[index], limits);
        batch.triangles.add(vertices, indices);
        (batch.limits).resize(
            batch.limits.len() + vertices.len(),
            [min.x, min.y, max.x, max.y],
        );
    };
    for tile in tiles {
        let (frame, colour) = (&tile.frame, tile.colour);
        if frame.is_one_quad(&tile.transform) {
            let Quad { positions, uvs } = frame.quad(tile.transform);
            let corner = |at: usize| (vec2(positions[at]), vec2(uvs[at]));
            let corners = [corner(0), corner(1), corner(2), corner(3)];
            let limits = Rect::from_corners(corners[0].1, corners[2].1);
            add(frame.page(), colour, &corners, &Quad::INDICES, limits);
            continue;
        }
        // Between the pieces of a diced tile, sampling must go on into the texels that were extruded.
        let reach = if frame.is_diced() { 0.5 } else { 0.0 } / vec2(frame.page_size().to_vec2());
        for piece in frame.piece_meshes(tile.transform) {
            let corner = |it: &FrameVertex| (vec2(it.position), vec2(it.uv));
            let corners = Vec::from_iter(piece.vertices.iter().map(corner));
            let Rect { min, max } = around(corners.iter().map(|it| it.1));
            let limits = Rect::from_corners(min - reach, max + reach);
            add(piece.page, colour, &corners, &piece.indices, limits);
        }
    }
    batches
}

fn around(points: impl Iterator<Item = Vec2>) -> Rect {
    points.fold(Rect::EMPTY, |rect, point| rect.union_point(point))
}

impl Batch {
    /// The limits take the place of vertex colours, which Bevy's vertex shader passes on.
    pub(super) fn into_mesh(self) -> Mesh {
        let mesh = self.triangles.into_mesh(Space::Flat);
        mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.limits)
    }
}

impl Stack {
    /// Its squares are the layer's cells where they can be, so that neighbours never share one.
    fn over(region: Rect, layer: &MapLayer<'_>) -> Self {
        let cell = layer.cell_area(0, 0);
        let step = Vec2::new(cell.width, cell.height).max(Vec2::splat(4.0));
        let step = step * (region.size() / step / MOST_SQUARES).ceil().max(Vec2::ONE);
        let corner = Vec2::new(cell.x, cell.y);
        let origin = corner + ((region.min - corner) / step).floor() * step;
        let count = ((region.max - origin) / step).ceil().as_uvec2();
        let count = count.clamp(UVec2::ONE, UVec2::splat(MOST_SQUARES as u32 + 2));
        Self {
            origin,
            step,
            count,
            tops: vec![0; count.element_product() as usize],
        }
    }

    /// Gives the batch that `choose` picks for `area`, when told the lowest that covers all there.
    fn put(&mut self, area: Rect, choose: impl FnOnce(usize) -> usize) -> usize {
        let square = |point: Vec2| {
            ((point - self.origin) / self.step)
                .as_uvec2()
                .min(self.count - 1)
        };
        let (first, last) = (square(area.min + SLACK), square(area.max - SLACK));
        let width = self.count.x;
        let row = |y: u32| (y * width + first.x) as usize..=(y * width + last.x) as usize;
        let squares = (first.y..=last.y).flat_map(row);
        let index = choose(squares.clone().map(|at| self.tops[at]).max().unwrap_or(0));
        squares.for_each(|at| self.tops[at] = index);
        index
    }
}
