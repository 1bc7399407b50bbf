//! Slimes, which flash when the hero's hit box meets their body.

use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use spritebake_bevy::{BakedSprite, BakedText, SpriteMarks};

use crate::hero::Hero;
use crate::{Screen, common};

const FLASH_SECONDS: f32 = 0.35;

#[derive(Asset, AsBindGroup, Clone, Reflect)]
struct Flash {
    /// Its alpha says how much of the sprite it covers.
    #[uniform(20)]
    color: LinearRgba,
}

impl MaterialExtension2d for Flash {
    fn fragment_shader() -> Option<ShaderRef> {
        Some("flash.wesl".into())
    }
}

#[derive(Component)]
struct Slime {
    health: u32,
    /// The seconds for which it goes on flashing, and cannot be hurt again.
    flash: f32,
}

#[derive(Component)]
struct Tally;

pub fn plugin(app: &mut App) {
    let systems = (add_materials, strike, fade, count).chain();
    app.add_plugins(SpriteMaterialPlugin::<Flash>::default())
        .add_systems(OnEnter(Screen::Playing), spawn_tally)
        .add_systems(Update, systems.run_if(in_state(Screen::Playing)));
}

pub fn slime() -> impl Bundle {
    let slime = Slime {
        health: 2,
        flash: 0.0,
    };
    (slime, BakedSprite::new(common::SLIME_ANIM))
}

fn add_materials(
    mut commands: Commands,
    mut flashes: ResMut<Assets<Flash>>,
    slimes: Query<Entity, Added<Slime>>,
) {
    for slime in &slimes {
        let color = LinearRgba::WHITE.with_alpha(0.0);
        let flash = flashes.add(Flash { color });
        commands.entity(slime).insert(SpriteMaterial(flash));
    }
}

fn strike(
    marks: SpriteMarks,
    hero: Single<Entity, With<Hero>>,
    mut slimes: Query<(Entity, &mut Slime)>,
) {
    for (entity, mut slime) in &mut slimes {
        if slime.flash == 0.0 && marks.overlap((*hero, "hit"), (entity, "body")) {
            (slime.health, slime.flash) = (slime.health - 1, FLASH_SECONDS);
        }
    }
}

fn fade(
    mut commands: Commands,
    time: Res<Time>,
    mut flashes: ResMut<Assets<Flash>>,
    mut slimes: Query<(Entity, &mut Slime, &SpriteMaterial<Flash>)>,
) {
    for (entity, mut slime, material) in slimes.iter_mut().filter(|it| it.1.flash > 0.0) {
        slime.flash = (slime.flash - time.delta_secs()).max(0.0);
        if let Some(mut flash) = flashes.get_mut(material.id()) {
            flash.color.alpha = slime.flash / FLASH_SECONDS;
        }
        if (slime.health, slime.flash) == (0, 0.0) {
            commands.entity(entity).despawn();
        }
    }
}

fn spawn_tally(mut commands: Commands) {
    let corner = Node {
        margin: px(4).all(),
        ..default()
    };
    let text = BakedText::new(common::fonts::SMALL_FONT, "");
    commands.spawn((Tally, corner, text, DespawnOnExit(Screen::Playing)));
}

fn count(
    slimes: Query<(), With<Slime>>,
    tally: Single<&mut BakedText, With<Tally>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let mut text = tally.into_inner().map_unchanged(|it| &mut it.text);
    text.set_if_neq(format!("SLIMES {}", slimes.count()));
    if slimes.is_empty() {
        next.set(Screen::Loading);
    }
}
