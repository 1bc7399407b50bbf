//! Meshes for frames, text and maps.

use std::collections::{BTreeMap, HashMap};

use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_mesh::{Indices, Mesh, PrimitiveTopology};
use spritebake::{AtlasId, Flip, Frame, PieceMesh, Pivot, Quad, Transform};

use crate::picture::{mirror, vec2};

/// All that a frame or a text shows of one page.
#[derive(Clone)]
pub(crate) struct PageMesh {
    pub page: usize,
    pub mesh: Handle<Mesh>,
}

/// What a mesh is made for. Either way its y points up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    Flat,
    /// It has normals and tangents. A negative scale would turn its back to the light, so the flips
    /// are part of the mesh.
    Lit(Flip),
}

/// The meshes of whole frames, so that an animation makes each once and entities share them.
#[derive(Resource, Default)]
pub(crate) struct MeshCache {
    frames: HashMap<FrameKey, Vec<PageMesh>>,
    squares: HashMap<Space, Handle<Mesh>>,
}

#[derive(PartialEq, Eq, Hash)]
struct FrameKey {
    atlas: AtlasId,
    index: usize,
    pivot: Pivot,
    space: Space,
}

/// The cache starts afresh at this size, since a game that moves pivots makes ever more keys.
const MOST_CACHED_FRAMES: usize = 16_384;

/// Triangles that are gathered for one mesh.
#[derive(Default)]
pub(crate) struct Triangles {
    positions: Vec<Vec2>,
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
}

impl MeshCache {
    /// The meshes of `frame`, with its pivot at the origin.
    pub(crate) fn frame(
        &mut self,
        frame: Frame<'_>,
        space: Space,
        assets: &mut Assets<Mesh>,
    ) -> Vec<PageMesh> {
        let mut make = || by_page(frame.piece_meshes(Transform::at(0.0, 0.0)), space, assets);
        // There is no end to the parts that a game may cut, as for a health bar.
        if frame.sub_rect().is_some() {
            return make();
        }
        if self.frames.len() == MOST_CACHED_FRAMES {
            self.frames.clear();
        }
        let key = FrameKey {
            atlas: frame.atlas_id(),
            index: frame.index(),
            pivot: frame.exact_pivot(),
            space,
        };
        self.frames.entry(key).or_insert_with(make).clone()
    }

    /// A square of side 1 around the origin, which shows a whole texture.
    pub(crate) fn square(&mut self, space: Space, assets: &mut Assets<Mesh>) -> Handle<Mesh> {
        let make = || {
            let Rect { min, max } = Rect::new(0.0, 0.0, 1.0, 1.0);
            let uvs = vec![min, min.with_x(max.x), max, min.with_y(max.y)];
            let square = Triangles {
                positions: uvs.iter().map(|uv| uv - 0.5).collect(),
                uvs,
                indices: Quad::INDICES.map(u32::from).into(),
            };
            assets.add(square.into_mesh(space))
        };
        self.squares.entry(space).or_insert_with(make).clone()
    }

    pub(crate) fn clear(&mut self) {
        self.frames.clear();
    }
}

/// Joins the pieces that lie on each page into one mesh.
pub(crate) fn by_page(
    pieces: Vec<PieceMesh>,
    space: Space,
    assets: &mut Assets<Mesh>,
) -> Vec<PageMesh> {
    let mut pages = BTreeMap::<usize, Triangles>::new();
    for piece in &pieces {
        let corners = piece
            .vertices
            .iter()
            .map(|it| (vec2(it.position), vec2(it.uv)));
        pages
            .entry(piece.page)
            .or_default()
            .add(&Vec::from_iter(corners), &piece.indices);
    }
    let add = |(page, triangles): (usize, Triangles)| PageMesh {
        page,
        mesh: assets.add(triangles.into_mesh(space)),
    };
    pages.into_iter().map(add).collect()
}

impl Triangles {
    /// Each of `vertices` is a position, with y down, and a UV.
    pub(crate) fn add(&mut self, vertices: &[(Vec2, Vec2)], indices: &[u16]) {
        let first = self.positions.len() as u32;
        (self.indices).extend(indices.iter().map(|&index| first + u32::from(index)));
        for &(position, uv) in vertices {
            self.positions.push(position);
            self.uvs.push(uv);
        }
    }

    pub(crate) fn into_mesh(mut self, space: Space) -> Mesh {
        let mut mesh = Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        );
        let axes = match space {
            Space::Flat => mirror(false, true),
            Space::Lit(flip) => mirror(flip.x, !flip.y),
        };
        if space != Space::Flat {
            // A normal map's x and y are the upright sprite's, however the frame lies on its page.
            let (count, tangent) = (self.uvs.len(), [axes.x, 0.0, 0.0, -axes.x * axes.y]);
            mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, vec![[0.0, 0.0, 1.0]; count]);
            mesh.insert_attribute(Mesh::ATTRIBUTE_TANGENT, vec![tangent; count]);
            for corners in self.indices.as_chunks_mut::<3>().0 {
                let [a, b, c] = corners.map(|at| self.positions[at as usize] * axes);
                if (b - a).perp_dot(c - a) < 0.0 {
                    corners.reverse();
                }
            }
        }
        let positions = self.positions.iter().map(|&at| (at * axes).extend(0.0));
        mesh.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(positions))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
