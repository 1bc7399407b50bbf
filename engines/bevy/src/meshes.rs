//! Meshes for frames and text.

use std::collections::{BTreeMap, HashMap};

use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_mesh::{Indices, Mesh, PrimitiveTopology};
use spritebake::{AtlasId, Frame, PieceMesh, Pivot, Transform};

/// All that a frame or a text shows of one page.
#[derive(Clone)]
pub(crate) struct PageMesh {
    pub page: usize,
    pub mesh: Handle<Mesh>,
}

/// The meshes of whole frames, so that an animation makes each once and entities share them.
#[derive(Resource, Default)]
pub(crate) struct MeshCache(HashMap<(AtlasId, usize, Pivot), Vec<PageMesh>>);

impl MeshCache {
    /// The meshes of `frame`, with its pivot at the origin.
    pub(crate) fn get(&mut self, frame: Frame<'_>, assets: &mut Assets<Mesh>) -> Vec<PageMesh> {
        let mut make = || by_page(frame.piece_meshes(Transform::at(0.0, 0.0).y_up()), assets);
        // There is no end to the parts that a game may cut, as for a health bar.
        if frame.sub_rect().is_some() {
            return make();
        }
        let key = (frame.atlas_id(), frame.index(), frame.exact_pivot());
        self.0.entry(key).or_insert_with(make).clone()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

/// Joins the pieces that lie on each page into one mesh.
pub(crate) fn by_page(
    pieces: impl IntoIterator<Item = PieceMesh>,
    assets: &mut Assets<Mesh>,
) -> Vec<PageMesh> {
    #[derive(Default)]
    struct Joined {
        positions: Vec<[f32; 3]>,
        uvs: Vec<[f32; 2]>,
        indices: Vec<u32>,
    }
    let mut pages = BTreeMap::<usize, Joined>::new();
    for piece in pieces {
        let joined = pages.entry(piece.page).or_default();
        let first = joined.positions.len() as u32;
        joined
            .indices
            .extend(piece.indices.iter().map(|&index| first + u32::from(index)));
        for vertex in piece.vertices {
            joined
                .positions
                .push([vertex.position.x, vertex.position.y, 0.0]);
            joined.uvs.push([vertex.uv.x, vertex.uv.y]);
        }
    }
    let add = |(page, joined): (usize, Joined)| {
        let mesh = Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, joined.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, joined.uvs)
        .with_inserted_indices(Indices::U32(joined.indices));
        PageMesh {
            page,
            mesh: assets.add(mesh),
        }
    };
    pages.into_iter().map(add).collect()
}
