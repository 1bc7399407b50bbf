//! The materials of meshes that are drawn straight from a page.

use std::collections::HashMap;

use bevy_app::{App, PostUpdate};
use bevy_asset::{Asset, AssetEventSystems, AssetId, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_image::Image;
use bevy_mesh::Mesh2d;
use bevy_sprite::SpriteAlphaMode;
use bevy_sprite_render::{
    AlphaMode2d, ColorMaterial, MeshMaterial2d, check_entities_needing_specialization,
};

use super::{bits_of, is_in_use};
use crate::map::material::TileMaterial;
use crate::map::{self, MapMesh};
use crate::plugin::{BakedUpdate, Step};
use crate::world::Paint;

/// Meshes with the same page and colour share a material, so that Bevy can batch them.
type Shared<M> = HashMap<(AssetId<Image>, [u32; 4]), Vec<(SpriteAlphaMode, Handle<M>)>>;

/// A material that can show a [`Paint`].
trait Plain: Asset + Sized {
    /// The pieces that it is for.
    type Pieces: QueryFilter;

    fn of(paint: &Paint) -> Self;

    fn wrap(handle: Handle<Self>) -> impl Component;
}

pub(super) fn add_systems(app: &mut App) {
    let systems = (
        assign::<ColorMaterial>,
        #[cfg(feature = "3d")]
        assign::<bevy_pbr::StandardMaterial>,
    );
    let tiles = (assign::<TileMaterial>.after(map::draw))
        .before(AssetEventSystems)
        .before(check_entities_needing_specialization::<TileMaterial>);
    app.add_systems(BakedUpdate, systems.in_set(Step::AssignMaterials))
        .add_systems(PostUpdate, tiles);
    map::material::add_plugin(app);
    #[cfg(feature = "3d")]
    app.add_plugins(super::BakedMaterialPlugin::<bevy_pbr::StandardMaterial>::billboard());
}

type Repainted<M> = (Changed<Paint>, <M as Plain>::Pieces);

fn assign<M: Plain>(
    mut commands: Commands,
    mut shared: Local<Shared<M>>,
    materials: Option<ResMut<Assets<M>>>,
    pieces: Query<(Entity, &Paint), Repainted<M>>,
) {
    let Some(mut materials) = materials else {
        return;
    };
    shared.retain(|_, modes| {
        modes.retain(|(_, material)| is_in_use(material));
        !modes.is_empty()
    });
    for (entity, paint) in &pieces {
        let key = (paint.textures.colour.id(), bits_of(paint.color));
        let modes = shared.entry(key).or_default();
        let known = modes.iter().position(|(mode, _)| *mode == paint.alpha_mode);
        let index = known.unwrap_or_else(|| {
            modes.push((paint.alpha_mode, materials.add(M::of(paint))));
            modes.len() - 1
        });
        (commands.entity(entity)).try_insert(M::wrap(modes[index].1.clone()));
    }
}

impl Plain for ColorMaterial {
    type Pieces = (With<Mesh2d>, Without<MapMesh>);

    fn of(paint: &Paint) -> Self {
        Self {
            color: paint.color,
            texture: Some(paint.textures.colour.clone()),
            alpha_mode: match paint.alpha_mode {
                SpriteAlphaMode::Opaque => AlphaMode2d::Opaque,
                SpriteAlphaMode::Mask(cutoff) => AlphaMode2d::Mask(cutoff),
                SpriteAlphaMode::Blend => AlphaMode2d::Blend,
            },
            ..Self::default()
        }
    }

    fn wrap(handle: Handle<Self>) -> impl Component {
        MeshMaterial2d(handle)
    }
}

impl Plain for TileMaterial {
    type Pieces = With<MapMesh>;

    fn of(paint: &Paint) -> Self {
        Self {
            tint: paint.color.into(),
            page: paint.textures.colour.clone(),
        }
    }

    fn wrap(handle: Handle<Self>) -> impl Component {
        MeshMaterial2d(handle)
    }
}

#[cfg(feature = "3d")]
impl Plain for bevy_pbr::StandardMaterial {
    type Pieces = With<bevy_mesh::Mesh3d>;

    fn of(paint: &Paint) -> Self {
        use bevy_color::Alpha;
        use bevy_material::AlphaMode;

        let mut material = Self {
            // A cut-out writes depth and casts its own shadow. Only one that fades must blend.
            alpha_mode: match paint.alpha_mode {
                SpriteAlphaMode::Opaque => AlphaMode::Opaque,
                SpriteAlphaMode::Mask(cutoff) => AlphaMode::Mask(cutoff),
                SpriteAlphaMode::Blend if paint.color.is_fully_opaque() => AlphaMode::Mask(0.5),
                SpriteAlphaMode::Blend => AlphaMode::Blend,
            },
            perceptual_roughness: 1.0,
            reflectance: 0.0,
            double_sided: true,
            cull_mode: None,
            ..Self::default()
        };
        super::custom::dress(&mut material, &paint.textures, paint.color);
        material
    }

    fn wrap(handle: Handle<Self>) -> impl Component {
        bevy_pbr::MeshMaterial3d(handle)
    }
}
