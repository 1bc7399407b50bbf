//! Checks engines/bevy with a renderer and a file watcher. Each half of the window shows the same
//! thing, from a plain atlas on the left and from a trimmed, turned or diced one on the right.

#[path = "../../../engines/tests/art.rs"]
mod art;
#[path = "../../../engines/tests/halves.rs"]
mod halves;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use spritebake::{BakedAtlas, Frame, Packer};
use spritebake_bevy::{Atlases, BakedSprite, SpritebakePlugin};

use crate::art::{baked, block, veil};
use crate::halves::{HEIGHT, Pose, WIDTH, assert_alike, differences, poses};

/// Bevy makes pipelines in the background, and draws nothing that needs one until then.
const WARM_UP: u32 = 40;

#[derive(Clone, Copy, Debug)]
enum Case {
    Posed(Pose),
    /// Tinted, stretched and flipped.
    World {
        is_flipped: bool,
    },
    Ui {
        width: Val,
        height: Val,
        is_flipped: bool,
    },
    /// A node of which its parent hides some on every side.
    Clipped {
        is_flipped: bool,
    },
}

#[derive(Resource)]
struct Cases(VecDeque<(Case, [Frame<'static>; 2])>);

/// What one case has spawned.
#[derive(Component)]
struct Shown;

fn packer(name: &str) -> Packer {
    Packer::empty().name(name).sprite("veil", veil())
}

fn diced(name: &str) -> Packer {
    packer(name).dice(true).dice_price(30).rotate(true)
}

fn blocks(name: &str) -> Packer {
    Packer::empty()
        .name(name)
        .sprite("tall", block(6, 25, 200))
        .sprite("wide", block(25, 6, 100))
}

fn main() -> AppExit {
    a_bundle_follows_the_file_watcher();

    let crisp = [baked!(packer("a")), baked!(diced("b"))];
    let smooth = [baked!(packer("c")), baked!(diced("d"))];
    let small = [
        baked!(blocks("e")),
        baked!(blocks("f").trim(true).rotate(true).max_size(64, 6)),
    ];
    let frames =
        |pair: [BakedAtlas; 2], index: usize| pair.map(|baked| baked.atlas().frames()[index]);
    assert!(frames(crisp, 0)[1].stored_pieces().count() > 10 && frames(small, 0)[1].is_rotated());

    let posed = poses().map(|pose| {
        (
            Case::Posed(pose),
            frames(if pose.is_smooth { smooth } else { crisp }, 0),
        )
    });
    let mut cases = VecDeque::from_iter(posed);
    for pair in [frames(small, 0), frames(small, 1), frames(crisp, 0)] {
        let size = pair[0].source_size();
        let (width, height) = (px(size.width * 2), px(size.height * 2));
        for is_flipped in [false, true] {
            cases.push_back((Case::World { is_flipped }, pair));
            cases.push_back((Case::Clipped { is_flipped }, pair));
            for (width, height) in [
                (auto(), auto()),
                (width, auto()),
                (px(size.width * 2 + 40), height),
            ] {
                cases.push_back((
                    Case::Ui {
                        width,
                        height,
                        is_flipped,
                    },
                    pair,
                ));
            }
        }
    }
    println!("{} cases", cases.len());

    let window = Window {
        resolution: (WIDTH as u32, HEIGHT as u32).into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin {
        primary_window: Some(window),
        ..default()
    }));
    for (pair, sampler) in [
        (crisp, ImageSampler::nearest()),
        (small, ImageSampler::nearest()),
        (smooth, ImageSampler::linear()),
    ] {
        for baked in pair {
            app.add_plugins(SpritebakePlugin::new(baked).with_sampler(sampler.clone()));
        }
    }
    app.world_mut().spawn(Camera2d);
    app.insert_resource(ClearColor(Color::BLACK))
        .insert_resource(Cases(cases))
        .add_systems(Update, next_case)
        .run()
}

fn next_case(
    mut commands: Commands,
    mut cases: ResMut<Cases>,
    mut age: Local<u32>,
    mut warm: Local<[bool; 2]>,
    shown: Query<Entity, With<Shown>>,
    unchecked: Query<(), With<Screenshot>>,
) {
    if !unchecked.is_empty() {
        return;
    }
    let Some(&(case, frames)) = cases.0.front() else {
        commands.write_message(AppExit::Success);
        return;
    };
    if *age == 0 {
        shown
            .iter()
            .for_each(|entity| commands.entity(entity).despawn());
        for (frame, half) in frames.into_iter().zip([0.0, 400.0]) {
            spawn(commands.spawn(Shown), case, frame, half);
        }
    }
    *age += 1;
    let is_warm = &mut warm[usize::from(matches!(case, Case::Ui { .. } | Case::Clipped { .. }))];
    if *age >= if *is_warm { 2 } else { WARM_UP } {
        (*age, *is_warm) = (0, true);
        cases.0.pop_front();
        commands.spawn(Screenshot::primary_window()).observe(
            move |taken: On<ScreenshotCaptured>| {
                let rgba = taken.image.data.as_ref().unwrap();
                match case {
                    Case::Posed(pose) => assert_alike(rgba, pose),
                    _ => assert_eq!(
                        differences(rgba, 1, false).first(),
                        None,
                        "{case:?} of {}",
                        frames[0].name()
                    ),
                }
            },
        );
    }
}

fn spawn(mut entity: EntityCommands, case: Case, frame: Frame<'static>, left: f32) {
    let (baked, color) = (BakedSprite::new(frame), Color::srgb(1.0, 0.5, 0.8));
    match case {
        Case::Posed(pose) => entity.insert((
            baked,
            Sprite {
                flip_x: pose.is_flipped,
                ..default()
            },
            Transform::from_xyz(left - 200.0 + pose.shift, pose.shift, 0.0)
                .with_rotation(Quat::from_rotation_z(pose.radians))
                .with_scale(Vec3::splat(pose.scale)),
        )),
        Case::World { is_flipped } => entity.insert((
            baked.with_size(
                Vec2::new(
                    frame.source_size().width as f32,
                    frame.source_size().height as f32,
                ) * 2.0,
            ),
            Sprite {
                color,
                flip_y: is_flipped,
                ..default()
            },
            Transform::from_xyz(left - 200.0, 0.0, 0.0),
        )),
        Case::Ui {
            width,
            height,
            is_flipped,
        } => entity.insert((
            baked,
            ImageNode {
                color,
                flip_x: is_flipped,
                ..default()
            },
            Node {
                position_type: PositionType::Absolute,
                left: px(left + 20.0),
                top: px(20),
                width,
                height,
                ..default()
            },
        )),
        Case::Clipped { is_flipped } => {
            let size = frame.source_size();
            let placed = |left: f32, top: f32, margin: u32| Node {
                position_type: PositionType::Absolute,
                left: px(left),
                top: px(top),
                width: px(size.width * 2 - margin),
                height: px(size.height * 2 - margin),
                overflow: Overflow::clip(),
                ..default()
            };
            let image = ImageNode {
                flip_x: is_flipped,
                ..default()
            };
            let child = (baked, image, placed(-5.0, -6.0, 0));
            entity.insert((placed(left + 20.0, 20.0, 14), children![child]))
        }
    };
}

/// A run replaces its files by renaming, which Bevy's watcher must take for a change.
fn a_bundle_follows_the_file_watcher() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/watched");
    let _ = std::fs::remove_dir_all(folder);
    let pack = |width: u32| {
        let packer = Packer::empty()
            .sprite("a", block(width, 2, 0))
            .copy_to(format!("{folder}/assets/made"));
        packer.pack_to(format!("{folder}/out")).unwrap()
    };
    pack(1);
    let atlas = baked!(Packer::empty().sprite("a", block(9, 9, 0))).atlas();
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
    for width in 1..=4 {
        pack(width);
        let start = Instant::now();
        while app
            .world()
            .resource::<Atlases>()
            .frame(atlas.frames()[0])
            .unwrap()
            .size()
            .width
            != width + 5
        {
            assert!(
                start.elapsed() < Duration::from_secs(30),
                "bundle {width} was never loaded"
            );
            std::thread::sleep(Duration::from_millis(10));
            app.update();
        }
    }
}
