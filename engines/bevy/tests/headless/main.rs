//! The plugin without a renderer. `examples/bevy/tests/renderer.rs` checks it with one.

#[path = "../../../tests/art.rs"]
mod art;
mod entities;
mod loading;
#[cfg(feature = "picking")]
mod picking;
mod playback;
mod screen;
mod sprites;
mod stage;
#[cfg(feature = "ui")]
mod ui;

use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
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
    app.update();
    app
}

fn app(atlases: impl IntoIterator<Item = spritebake::BakedAtlas>) -> App {
    app_with(
        AssetPlugin::default(),
        atlases.into_iter().map(SpritebakePlugin::new),
    )
}
