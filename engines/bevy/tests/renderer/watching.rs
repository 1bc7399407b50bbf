//! Bundles under Bevy's file watcher. These checks count the memory of the whole process, so nothing
//! else may run beside them.

use std::alloc::System;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use spritebake::{Atlas, Packer};
use spritebake_bevy::{Atlases, BakedSprite, SpritebakePlugin};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::art::{baked, drawn};

#[global_allocator]
static MEMORY: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// A wall that grows, and so moves the 400 frames of an animation about.
fn crowd(width: u32) -> Packer {
    let packer = Packer::empty().sprite("wall", drawn(width, 9, |_, _| [255; 4]));
    (0..400u16).fold(packer, |packer, number| {
        let [high, low] = number.to_be_bytes();
        packer.sprite(
            format!("walk_{number}"),
            drawn(2, 2, |_, _| [high, low, 0, 255]),
        )
    })
}

/// A run replaces its files by renaming, which Bevy's watcher must take for a change.
pub fn bundles_follow_the_file_watcher_and_free_those_before() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/watched");
    let _ = std::fs::remove_dir_all(folder);
    let pack = |width: u32| {
        let packer = crowd(width).copy_to(format!("{folder}/assets/made"));
        packer.pack_to(format!("{folder}/out")).unwrap();
    };
    pack(1);
    let atlas = baked!(crowd(1)).atlas();
    let assets = AssetPlugin {
        file_path: format!("{folder}/assets"),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        assets,
        SpritebakePlugin::from_asset(atlas, "made/sprites.bin"),
    ));
    app.world_mut()
        .spawn(BakedSprite::new(atlas.animations()[0]));
    let in_use = Vec::from_iter((10..20).map(|width| {
        pack(width);
        wait_for_wall(&mut app, atlas, width);
        let stats = MEMORY.stats();
        stats.bytes_allocated as i64 - stats.bytes_deallocated as i64
    }));
    let (growth, one_atlas) = (
        in_use[9] - in_use[2],
        400 * size_of::<spritebake::Frame>() as i64,
    );
    assert!(growth < 2 * one_atlas, "seven reloads kept {growth} bytes");
    // Bevy's watcher panics if its app is dropped while it has news.
    std::mem::forget(app);
}

fn wait_for_wall(app: &mut App, atlas: Atlas<'static>, width: u32) {
    let (start, wall) = (Instant::now(), atlas.get("wall").unwrap());
    while app
        .world()
        .resource::<Atlases>()
        .frame(wall)
        .unwrap()
        .size()
        .width
        != width
    {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "bundle {width} was never loaded"
        );
        std::thread::sleep(Duration::from_millis(10));
        app.update();
    }
    // Bevy frees the old pages a few updates later.
    (0..4).for_each(|_| app.update());
}
