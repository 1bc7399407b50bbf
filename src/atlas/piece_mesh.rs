//! A frame's pieces as triangles that leave no crack on a GPU.
//!
//! A GPU rounds each vertex to a fraction of a pixel. Where the corner of one piece lies on the edge
//! of another, the rounded corner leaves that edge, and a turned sprite shows gaps and double blends.
//! So the edge gets a vertex of its own there, and its piece is drawn as a fan.
//!
//! ```text
//!   +-----------+-----+
//!   | \       / |     |
//!   |    +------o-----+
//!   | /       \ |     |
//!   +-----------+-----+
//! ```

use alloc::vec::Vec;

use super::collect::CollectVec;
use crate::runtime::{Frame, FrameVertex, Point, Rect, Transform, Vec2};

/// The triangles of one piece of a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PieceMesh {
    /// The page that it is drawn from.
    pub page: usize,
    /// Its corners.
    pub vertices: Vec<FrameVertex>,
    /// Three indexes into `vertices` for each triangle. A flip reverses their winding.
    pub indices: Vec<u16>,
}

impl Frame<'_> {
    /// Like [`pieces`](Self::pieces) with the [`mesh`](Self::mesh) of each, but the pieces of a diced
    /// frame share their vertices, so that no crack opens between them however it is turned.
    #[must_use]
    pub fn piece_meshes(self, transform: Transform) -> Vec<PieceMesh> {
        let pieces = self.pieces(transform).collect_vec();
        let plain = pieces.iter().map(|&(piece, transform)| {
            let mesh = piece.mesh(transform);
            PieceMesh {
                page: piece.page(),
                vertices: mesh.vertices().collect_vec(),
                indices: mesh.triangles().as_flattened().to_vec(),
            }
        });
        let mut meshes = plain.collect_vec();
        if self.is_diced() {
            // Under a tiling, each copy has a transform of its own, and only its own pieces meet.
            let mut start = 0;
            for copy in pieces.chunk_by(|one, next| one.1 == next.1) {
                let areas = copy.iter().map(|(it, _)| Rect::at(it.offset(), it.size()));
                stitch(&mut meshes[start..][..copy.len()], &areas.collect_vec());
                start += copy.len();
            }
        }
        meshes
    }
}

/// A corner of a piece, on one of the sprite's rows or columns.
#[derive(Clone, Copy)]
struct Corner {
    line: u32,
    along: u32,
    position: Vec2,
}

/// Corners, in the order of their lines and along each.
struct Lines(Vec<Corner>);

impl Lines {
    fn new(mut corners: Vec<Corner>) -> Self {
        corners.sort_unstable_by_key(|corner| (corner.line, corner.along));
        corners.dedup_by_key(|corner| (corner.line, corner.along));
        Self(corners)
    }

    /// Adds `start`, and a vertex for each corner on the way to `end`.
    fn walk(
        &self,
        line: u32,
        [from, to]: [u32; 2],
        [start, end]: [FrameVertex; 2],
        ring: &mut Vec<FrameVertex>,
    ) {
        let place = |along| {
            self.0
                .partition_point(|it| (it.line, it.along) < (line, along))
        };
        let between = &self.0[place(from.min(to) + 1)..place(from.max(to))];
        ring.push(start);
        let first = ring.len();
        ring.extend(between.iter().map(|corner| {
            let share = corner.along.abs_diff(from) as f32 / to.abs_diff(from) as f32;
            FrameVertex {
                position: corner.position,
                uv: mix(start.uv, end.uv, share),
            }
        }));
        if from > to {
            ring[first..].reverse();
        }
    }
}

/// Each of `meshes` is a quad, which shows its one of `areas` in the sprite.
fn stitch(meshes: &mut [PieceMesh], areas: &[Rect]) {
    let lines = |place: fn(Point) -> [u32; 2]| {
        let corners = meshes.iter().zip(areas).flat_map(|(mesh, area)| {
            let (left, top, right, bottom) = (area.x, area.y, area.right(), area.bottom());
            let points = [(left, top), (right, top), (right, bottom), (left, bottom)];
            points
                .into_iter()
                .zip(&mesh.vertices)
                .map(move |((x, y), vertex)| {
                    let [line, along] = place(Point::new(x, y));
                    Corner {
                        line,
                        along,
                        position: vertex.position,
                    }
                })
        });
        Lines::new(corners.collect_vec())
    };
    let (rows, columns) = (lines(|at| [at.y, at.x]), lines(|at| [at.x, at.y]));
    for (mesh, area) in meshes.iter_mut().zip(areas) {
        let [top_left, top_right, bottom_right, bottom_left] = mesh.vertices[..] else {
            continue;
        };
        let (left, top, right, bottom) = (area.x, area.y, area.right(), area.bottom());
        let mut ring = Vec::with_capacity(8);
        rows.walk(top, [left, right], [top_left, top_right], &mut ring);
        columns.walk(right, [top, bottom], [top_right, bottom_right], &mut ring);
        rows.walk(
            bottom,
            [right, left],
            [bottom_right, bottom_left],
            &mut ring,
        );
        columns.walk(left, [bottom, top], [bottom_left, top_left], &mut ring);
        if let Ok(middle @ 5..) = u16::try_from(ring.len()) {
            ring.push(FrameVertex {
                position: mix(top_left.position, bottom_right.position, 0.5),
                uv: mix(top_left.uv, bottom_right.uv, 0.5),
            });
            mesh.indices = (0..middle)
                .flat_map(|at| [middle, at, (at + 1) % middle])
                .collect_vec();
            mesh.vertices = ring;
        }
    }
}

fn mix(from: Vec2, to: Vec2, share: f32) -> Vec2 {
    Vec2::new(
        from.x + (to.x - from.x) * share,
        from.y + (to.y - from.y) * share,
    )
}
