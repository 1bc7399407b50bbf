//! Materials that hold the frame's textures themselves, and so need a copy for each frame.

use std::collections::HashMap;
use std::hash::Hash;

use bevy_app::{App, Plugin};
use bevy_asset::{Asset, AssetEvent, AssetId, Assets, Handle};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::template::FromTemplate;
use bevy_ecs::world::DeferredWorld;
use bevy_image::Image;
use bevy_log::error_once;
use bevy_reflect::prelude::*;
use bevy_sprite::Sprite;
use bevy_sprite_render::{MaterialExtension2d, SpriteMaterial};

use super::{FrameTexture, bits_of, count_material, is_in_use};
use crate::pieces::{PieceOf, remove_pieces};
use crate::plugin::{BakedUpdate, Step};

/// A material that can be told which frame to show. `StandardMaterial` is one, and so is an
/// `ExtendedMaterial` over it.
pub trait FrameMaterial: Asset + Clone {
    /// Takes what its shader needs from `frame`. It is called on a fresh copy of the material.
    fn set_frame(&mut self, frame: &FrameTexture);
}

/// Draws the entity's sprite or text with a copy of this material, which has been given the frame.
/// A change to the material reaches its copies in the next update.
///
/// Each `M` but `StandardMaterial` needs a [`BakedMaterialPlugin`]. In 2D, Bevy's own
/// `SpriteMaterial` is enough unless the shader needs the frame's maps or bounds.
#[derive(Component, Clone, Debug, Reflect, FromTemplate)]
#[reflect(Component, Clone, Default)]
#[component(on_add = Self::on_add, on_remove = Self::on_remove)]
pub struct BakedMaterial<M: FrameMaterial>(pub Handle<M>);

/// Makes [`BakedMaterial<M>`] work in one place. Add Bevy's own plugin for `M` too.
pub struct BakedMaterialPlugin<M> {
    add_systems: fn(&mut App),
    marker: std::marker::PhantomData<fn() -> M>,
}

/// The copies of every material of one type.
#[derive(Resource)]
struct Copies<M: Asset>(HashMap<CopyKey<M>, Handle<M>>);

/// The original, the frame's image, and its tint and bounds.
type CopyKey<M> = (AssetId<M>, AssetId<Image>, [[u32; 4]; 2]);

impl<M: FrameMaterial> Default for BakedMaterial<M> {
    fn default() -> Self {
        Self(Handle::default())
    }
}

impl<M: FrameMaterial> BakedMaterial<M> {
    fn on_add(mut world: DeferredWorld, context: HookContext) {
        if !world.contains_resource::<Copies<M>>() {
            error_once!("a `BakedMaterial` draws nothing without its `BakedMaterialPlugin`");
        }
        count_material(&mut world.commands(), context.entity, 1);
    }

    fn on_remove(mut world: DeferredWorld, context: HookContext) {
        count_material(&mut world.commands(), context.entity, -1);
        // Its copy must not stay on them if another material takes its place.
        remove_pieces(&mut world.commands(), context.entity);
    }
}

impl<M: FrameMaterial> BakedMaterialPlugin<M> {
    /// For sprites in 2D, beside `SpriteMaterialPlugin`.
    pub fn sprite() -> Self
    where
        M: MaterialExtension2d<Data: Clone + Hash + Eq>,
    {
        Self::with(|app| {
            let assign =
                assign::<M, Sprite>(|entity, copy| _ = entity.insert(SpriteMaterial(copy)));
            app.add_systems(BakedUpdate, assign.in_set(Step::AssignMaterials));
            app.add_observer(
                |removed: On<Remove<BakedMaterial<M>>>, mut commands: Commands| {
                    (commands.entity(removed.entity)).try_remove::<SpriteMaterial<M>>();
                },
            );
        })
    }

    /// For UI nodes, beside `UiMaterialPlugin`.
    #[cfg(feature = "ui")]
    pub fn ui() -> Self
    where
        M: bevy_ui_render::ui_material::UiMaterial,
    {
        use bevy_ui_render::ui_material::MaterialNode;

        Self::with(|app| {
            let assign = assign::<M, bevy_ui::ComputedNode>(|piece, copy| {
                match piece.get_mut::<MaterialNode<M>>() {
                    Some(mut node) => node.0 = copy,
                    None => crate::ui::insert_without_node(piece, MaterialNode(copy)),
                }
            });
            app.add_systems(bevy_app::PostUpdate, assign.in_set(crate::ui::AfterPlacing));
        })
    }

    /// For a [`Billboard`](crate::Billboard), beside `MaterialPlugin`.
    #[cfg(feature = "3d")]
    pub fn billboard() -> Self
    where
        M: bevy_pbr::Material,
    {
        Self::with(|app| {
            let assign = assign::<M, bevy_mesh::Mesh3d>(|piece, copy| {
                piece.insert(bevy_pbr::MeshMaterial3d(copy));
            });
            app.add_systems(BakedUpdate, assign.in_set(Step::AssignMaterials));
        })
    }

