//! A picking backend for what Bevy's own for sprites misses: meshes, and trimmed margins.
//!
//! It follows that backend's settings and reports hits at the same order and depth, so Bevy sorts
//! the two together, and a pointer hits every frame as it would hit the loose file.

use bevy_app::{App, PreUpdate};
use bevy_asset::Assets;
use bevy_camera::visibility::{RenderLayers, ViewVisibility};
use bevy_camera::{Camera, Projection};
use bevy_color::Alpha;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_image::Image;
use bevy_math::{Mat2, Ray3d, Rect, Vec2, Vec3Swizzles};
use bevy_mesh::{Indices, Mesh, Mesh2d, VertexAttributeValues};
use bevy_picking::backend::ray::RayMap;
use bevy_picking::backend::{HitData, PointerHits};
use bevy_picking::{Pickable, PickingSystems};
use bevy_sprite::{Anchor, Sprite, SpritePickingCamera, SpritePickingMode, SpritePickingSettings};
use bevy_transform::components::GlobalTransform;

use crate::components::{BakedSprite, BakedText};
use crate::pieces::Pieces;
use crate::world::{Bounds, Paint};

pub(crate) fn add_systems(app: &mut App) {
    // Our feature turns on Bevy's backend too, which needs these even in a game without picking.
    app.init_resource::<RayMap>().add_message::<PointerHits>();
    let pick = pick.run_if(resource_exists::<SpritePickingSettings>);
    app.add_systems(PreUpdate, pick.in_set(PickingSystems::Backend));
}

#[derive(QueryData)]
struct Viewer {
    camera: &'static Camera,
    transform: &'static GlobalTransform,
    projection: &'static Projection,
    layers: Option<&'static RenderLayers>,
    is_marked: Has<SpritePickingCamera>,
}

#[derive(QueryData)]
struct Target {
    entity: Entity,
    sprite: &'static Sprite,
    anchor: &'static Anchor,
    bounds: &'static Bounds,
    transform: &'static GlobalTransform,
    visibility: &'static ViewVisibility,
    layers: Option<&'static RenderLayers>,
    pieces: Option<&'static Pieces>,
}

type IsPickable = (With<Pickable>, Or<(With<BakedSprite>, With<BakedText>)>);

#[derive(SystemParam)]
struct Art<'w, 's> {
    pieces: Query<'w, 's, (&'static Mesh2d, &'static Paint)>,
    meshes: Res<'w, Assets<Mesh>>,
    images: Res<'w, Assets<Image>>,
}

fn pick(
    rays: Res<RayMap>,
    settings: Res<SpritePickingSettings>,
    viewers: Query<Viewer>,
    targets: Query<Target, IsPickable>,
    art: Art,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, &ray) in rays.iter() {
        let Ok(viewer) = viewers.get(id.camera) else {
            continue;
        };
        let Projection::Orthographic(projection) = viewer.projection else {
            continue;
        };
        if !viewer.camera.is_active || (settings.require_markers && !viewer.is_marked) {
            continue;
        }
        let layers = viewer.layers.unwrap_or_default();
        let to_view = viewer.transform.affine().inverse();
        let hit = |target: TargetItem| {
            let point = target.point_on(ray, projection.far - projection.near)?;
            let is_hit = match settings.picking_mode {
                SpritePickingMode::BoundingBox => target.is_missed_by_bevy(point),
                SpritePickingMode::AlphaThreshold(cutoff) => (target.pieces?.iter())
                    .any(|piece| art.alpha_at(piece, point).is_some_and(|it| it > cutoff)),
            };
            let position = target.transform.transform_point(point.extend(0.0));
            let depth = -projection.near - to_view.transform_point3(position).z;
            let normal = *target.transform.back();
            let data = || HitData::new(id.camera, depth, Some(position), Some(normal));
            is_hit.then(|| (target.entity, data()))
        };
        let seen = (targets.iter())
            .filter(|it| it.visibility.get() && layers.intersects(it.layers.unwrap_or_default()));
        let picks = Vec::from_iter(seen.filter_map(hit));
        if !picks.is_empty() {
            let order = viewer.camera.order as f32;
            hits.write(PointerHits::new(id.pointer, picks, order));
        }
    }
}

impl TargetItem<'_, '_> {
    /// Where the first `length` of `ray` meets the entity's plane, from the entity's origin.
    fn point_on(&self, ray: Ray3d, length: f32) -> Option<Vec2> {
        let to_local = self.transform.affine().inverse();
        let [start, end] = [0.0, length].map(|it| to_local.transform_point3(ray.get_point(it)));
        let share = start.z / (start.z - end.z);
        (0.0..=1.0)
            .contains(&share)
            .then(|| start.lerp(end, share).xy())
    }

    /// Whether `point` is in the whole sprite's box, but not in the part that the `Sprite` shows.
    fn is_missed_by_bevy(&self, point: Vec2) -> bool {
        let size = self.sprite.custom_size.unwrap_or_default();
        let shown = Rect::from_center_size(-self.anchor.0 * size, size.abs());
        let covers = |rect: Rect| !rect.is_empty() && rect.contains(point);
        covers(self.bounds.0) && !covers(shown)
    }
}

impl Art<'_, '_> {
    /// `point` is from the origin of the piece's owner.
    fn alpha_at(&self, piece: Entity, point: Vec2) -> Option<f32> {
        let (mesh, paint) = self.pieces.get(piece).ok()?;
        let uv = uv_at(self.meshes.get(mesh)?, point / paint.scale)?;
        let image = self.images.get(&paint.image)?;
        let texel = (uv * image.size_f32()).as_uvec2();
        Some(image.get_color_at(texel.x, texel.y).ok()?.alpha())
    }
}

/// Where on its page a mesh has what it shows at `point`.
fn uv_at(mesh: &Mesh, point: Vec2) -> Option<Vec2> {
    /// Without it, rounding could let a point slip between two triangles.
    const SLACK: f32 = 1e-5;

    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
    let (VertexAttributeValues::Float32x2(uvs), Indices::U32(indices)) =
        (mesh.attribute(Mesh::ATTRIBUTE_UV_0)?, mesh.indices()?)
    else {
        return None;
    };
    indices.as_chunks::<3>().0.iter().find_map(|corners| {
        let [a, b, c] = corners.map(|at| Vec2::from_slice(&positions[at as usize]));
        let share = Mat2::from_cols(b - a, c - a).inverse() * (point - a);
        let [a, b, c] = corners.map(|at| Vec2::from(uvs[at as usize]));
        (share.min_element() > -SLACK && share.element_sum() < 1.0 + SLACK)
            .then(|| a + Mat2::from_cols(b - a, c - a) * share)
    })
}
