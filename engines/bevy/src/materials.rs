//! The materials of meshes, which is all that needs Bevy's renderer.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_asset::{AssetId, Assets, Handle};
use bevy_color::ColorToComponents;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_sprite_render::{ColorMaterial, MeshMaterial2d};

use crate::world::Paint;

/// Meshes with the same page and colour share a material, so that Bevy can batch them.
type Shared = HashMap<(AssetId<Image>, [u32; 4]), Handle<ColorMaterial>>;

pub(crate) fn assign(
    mut commands: Commands,
    mut shared: Local<Shared>,
    materials: Option<ResMut<Assets<ColorMaterial>>>,
    pieces: Query<(Entity, &Paint), Changed<Paint>>,
) {
    let Some(mut materials) = materials else {
        return;
    };
    shared.retain(
        |_, material| matches!(material, Handle::Strong(users) if Arc::strong_count(users) > 1),
    );
    for (entity, Paint { image, color, .. }) in &pieces {
        let key = (
            image.id(),
            color.to_linear().to_f32_array().map(f32::to_bits),
        );
        let material = shared.entry(key).or_insert_with(|| {
            materials.add(ColorMaterial {
                color: *color,
                texture: Some(image.clone()),
                ..ColorMaterial::default()
            })
        });
        commands
            .entity(entity)
            .try_insert(MeshMaterial2d(material.clone()));
    }
}
