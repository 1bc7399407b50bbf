//! The plugin without a renderer. `examples/bevy/tests/renderer.rs` checks it with one.

#[path = "../../../tests/art.rs"]
mod art;
mod loading;
mod playback;
mod screen;
mod sprites;
#[cfg(feature = "ui")]
mod ui;

use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use spritebake_bevy::SpritebakePlugin;

/// An app that has started, and whose every update from now on is 50 ms.
fn app_with(assets: AssetPlugin, plugins: impl IntoIterator<Item = SpritebakePlugin>) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            50,
        )));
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