    fn with(add_systems: fn(&mut App)) -> Self {
        Self {
            add_systems,
            marker: std::marker::PhantomData,
        }
    }
}

impl<M: FrameMaterial> Plugin for BakedMaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<Copies<M>>() {
            let forget = forget::<M>.run_if(resource_exists::<Assets<M>>);
            app.insert_resource(Copies::<M>(HashMap::new()))
                .register_type::<BakedMaterial<M>>()
                .add_systems(BakedUpdate, forget.in_set(Step::Advance));
            crate::canvas::redraw_with::<BakedMaterial<M>>(app);
        }
        (self.add_systems)(app);
    }

    /// One material may serve in several places.
    fn is_unique(&self) -> bool {
        false
    }
}

/// Forgets the copies that are unused, and has those made again whose original has changed or loaded.
fn forget<M: FrameMaterial>(
    mut copies: ResMut<Copies<M>>,
    mut events: MessageReader<AssetEvent<M>>,
    mut users: Query<&mut BakedMaterial<M>>,
) {
    let changed = std::collections::HashSet::<_>::from_iter(events.read().filter_map(|event| {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = *event else {
            return None;
        };
        Some(id)
    }));
    (copies.0).retain(|(original, ..), copy| is_in_use(copy) && !changed.contains(original));
    if !changed.is_empty() {
        let outdated = users.iter_mut().filter(|it| changed.contains(&it.0.id()));
        outdated.for_each(|mut user| user.set_changed());
    }
}

type Shown<'a> = (Entity, &'a FrameTexture, Option<&'a PieceOf>);

/// A system that has `put` give a copy to each entity with a `Kind` and a new frame.
fn assign<M: FrameMaterial, Kind: Component>(
    put: fn(&mut EntityWorldMut, Handle<M>),
) -> impl System<In = (), Out = ()> {
    IntoSystem::into_system(
        move |mut commands: Commands,
              mut copies: ResMut<Copies<M>>,
              mut materials: If<ResMut<Assets<M>>>,
              shown: Query<Shown, (Changed<FrameTexture>, With<Kind>)>,
              users: Query<&BakedMaterial<M>>| {
            for (entity, frame, piece_of) in &shown {
                let Ok(original) = users.get(piece_of.map_or(entity, |of| of.0)) else {
                    continue;
                };
                if let Some(copy) = copies.get(original.0.id(), frame, &mut materials) {
                    let put = move |mut entity: EntityWorldMut| put(&mut entity, copy);
                    commands.entity(entity).queue_silenced(put);
                }
            }
        },
    )
}

impl<M: FrameMaterial> Copies<M> {
    /// It is `None` until the original has loaded.
    fn get(
        &mut self,
        original: AssetId<M>,
        frame: &FrameTexture,
        materials: &mut Assets<M>,
    ) -> Option<Handle<M>> {
        let (min, max) = (frame.bounds.min, frame.bounds.max);
        let bounds = [min.x, min.y, max.x, max.y].map(f32::to_bits);
        let key = (original, frame.image().id(), [bits_of(frame.color), bounds]);
        if let Some(copy) = self.0.get(&key) {
            return Some(copy.clone());
        }
        let mut copy = materials.get(original)?.clone();
        copy.set_frame(frame);
        Some(self.0.entry(key).or_insert(materials.add(copy)).clone())
    }
}

/// Gives a material the colours and the maps, and multiplies its colour by `tint`.
#[cfg(feature = "3d")]
pub(super) fn dress(
    material: &mut bevy_pbr::StandardMaterial,
    textures: &crate::loading::pages::Textures,
    tint: bevy_color::Color,
) {
    use bevy_color::LinearRgba;

    use crate::loading::pages::MapRole;

    material.base_color = super::tinted(material.base_color, tint);
    material.base_color_texture = Some(textures.colour.clone());
    if let Some(normals) = textures.map_for(MapRole::Normal) {
        material.normal_map_texture = Some(normals.clone());
    }
    if let Some(light) = textures.map_for(MapRole::Emissive) {
        material.emissive_texture = Some(light.clone());
        // Bevy multiplies the map by this, whose default is black.
        if material.emissive == LinearRgba::BLACK {
            material.emissive = LinearRgba::WHITE;
        }
    }
}

#[cfg(feature = "3d")]
impl FrameMaterial for bevy_pbr::StandardMaterial {
    fn set_frame(&mut self, frame: &FrameTexture) {
        dress(self, &frame.textures, frame.color);
        // That is the default, and would show the sprite's transparent pixels.
        if self.alpha_mode == bevy_material::AlphaMode::Opaque {
            self.alpha_mode = bevy_material::AlphaMode::Mask(0.5);
        }
    }
}

#[cfg(feature = "3d")]
impl<B, E> FrameMaterial for bevy_pbr::ExtendedMaterial<B, E>
where
    B: bevy_pbr::Material + FrameMaterial,
    E: bevy_pbr::MaterialExtension,
{
    fn set_frame(&mut self, frame: &FrameTexture) {
        self.base.set_frame(frame);
    }
}
