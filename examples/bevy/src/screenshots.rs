//! Steps through the scene and saves a screenshot for each half second.

use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};

use crate::{SceneTime, scene};

/// Frames to let pass while textures and pipelines get ready.
const WARM_UP: u32 = 10;

#[derive(Resource)]
pub struct Folder(pub String);

pub fn take(
    mut commands: Commands,
    mut time: ResMut<SceneTime>,
    folder: Res<Folder>,
    frames: Res<FrameCount>,
    unsaved: Query<(), With<Screenshot>>,
) {
    let Some(step) = frames.0.checked_sub(WARM_UP) else {
        return;
    };
    time.0 = Duration::from_millis(500) * step;
    if time.0 < scene::LOOP {
        let path = format!("{}/{}.png", folder.0, time.0.as_millis());
        commands
            .spawn(Screenshot::primary_window())
            .observe(save_to_disk(path));
    } else if unsaved.is_empty() {
        commands.write_message(AppExit::Success);
    }
}
