//! With `SCREENSHOTS` set to a folder, plays the recorded game, saves pictures of it and ends.

use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::time::TimeUpdateStrategy;

use crate::replay::{Replay, TICK};
use crate::{Keys, read_keys, step};

/// Frames to let pass, with the clock stopped, while textures and pipelines get ready.
const WARM_UP: u32 = 30;

#[derive(Resource)]
struct Recording(Replay);

pub fn plugin(app: &mut App) {
    if let Some(replay) = Replay::from_environment() {
        app.insert_resource(Recording(replay))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .add_systems(Update, play.after(read_keys).before(step));
    }
}

fn play(
    mut commands: Commands,
    mut recording: ResMut<Recording>,
    mut keys: ResMut<Keys>,
    frames: Res<FrameCount>,
    unsaved: Query<(), With<Screenshot>>,
) {
    if frames.0 == WARM_UP {
        commands.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    }
    if frames.0 <= WARM_UP {
        return;
    }
    match recording.0.tick() {
        Some(input) => {
            keys.0 = input;
            if let Some(path) = recording.0.screenshot() {
                commands
                    .spawn(Screenshot::primary_window())
                    .observe(save_to_disk(path));
            }
        }
        None if unsaved.is_empty() => _ = commands.write_message(AppExit::Success),
        None => {}
    }
}
