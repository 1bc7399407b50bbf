//! The plugin without a renderer. `tests/renderer` checks it with one.

#[path = "../../../tests/art.rs"]
mod art;
mod assets;
mod entities;
#[path = "../field.rs"]
mod field;
mod loading;
mod manual;
mod maps;
mod marks;
#[cfg(feature = "picking")]
mod picking;
mod playback;
mod scenes;
mod screen;
mod sprites;
mod stage;
#[cfg(feature = "ui")]
mod ui;

use std::time::Duration;

use bevy::app::{App, TaskPoolPlugin};
use bevy::asset::AssetPlugin;
use bevy::ecs::schedule::{Schedules, SingleThreadedExecutor};
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use spritebake_bevy::SpritebakePlugin;

/// An app whose every update but the first is 50 ms.
fn unstarted(assets: AssetPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            50,
        )));
    app
}

fn app_with(assets: AssetPlugin, plugins: impl IntoIterator<Item = SpritebakePlugin>) -> App {
    let mut app = unstarted(assets);
    for plugin in plugins {
        app.add_plugins(plugin);
    }
    start(&mut app);
    app
}

/// Runs the first update. Threads would only slow down so small a world.
fn start(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();
}

/// Updates until a background task has had its effect.
fn update_until(app: &mut App, is_done: impl Fn(&App) -> bool) {
    for _ in 0..6000 {
        app.update();
        if is_done(app) {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("it never happened");
}

fn app(atlases: impl IntoIterator<Item = spritebake::BakedAtlas>) -> App {
    app_with(
        AssetPlugin::default(),
        atlases.into_iter().map(SpritebakePlugin::new),
    )
}
