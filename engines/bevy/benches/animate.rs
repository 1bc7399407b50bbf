//! Times 10,000 animated sprites, with this plugin and as Bevy's own example animates a
//! `TextureAtlas`. Both apps also keep their sprites' transforms and bounds, and have no renderer.

#[path = "../../tests/art.rs"]
mod art;

use std::time::{Duration, Instant};

use bevy::app::{App, TaskPoolPlugin, Update};
use bevy::asset::{AssetApp, AssetPlugin, Assets, Handle};
use bevy::ecs::prelude::*;
use bevy::image::{Image, TextureAtlas, TextureAtlasLayout};
use bevy::math::UVec2;
use bevy::mesh::Mesh;
use bevy::picking::PickingPlugin;
use bevy::sprite::{Sprite, SpritePlugin};
use bevy::text::TextPlugin;
use bevy::time::{Time, TimePlugin, TimeUpdateStrategy, Timer, TimerMode};
use bevy::transform::TransformPlugin;
use spritebake::Packer;
use spritebake_bevy::{BakedSprite, SpritebakePlugin};

use crate::art::{baked, block};

const SPRITES: u32 = 10_000;
const FRAMES: u32 = 8;
const FRAME_TIME: Duration = Duration::from_millis(100);
/// So many updates take the time of one frame of the animation.
const UPDATES: u32 = 6;

#[derive(Component)]
struct FrameTimer(Timer);

fn headless() -> App {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        AssetPlugin::default(),
        TransformPlugin,
        PickingPlugin,
        SpritePlugin,
        TextPlugin,
    ))
    .init_asset::<Image>()
    .init_asset::<Mesh>()
    .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME_TIME / UPDATES));
    app
}

/// The sprites start at different times, so that some change their frame in every update.
fn head_starts() -> impl Iterator<Item = Duration> {
    (0..SPRITES).map(|number| FRAME_TIME * (number * 37 % 100) / 100)
}

fn with_texture_atlas() -> App {
    fn animate(time: Res<Time>, mut sprites: Query<(&mut FrameTimer, &mut Sprite)>) {
        for (mut timer, mut sprite) in &mut sprites {
            if timer.0.tick(time.delta()).just_finished()
                && let Some(atlas) = &mut sprite.texture_atlas
            {
                atlas.index = (atlas.index + 1) % FRAMES as usize;
            }
        }
    }
    let mut app = headless();
    let layout = TextureAtlasLayout::from_grid(UVec2::splat(16), FRAMES, 1, None, None);
    let layout = app
        .world_mut()
        .resource_mut::<Assets<TextureAtlasLayout>>()
        .add(layout);
    for head_start in head_starts() {
        let mut timer = Timer::new(FRAME_TIME, TimerMode::Repeating);
        timer.set_elapsed(head_start);
        let sprite =
            Sprite::from_atlas_image(Handle::default(), TextureAtlas::from(layout.clone()));
        app.world_mut().spawn((sprite, FrameTimer(timer)));
    }
    app.add_systems(Update, animate);
    app
}

fn with_spritebake() -> App {
    let baked = baked!(
        (1..=FRAMES).fold(Packer::empty().trim(true), |packer, number| {
            packer.sprite(format!("walk_{number}"), block(8 + number, 12, 0))
        })
    );
    let mut app = headless();
    app.add_plugins(SpritebakePlugin::new(baked));
    for head_start in head_starts() {
        let mut sprite = BakedSprite::new(baked.atlas().animations()[0]);
        sprite.seek(head_start);
        app.world_mut().spawn(sprite);
    }
    app
}

fn main() {
    let mut apps = [with_texture_atlas(), with_spritebake()];
    // The quickest round is the one that no other process disturbed.
    let mut best = [Duration::MAX; 2];
    let end = Instant::now() + Duration::from_secs(15);
    while Instant::now() < end {
        for (app, best) in apps.iter_mut().zip(&mut best) {
            let start = Instant::now();
            (0..UPDATES).for_each(|_| app.update());
            *best = (start.elapsed() / UPDATES).min(*best);
        }
    }
    let [theirs, ours] = best;
    println!("{SPRITES} sprites, one update: TextureAtlas {theirs:.0?}, spritebake {ours:.0?}");
    println!("{:.2} times", ours.div_duration_f64(theirs));
}
