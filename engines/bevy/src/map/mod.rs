//! Tile maps.

mod batches;
mod drawing;
#[cfg(feature = "render")]
pub(crate) mod material;

use std::time::Duration;

use bevy_app::{App, PostUpdate};
use bevy_asset::AssetEventSystems;
use bevy_camera::CameraUpdateSystems;
use bevy_camera::visibility::{Visibility, VisibilitySystems};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_reflect::prelude::*;
use bevy_time::{Fixed, Real, Time, Virtual};
use bevy_transform::TransformSystems;
use bevy_transform::components::Transform;
use spritebake::{RectF, TileMap};

use self::drawing::Drawn;
#[cfg(feature = "render")]
pub(crate) use self::drawing::MapMesh;
pub(crate) use self::drawing::draw;
use crate::atlases::Atlases;
use crate::pieces::{self, remove_pieces};
use crate::playback::{AdvanceSprite, SpriteClock};
use crate::plugin::{BakedUpdate, Step};
use crate::saving::{ArtName, Link};
use crate::world;

/// Draws a map from Tiled or LDtk in 2D, with its top-left on the entity.
///
/// Only what the cameras see is drawn, in one mesh for each layer and page. Animated tiles follow
/// the entity's [`SpriteClock`], and parallax follows the camera that renders first.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility, Drawn)]
#[non_exhaustive]
pub struct BakedMap {
    /// The map. Reflection sees its name.
    #[reflect(ignore, default = "no_map")]
    pub map: TileMap<'static>,
    /// The names of the layers to draw. If there are none, it draws those that the editor shows.
    pub layers: Vec<String>,
    /// How far in z each of the map's layers lies above the one before. The default is 0.01.
    pub layer_spacing: f32,
    /// What every tile is multiplied by.
    pub color: Color,
    /// How far its animated tiles have got.
    pub time: Duration,
    map_name: Link,
}

impl BakedMap {
    /// Draws the layers of `map` that the editor shows.
    pub fn new(map: TileMap<'static>) -> Self {
        Self {
            map,
            layers: Vec::new(),
            layer_spacing: 0.01,
            color: Color::WHITE,
            time: Duration::ZERO,
            map_name: Link::to(name_of(map)),
        }
    }

    /// Sets [`layers`](Self::layers). A layer in a group also goes by `group/name`.
    #[must_use]
    pub fn with_layers(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.layers = names.into_iter().map(Into::into).collect();
        self
    }

    /// Sets [`layer_spacing`](Self::layer_spacing).
    #[must_use]
    pub fn with_layer_spacing(mut self, z: f32) -> Self {
        self.layer_spacing = z;
        self
    }

    /// Where a point of a map, such as an object's position, lies from the map's entity.
    pub fn point(point: spritebake::Vec2) -> Vec2 {
        Vec2::new(point.x, -point.y)
    }

    /// Where an area of a map, such as one of a layer's `solids`, lies from the map's entity.
    pub fn rect(area: RectF) -> Rect {
        Rect::new(area.x, -area.y, area.x + area.width, -area.y - area.height)
    }
}

impl Default for BakedMap {
    fn default() -> Self {
        Self::new(no_map())
    }
}

fn no_map() -> TileMap<'static> {
    TileMap::new("", &[], &[], &[])
}

fn name_of(map: TileMap<'_>) -> ArtName {
    ArtName::new(map.atlas_id(), map.name())
}

pub(crate) fn add_systems(app: &mut App) {
    let draw = (draw.after(TransformSystems::Propagate))
        .after(CameraUpdateSystems)
        .before(AssetEventSystems)
        .before(VisibilitySystems::CalculateBounds)
        .before(world::follow_owners)
        .before(pieces::follow_visibility);
    app.register_type::<BakedMap>()
        .add_systems(BakedUpdate, advance.in_set(Step::Advance))
        .add_systems(PostUpdate, draw)
        .add_observer(|asked: On<AdvanceSprite>, mut maps: Query<&mut BakedMap>| {
            if let Ok(mut map) = maps.get_mut(asked.entity) {
                map.time = map.time.saturating_add(asked.tick);
            }
        })
        .add_observer(|removed: On<Remove<BakedMap>>, mut commands: Commands| {
            remove_pieces(&mut commands, removed.entity);
            commands.entity(removed.entity).try_remove::<Drawn>();
        });
}

/// Moves each map's time on, and keeps the map and its reflected name in step.
fn advance(
    atlases: Res<Atlases>,
    (virtual_time, real_time): (Res<Time<Virtual>>, Res<Time<Real>>),
    fixed_time: Res<Time<Fixed>>,
    mut last_fixed: Local<Duration>,
    mut maps: Query<(&mut BakedMap, Option<&SpriteClock>)>,
) {
    let before = std::mem::replace(&mut *last_fixed, fixed_time.elapsed());
    for (mut baked, clock) in &mut maps {
        let is_outdated = baked.is_changed() || atlases.is_changed();
        let BakedMap {
            map,
            map_name,
            time,
            ..
        } = baked.bypass_change_detection();
        if is_outdated {
            map_name.sync(map, name_of, |name| {
                name.find(&atlases, |atlas, name| atlas.tile_map(name))
            });
        }
        *time = time.saturating_add(match clock.copied().unwrap_or_default() {
            SpriteClock::Virtual => virtual_time.delta(),
            SpriteClock::Real => real_time.delta(),
            SpriteClock::Fixed => fixed_time.elapsed().saturating_sub(before),
            SpriteClock::Manual => Duration::ZERO,
        });
    }
}
