//! A small top-down game in Bevy. The arrows walk and Space strikes. Once the slimes are gone, the
//! level is unloaded and the next one loads.

mod fight;
mod hero;
mod level;
mod common {
    spritebake_bevy::include_atlas!("common");
}

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use spritebake_bevy::SpritebakePlugin;

/// The art's pixels that the window shows.
const VIEW: UVec2 = UVec2::new(240, 160);
const ZOOM: u32 = 4;

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Loading,
    Playing,
}

fn main() -> AppExit {
    let window = Window {
        title: "Slimes".into(),
        resolution: (VIEW * ZOOM).into(),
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
        .add_plugins(SpritebakePlugin::new(common::baked()))
        .init_state::<Screen>()
        .add_plugins((level::plugin, hero::plugin, fight::plugin))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(UiScale(ZOOM as f32))
        .add_systems(Startup, spawn_camera)
        .run()
}

fn spawn_camera(mut commands: Commands) {
    let projection = OrthographicProjection {
        scaling_mode: ScalingMode::FixedVertical {
            viewport_height: VIEW.y as f32,
        },
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((Camera2d, Projection::Orthographic(projection)));
}

/// Whatever stands lower on the screen is drawn in front.
fn standing_at(feet: Vec2) -> Transform {
    Transform::from_translation(feet.extend(1.0 - feet.y / 100.0))
}
