//! A picking backend for what Bevy's own for sprites misses: hit masks, meshes, billboards and
//! trimmed margins.
//!
//! It follows that backend's settings and reports hits at the same order and depth, so Bevy sorts
//! the two together. A frame without a mask is hit as its loose file would be.

#[cfg(feature = "ui")]
mod ui;

use bevy_app::{App, PreUpdate};
use bevy_asset::Assets;
use bevy_camera::visibility::{RenderLayers, ViewVisibility};
use bevy_camera::{Camera, Camera3d, Projection};
use bevy_color::Alpha;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_image::Image;
use bevy_math::{Mat2, Rect, Vec2, Vec3Swizzles};
use bevy_picking::backend::ray::RayMap;
use bevy_picking::backend::{HitData, PointerHits};
use bevy_picking::{Pickable, PickingSystems};
use bevy_shape::Ray3d;
use bevy_sprite::{Anchor, Sprite, SpritePickingCamera, SpritePickingMode, SpritePickingSettings};
use bevy_transform::components::GlobalTransform;
use spritebake::{Frame, Transform};

use crate::atlases::Atlases;
use crate::billboard::Billboard;
use crate::picture::{Picture, Pose, axes, vec2};
use crate::text::{AnchorOverride, BakedText};

pub(crate) fn add_systems(app: &mut App) {
    // Our feature turns on Bevy's backend too, which needs these even in a game without picking.
    app.init_resource::<RayMap>().add_message::<PointerHits>();
    let pick = pick.run_if(resource_exists::<SpritePickingSettings>);
    app.add_systems(PreUpdate, pick.in_set(PickingSystems::Backend));
    crate::canvas::redraw_with::<Pickable>(app);
    #[cfg(feature = "ui")]
    app.add_systems(
        PreUpdate,
        (ui::apply_masks.after(PickingSystems::Backend)).before(PickingSystems::Hover),
    );
}

#[derive(QueryData)]
struct Viewer {
    camera: &'static Camera,
    transform: &'static GlobalTransform,
    projection: &'static Projection,
    layers: Option<&'static RenderLayers>,
    is_marked: Has<SpritePickingCamera>,
    is_3d: Has<Camera3d>,
}

#[derive(QueryData)]
struct Target {
    entity: Entity,
    art: AnyOf<(Pose, (&'static BakedText, &'static AnchorOverride))>,
    sprite: &'static Sprite,
    anchor: &'static Anchor,
    billboard: Option<&'static Billboard>,
    transform: &'static GlobalTransform,
    visibility: &'static ViewVisibility,
    layers: Option<&'static RenderLayers>,
}

fn pick(
    rays: Res<RayMap>,
    settings: Res<SpritePickingSettings>,
    viewers: Query<Viewer>,
    targets: Query<Target, With<Pickable>>,
    (atlases, images): (Res<Atlases>, Res<Assets<Image>>),
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, &ray) in rays.iter() {
        let Ok(viewer) = viewers.get(id.camera) else {
            continue;
        };
        if !viewer.camera.is_active || (settings.require_markers && !viewer.is_marked) {
            continue;
        }
        let layers = viewer.layers.unwrap_or_default();
        let to_view = viewer.transform.affine().inverse();
        let hit = |target: TargetItem| {
            let (point, distance) = target.point_on(ray)?;
            let position = target.transform.transform_point(point.extend(0.0));
            let depth = match (viewer.projection, target.billboard) {
                (_, Some(_)) if viewer.is_3d => distance,
                (Projection::Orthographic(it), None) if distance <= it.far - it.near => {
                    -it.near - to_view.transform_point3(position).z
                }
                _ => return None,
            };
            let normal = *target.transform.back();
            let data = || HitData::new(id.camera, depth, Some(position), Some(normal));
            (target.is_hit(point, settings.picking_mode, &atlases, &images))
                .then(|| (target.entity, data()))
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
    /// Where `ray` meets the entity's plane, from the entity's origin, and how far along the ray.
    fn point_on(&self, ray: Ray3d) -> Option<(Vec2, f32)> {
        let to_local = self.transform.affine().inverse();
        let start = to_local.transform_point3(ray.origin);
        let step = to_local.transform_vector3(*ray.direction);
        let distance = -start.z / step.z;
        (distance.is_finite() && distance >= 0.0)
            .then(|| ((start + step * distance).xy(), distance))
    }

    /// What it shows, once its pages are there.
    fn picture<'a>(&'a self, atlases: &'a Atlases) -> Option<Picture<'a>> {
        let picture = match &self.art {
            (Some(pose), _) => pose.picture(atlases)?,
            (_, text) => {
                let (text, anchor) = (*text)?;
                Picture::of_text(
                    text.lines(atlases)?,
                    anchor.original,
                    Rect::default(),
                    text.scale,
                )
            }
        };
        atlases.page(picture.atlas_id(), 0).and(Some(picture))
    }

    /// It leaves out the hits that Bevy's backend finds on the `Sprite`.
    fn is_hit(
        &self,
        point: Vec2,
        mode: SpritePickingMode,
        atlases: &Atlases,
        images: &Assets<Image>,
    ) -> bool {
        let Some(picture) = self.picture(atlases) else {
            return false;
        };
        let in_picture = point / axes(self.sprite, self.billboard);
        let area = Rect::from_corners(picture.area.min, picture.area.max);
        if !area.contains(in_picture) {
            return false;
        }
        picture
            .mask_covers(in_picture)
            .unwrap_or_else(|| match mode {
                SpritePickingMode::BoundingBox => {
                    let size = self.sprite.custom_size.unwrap_or_default();
                    let shown = Rect::from_center_size(-self.anchor.0 * size, size.abs());
                    shown.is_empty() || !shown.contains(point)
                }
                SpritePickingMode::AlphaThreshold(_) if atlases.has_page(&self.sprite.image) => {
                    false
                }
                SpritePickingMode::AlphaThreshold(cutoff) => {
                    let alpha = |(frame, transform)| {
                        alpha_at(frame, transform, in_picture, atlases, images)
                    };
                    (picture.pieces().into_iter().filter_map(alpha)).any(|it| it > cutoff)
                }
            })
    }
}

/// The alpha that one rectangle of a page shows at `point`, if it lies there.
fn alpha_at(
    frame: Frame<'_>,
    transform: Transform,
    point: Vec2,
    atlases: &Atlases,
    images: &Assets<Image>,
) -> Option<f32> {
    let quad = frame.quad(transform);
    let [origin, across, _, down] = quad.positions.map(vec2);
    let share = Mat2::from_cols(across - origin, down - origin).inverse() * (point - origin);
    if !(share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all()) {
        return None;
    }
    let [origin, across, _, down] = quad.uvs.map(vec2);
    let uv = origin + Mat2::from_cols(across - origin, down - origin) * share;
    let image = images.get(atlases.page(frame.atlas_id(), frame.page())?)?;
    let texel = (uv * image.size_f32()).as_uvec2();
    Some(image.get_color_at(texel.x, texel.y).ok()?.alpha())
}
