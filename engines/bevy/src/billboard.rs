//! Sprites and text in a 3D scene.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

#[cfg(feature = "3d")]
pub(crate) use self::systems::add_systems;

/// Shows the entity's [`BakedSprite`](crate::BakedSprite) or [`BakedText`](crate::BakedText) in 3D.
///
/// It is lit, with the atlas's normal and emissive maps, and cut out where its alpha is below a
/// half. For any other look, add a [`BakedMaterial`](crate::BakedMaterial).
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    /// How many pixels of the art make one unit of the world. The default is 100.
    pub pixels_per_unit: f32,
    /// How the entity's `Transform` is turned.
    pub turn: BillboardTurn,
}

/// How a [`Billboard`] turns to the active `Camera3d` that renders first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum BillboardTurn {
    /// Only about the world's y, so that it stands on the ground.
    #[default]
    Upright,
    /// So that it is parallel to the screen.
    Screen,
    /// Not at all. It faces along its own z.
    Fixed,
}

impl Billboard {
    /// An upright one, with so many pixels of the art to one unit of the world.
    pub fn new(pixels_per_unit: f32) -> Self {
        Self {
            pixels_per_unit,
            turn: BillboardTurn::Upright,
        }
    }

    /// Sets [`turn`](Self::turn).
    #[must_use]
    pub fn with_turn(mut self, turn: BillboardTurn) -> Self {
        self.turn = turn;
        self
    }
}

impl Default for Billboard {
    fn default() -> Self {
        Self::new(100.0)
    }
}

#[cfg(feature = "3d")]
mod systems {
    use bevy_app::App;
    use bevy_camera::{Camera, Camera3d};
    use bevy_ecs::prelude::*;
    use bevy_light::{NotShadowCaster, NotShadowReceiver};
    use bevy_math::Quat;
    use bevy_mesh::Mesh3d;
    use bevy_transform::components::Transform;

    use super::{Billboard, BillboardTurn};
    use crate::pieces::PieceOf;
    use crate::plugin::{BakedUpdate, Step};

    pub(crate) fn add_systems(app: &mut App) {
        let forward = (forward::<NotShadowCaster>, forward::<NotShadowReceiver>);
        app.register_type::<Billboard>()
            .add_systems(BakedUpdate, turn.in_set(Step::Show))
            .add_systems(BakedUpdate, forward.in_set(Step::AssignMaterials));
        crate::canvas::redraw_with::<Billboard>(app);
    }

    /// It sets the `Transform`, so that children, boxes and picking turn too.
    fn turn(
        cameras: Query<(Entity, &Camera), With<Camera3d>>,
        billboards: Query<(Entity, &Billboard)>,
        parents: Query<&ChildOf>,
        mut transforms: Query<&mut Transform>,
    ) {
        let active = cameras.iter().filter(|(_, camera)| camera.is_active);
        let Some((camera, _)) = active.min_by_key(|(_, camera)| camera.order) else {
            return;
        };
        let own = |entity| {
            transforms
                .get(entity)
                .map_or(Quat::IDENTITY, |it| it.rotation)
        };
        let screen =
            (parents.iter_ancestors(camera)).fold(own(camera), |it, above| own(above) * it);
        // The camera's right stays level even when it looks straight down.
        let right = screen * bevy_math::Vec3::X;
        let upright = Quat::from_rotation_y(f32::atan2(-right.z, right.x));
        let wanted = |entity| match billboards.get(entity).ok()?.1.turn {
            BillboardTurn::Upright => Some(upright),
            BillboardTurn::Screen => Some(screen),
            BillboardTurn::Fixed => None,
        };
        let local = |(entity, _)| {
            let (goal, mut inherited) = (wanted(entity)?, Quat::IDENTITY);
            for above in parents.iter_ancestors(entity) {
                if let Some(turned) = wanted(above) {
                    inherited = turned * inherited;
                    break;
                }
                inherited = own(above) * inherited;
            }
            Some((entity, inherited.inverse() * goal))
        };
        for (entity, rotation) in Vec::from_iter(billboards.iter().filter_map(local)) {
            if let Ok(transform) = transforms.get_mut(entity) {
                (transform.map_unchanged(|it| &mut it.rotation)).set_if_neq(rotation);
            }
        }
    }

    /// Gives each mesh the `Marker` of its owner.
    fn forward<Marker: Component + Default>(
        mut commands: Commands,
        pieces: Query<(Entity, &PieceOf, Has<Marker>), With<Mesh3d>>,
        marked: Query<(), With<Marker>>,
    ) {
        for (piece, &PieceOf(owner), is_marked) in &pieces {
            match (marked.contains(owner), is_marked) {
                (true, false) => _ = commands.entity(piece).try_insert(Marker::default()),
                (false, true) => _ = commands.entity(piece).try_remove::<Marker>(),
                _ => {}
            }
        }
    }
}
