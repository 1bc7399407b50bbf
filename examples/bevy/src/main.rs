//! A small platformer in Bevy. The arrows walk, Space jumps and Tab changes the skin.
//! Save a sprite or a rule in test-assets/platformer to see it change.

#[path = "../../platformer/src/game.rs"]
mod game;
#[path = "../../platformer/src/replay.rs"]
mod replay;
mod screenshots;
mod sprites {
    spritebake_bevy::include_atlas!("platformer");
}

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use spritebake_bevy::{
    BakedMap, BakedSprite, BakedText, SpriteCue, SpriteFinished, SpritebakePlugin,
};

use crate::game::{Game, HEIGHT, Input, Point, SKY, State, VIEW, WIDTH, ZOOM};

#[derive(Resource, Default, Deref, DerefMut)]
struct Level(Game);

#[derive(Resource, Default)]
struct Keys(Input);

#[derive(Component)]
struct Hero;

/// Its place in the game's list.
#[derive(Component)]
struct Coin(usize);

fn main() -> AppExit {
    let window = Window {
        title: "spritebake in Bevy".into(),
        resolution: ((WIDTH * ZOOM) as u32, (HEIGHT * ZOOM) as u32).into(),
        resizable: false,
        ..default()
    };
    let window = WindowPlugin {
        primary_window: Some(window),
        ..default()
    };
    App::new()
        .add_plugins(
            DefaultPlugins
                .set(window)
                .set(ImagePlugin::default_nearest()),
        )
        .add_plugins(SpritebakePlugin::new(sprites::baked()))
        .add_plugins(screenshots::plugin)
        .insert_resource(ClearColor(Srgba::from_u8_array_no_alpha(SKY).into()))
        .insert_resource(UiScale(ZOOM))
        .init_resource::<Level>()
        .init_resource::<Keys>()
        .add_systems(Startup, (spawn_level, spawn_score))
        .add_systems(Update, (read_keys, step, (show_hero, show_coins)).chain())
        .run()
}

/// The game's y points down, and Bevy's up.
fn at(point: Point, layer: f32) -> Transform {
    Transform::from_xyz(point.x, -point.y, layer)
}

fn spawn_level(mut commands: Commands, level: Res<Level>) {
    let projection = OrthographicProjection {
        scaling_mode: ScalingMode::Fixed {
            width: VIEW.width,
            height: VIEW.height,
        },
        viewport_origin: Vec2::Y,
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((Camera2d, Projection::Orthographic(projection)));

    let horizon = Point { x: 0.0, y: 112.0 };
    commands.spawn((BakedSprite::new(sprites::HILLS), at(horizon, 0.0)));
    commands.spawn((
        BakedMap::new(sprites::LEVEL_MAP),
        Transform::from_xyz(0.0, 0.0, 1.0),
    ));
    for (index, &point) in level.coins.iter().flatten().enumerate() {
        let spin = BakedSprite::new(sprites::coin::SPIN_ANIM);
        commands.spawn((Coin(index), spin, at(point, 2.0)));
    }
    commands
        .spawn((Hero, BakedSprite::new(sprites::hero::red::IDLE_ANIM)))
        .observe(raise_dust);
}

fn spawn_score(mut commands: Commands) {
    let panel = Node {
        margin: px(4).all(),
        padding: px(3).left(),
        width: px(66),
        height: px(20),
        align_items: AlignItems::Center,
        column_gap: px(1),
        ..default()
    };
    let score = BakedText::new(sprites::fonts::HUD_FONT, "");
    commands.spawn((
        panel,
        BakedSprite::new(sprites::PANEL),
        children![
            (Node::default(), BakedSprite::new(sprites::coin::SPIN_ANIM)),
            (Node::default(), score),
        ],
    ));
}

fn read_keys(keyboard: Res<ButtonInput<KeyCode>>, mut keys: ResMut<Keys>) {
    keys.0 = Input {
        left: keyboard.pressed(KeyCode::ArrowLeft),
        right: keyboard.pressed(KeyCode::ArrowRight),
        jump: keyboard.pressed(KeyCode::Space),
        next_skin: keyboard.just_pressed(KeyCode::Tab),
    };
}

fn step(time: Res<Time>, keys: Res<Keys>, mut level: ResMut<Level>) {
    level.step(keys.0, time.delta_secs());
}

fn show_hero(
    level: Res<Level>,
    hero: Single<(&mut BakedSprite, &mut Sprite, &mut Transform), With<Hero>>,
) {
    let (mut hero, mut sprite, mut transform) = hero.into_inner();
    let skins = sprites::hero::variants();
    let skin = &skins[level.skin % skins.len()];
    match level.state {
        State::Idle => hero.play(skin.idle_anim),
        State::Walking => hero.play(skin.walk_anim),
        State::Jumping => hero.play(skin.jump),
    };
    sprite.flip_x = level.faces_left;
    *transform = at(level.hero(), 3.0);
}

fn raise_dust(cue: On<SpriteCue>, mut commands: Commands, level: Res<Level>) {
    if cue.name == "step" {
        let puff = BakedSprite::new(sprites::dust::PUFF_ANIM);
        commands.spawn((puff, at(level.hero(), 4.0))).observe(
            |finished: On<SpriteFinished>, mut commands: Commands| {
                commands.entity(finished.entity).despawn();
            },
        );
    }
}

fn show_coins(
    mut commands: Commands,
    level: Res<Level>,
    coins: Query<(Entity, &Coin)>,
    mut score: Single<&mut BakedText>,
) {
    for (entity, &Coin(index)) in &coins {
        if level.coins[index].is_none() {
            commands.entity(entity).despawn();
        }
    }
    score
        .reborrow()
        .map_unchanged(|score| &mut score.text)
        .set_if_neq(level.score());
}
