//! The hero, who walks in four directions and carries a sword.

use bevy::prelude::*;
use spritebake_bevy::{AtPoint, BakedSprite, SpriteFinished};

use crate::level::Level;
use crate::{Screen, VIEW, common, standing_at};

const SPEED: f32 = 60.0;
/// Half of what the feet cover.
const FEET: Vec2 = Vec2::new(4.0, 2.0);

#[derive(Component)]
pub struct Hero {
    pub facing: Vec2,
    is_striking: bool,
}

#[derive(Component)]
struct Sword;

pub fn plugin(app: &mut App) {
    let systems = (act, (point_sword, follow)).chain();
    app.add_systems(Update, systems.run_if(in_state(Screen::Playing)))
        .add_observer(end_strike);
}

pub fn bundle() -> impl Bundle {
    let hero = Hero {
        facing: Vec2::NEG_Y,
        is_striking: false,
    };
    let sword = (Sword, BakedSprite::new(common::SWORD), AtPoint::new("hand"));
    let sprite = BakedSprite::new(common::hero::IDLE_DOWN_ANIM);
    (hero, sprite, children![sword])
}

fn act(
    (time, keys, level): (Res<Time>, Res<ButtonInput<KeyCode>>, Res<Level>),
    hero: Single<(&mut Hero, &mut BakedSprite, &mut Sprite, &mut Transform)>,
) {
    let (mut hero, mut baked, mut sprite, mut transform) = hero.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let wish = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    hero.is_striking |= keys.just_pressed(KeyCode::Space);
    let action = if hero.is_striking {
        common::hero::ATTACK_FACINGS
    } else if wish == Vec2::ZERO {
        common::hero::IDLE_FACINGS
    } else {
        hero.facing = if wish.x == 0.0 {
            wish
        } else {
            wish.with_y(0.0)
        };
        let step = wish.normalize() * SPEED * time.delta_secs().min(0.1);
        *transform = standing_at(walk(transform.translation.xy(), step, &level.walls));
        common::hero::WALK_FACINGS
    };
    let (animation, is_mirrored) = action.toward([hero.facing.x, -hero.facing.y]);
    baked.play(animation);
    sprite.flip_x = is_mirrored;
}

/// Takes each axis by itself, so that the hero slides along a wall.
fn walk(from: Vec2, step: Vec2, walls: &[Rect]) -> Vec2 {
    let is_free = |at: Vec2| {
        let feet = Rect::from_center_half_size(at, FEET);
        walls.iter().all(|wall| wall.intersect(feet).is_empty())
    };
    let go = |at: Vec2, part: Vec2| if is_free(at + part) { at + part } else { at };
    go(go(from, step.with_y(0.0)), step.with_x(0.0))
}

fn end_strike(finished: On<SpriteFinished>, mut heroes: Query<&mut Hero>) {
    if let Ok(mut hero) = heroes.get_mut(finished.entity) {
        hero.is_striking = false;
    }
}

fn point_sword(hero: Single<&Hero>, mut sword: Single<&mut Transform, With<Sword>>) {
    let direction = if hero.is_striking {
        hero.facing
    } else {
        Vec2::Y
    };
    sword.rotation = Quat::from_rotation_z(Vec2::Y.angle_to(direction));
    sword.translation.z = if hero.facing.y > 0.0 { -0.001 } else { 0.001 };
}

fn follow(
    level: Res<Level>,
    hero: Single<&Transform, (With<Hero>, Without<Camera>)>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    let (Rect { min, max }, half) = (level.bounds, VIEW.as_vec2() / 2.0);
    camera.translation = (hero.translation.xy().clamp(min + half, max - half)).extend(0.0);
}
