//! Materials of the game's own.
//!
//! A shader that reads a page sees its neighbours, its extruded edges and its turned or diced
//! pieces. So under a material a frame is unpacked into a texture of its own, and any shader that
//! works on the loose file works on it.

#[cfg(feature = "render")]
mod copying;
#[cfg(feature = "render")]
mod custom;
#[cfg(feature = "render")]
mod plain;
mod unpacking;

use bevy_app::App;
use bevy_asset::Handle;
use bevy_color::{Color, ColorToComponents, LinearRgba};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_image::Image;
use bevy_math::{Rect, Vec2};
use bevy_reflect::prelude::*;

#[cfg(feature = "render")]
pub use self::custom::{BakedMaterial, BakedMaterialPlugin, FrameMaterial};
pub(crate) use self::unpacking::Unpacker;
use crate::canvas::redraw_with;
use crate::loading::pages::{MapRole, Textures};
use crate::plugin::{BakedUpdate, Step};

/// Gives a material this many transparent pixels on each side of the sprite, as for an outline.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct BakedMargin(pub u16);

/// What a sprite or a text shows now, in textures of its own: whole, upright, and with nothing
/// around it but its [`BakedMargin`].
#[derive(Component, Clone, Debug, PartialEq)]
pub struct FrameTexture {
    textures: Textures,
    color: Color,
    bounds: Rect,
    size: Vec2,
}

/// How many materials an entity has. It never has none.
#[derive(Component)]
pub(crate) struct MaterialCount(u32);

#[derive(QueryData)]
pub(crate) struct Unpacking {
    has_material: Has<MaterialCount>,
    margin: Option<&'static BakedMargin>,
}

impl FrameTexture {
    /// The colours.
    pub fn image(&self) -> &Handle<Image> {
        &self.textures.colour
    }

    /// The atlas's map with this suffix, such as `_n`.
    pub fn map(&self, suffix: &str) -> Option<&Handle<Image>> {
        self.textures.map(suffix)
    }

    /// The map whose suffix is `_n`, `_normal` or `_normals`.
    pub fn normal_map(&self) -> Option<&Handle<Image>> {
        self.textures.map_for(MapRole::Normal)
    }

    /// The map whose suffix is `_e`, `_emissive`, `_emission` or `_glow`.
    pub fn emissive_map(&self) -> Option<&Handle<Image>> {
        self.textures.map_for(MapRole::Emissive)
    }

    /// The tint, from the entity's `Sprite` or `ImageNode`.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The UVs of the untrimmed sprite. Without a margin they run from 0 to 1.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The size of the textures in pixels of the art, whatever the scale of the pages.
    pub fn size(&self) -> Vec2 {
        self.size
    }
}

impl UnpackingItem<'_, '_> {
    /// The margin of the entity's own texture, if it needs one.
    pub(crate) fn margin(&self) -> Option<u16> {
        (self.has_material).then(|| self.margin.map_or(0, |it| it.0))
    }
}

pub(crate) fn add_systems(app: &mut App) {
    app.register_type::<BakedMargin>()
        .init_resource::<unpacking::Unpacked>()
        .add_systems(BakedUpdate, unpacking::tidy.in_set(Step::Advance));
    redraw_with::<BakedMargin>(app);
    redraw_with::<MaterialCount>(app);
    #[cfg(feature = "render")]
    plain::add_systems(app);
}

/// Watches for every kind of `SpriteMaterial` that the game has a plugin for. Bevy has nothing but
/// the type registry to tell them by.
#[cfg(feature = "render")]
pub(crate) fn finish(app: &mut App) {
    copying::add_systems(app);
    let world = app.world_mut();
    let registry = world.resource::<AppTypeRegistry>().clone();
    for (registration, component) in registry.read().iter_with_data::<ReflectComponent>() {
        let path = registration.type_info().type_path_table();
        if (path.crate_name(), path.ident()) != (Some("bevy_sprite_render"), Some("SpriteMaterial"))
        {
            continue;
        }
        let id = component.register_component(world);
        let on_add = |added: On<Add<()>>, mut commands: Commands| {
            count_material(&mut commands, added.entity, 1);
        };
        let on_remove = |removed: On<Remove<()>>, mut commands: Commands| {
            count_material(&mut commands, removed.entity, -1);
        };
        world.spawn(Observer::new(on_add).with_component(id));
        world.spawn(Observer::new(on_remove).with_component(id));
    }
}

fn count_material(commands: &mut Commands, entity: Entity, change: i32) {
    commands.queue(move |world: &mut World| {
        let Ok(mut entity) = world.get_entity_mut(entity) else {
            return;
        };
        let before = entity.get::<MaterialCount>().map_or(0, |it| it.0);
        match before.saturating_add_signed(change) {
            0 => entity.remove::<MaterialCount>(),
            count => entity.insert(MaterialCount(count)),
        };
    });
}

/// Whether anything but a cache holds `handle`.
fn is_in_use<A: bevy_asset::Asset>(handle: &Handle<A>) -> bool {
    matches!(handle, Handle::Strong(users) if std::sync::Arc::strong_count(users) > 1)
}

/// Multiplies two colours, as a shader does.
pub(crate) fn tinted(color: Color, tint: Color) -> Color {
    LinearRgba::from_vec4(color.to_linear().to_vec4() * tint.to_linear().to_vec4()).into()
}

/// A colour as part of a key.
fn bits_of(color: Color) -> [u32; 4] {
    color.to_linear().to_f32_array().map(f32::to_bits)
}
