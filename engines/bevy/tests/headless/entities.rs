//! What a game does with its entities in the world works alike however the art was packed.

use bevy::app::App;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{RenderLayers, ViewVisibility, Visibility};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::prelude::*;
use bevy::math::{Quat, Vec2};
use bevy::mesh::Mesh2d;
use bevy::sprite::Sprite;
use bevy::transform::components::Transform;
use spritebake::Frame;
use spritebake_bevy::BakedSprite;

use crate::screen::{colour_at, meshes};
use crate::stage::{SIDE, assert_alike, frame, pairs, stage};

/// Whether the renderer would draw anything.
fn is_drawn(app: &mut App) -> bool {
    app.update();
    let world = app.world_mut();
    let mut all = world.query::<(&ViewVisibility, AnyOf<(&Sprite, &Mesh2d)>)>();
    all.iter(world).any(|(visibility, (sprite, _))| {
        visibility.get() && sprite.is_none_or(|it| it.custom_size != Some(Vec2::ZERO))
    })
}

fn spawn(app: &mut App, frame: Frame<'static>) -> Entity {
    let entity = app.world_mut().spawn(BakedSprite::new(frame)).id();
    assert!(is_drawn(app));
    entity
}

#[test]
fn an_entitys_children_are_the_games_own() {
    assert_alike(|app, frame| {
        let entity = spawn(app, frame);
        assert!(app.world().get::<Children>(entity).is_none());
        let child = app.world_mut().spawn(ChildOf(entity)).id();
        app.update();
        assert_eq!(app.world().get::<Children>(entity).unwrap()[..], [child]);
        app.world_mut().entity_mut(entity).despawn_children();
        assert!(is_drawn(app));
        let world = app.world_mut();
        world.query::<&Transform>().iter(world).count()
    });
}

#[test]
fn the_art_goes_with_the_entity_its_component_or_its_sprite() {
    let endings: [fn(EntityWorldMut); 3] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<BakedSprite>(),
        |mut entity| _ = entity.remove::<Sprite>(),
    ];
    assert_alike(|app, frame| {
        for end in endings {
            let entity = spawn(app, frame);
            end(app.world_mut().entity_mut(entity));
            assert!(!is_drawn(app) && meshes(app.world_mut()).is_empty());
        }
    });
}

#[test]
fn despawning_every_mesh_erases_no_sprite() {
    assert_alike(|app, frame| {
        spawn(app, frame);
        for mesh in meshes(app.world_mut()) {
            app.world_mut().despawn(mesh);
        }
        assert!(is_drawn(app));
    });
}

#[test]
fn it_is_hidden_and_shown_again_in_the_same_update() {
    fn assert_hides(app: &mut App, entity: Entity, with: impl Bundle, undo: fn(EntityWorldMut)) {
        app.world_mut().entity_mut(entity).insert(with);
        assert!(!is_drawn(app));
        undo(app.world_mut().entity_mut(entity));
        assert!(is_drawn(app));
    }
    assert_alike(|app, frame| {
        let entity = spawn(app, frame);
        let mut parent = app
            .world_mut()
            .spawn((Transform::IDENTITY, Visibility::Visible));
        let parent = parent.add_child(entity).id();
        assert_hides(app, parent, Visibility::Hidden, |mut it| {
            _ = it.insert(Visibility::Visible)
        });
        assert_hides(app, entity, Disabled, |mut it| _ = it.remove::<Disabled>());
        assert_hides(app, entity, RenderLayers::layer(3), |mut it| {
            _ = it.remove::<RenderLayers>()
        });
        let away = Transform::from_xyz(1000.0, 0.0, 0.0);
        assert_hides(app, parent, away, |mut it| {
            _ = it.insert(Transform::IDENTITY)
        });
    });
}

#[test]
fn its_bounds_are_the_whole_sprites() {
    let seen = assert_alike(|app, frame| {
        let entity = spawn(app, frame);
        app.world_mut().get_mut::<Sprite>(entity).unwrap().flip_y = true;
        // Only the transparent margin at the left is in view.
        let edge = Transform::from_xyz(SIDE as f32 / 2.0 + 1.5, 0.0, 0.0);
        app.world_mut().entity_mut(entity).insert(edge);
        app.update();
        let entity = app.world().entity(entity);
        let (aabb, visibility) = entity.components::<(&Aabb, &ViewVisibility)>();
        (
            aabb.min().to_array(),
            aabb.max().to_array(),
            visibility.get(),
        )
    });
    assert_eq!(seen[0], ([-2.0, -5.0, 0.0], [6.0, 18.0, 0.0], true));
}

#[test]
fn a_mesh_moves_with_its_entity_in_the_same_update() {
    let rotated = pairs()[1][1];
    let (mut app, frame) = (stage(rotated), frame(rotated));
    let entity = spawn(&mut app, frame);
    let pose = Transform::from_xyz(30.0, -8.0, 2.0).with_rotation(Quat::from_rotation_z(1.0));
    app.world_mut().entity_mut(entity).insert(pose);
    app.update();
    let shown = colour_at(app.world(), entity, frame.atlas_id(), Vec2::new(0.5, -1.5));
    assert_eq!(shown, [18, 54, 1, 255]);
}
