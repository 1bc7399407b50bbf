//! Trimmed, turned and diced frames beside plain ones, in the world and on nodes.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use spritebake::{BakedAtlas, Frame, Packer};
use spritebake_bevy::{AtlasSource, BakedSprite};

use crate::Studio;
use crate::art::{baked, block, veil};
use crate::halves::{Pose, assert_alike, poses};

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

pub fn check(studio: &mut Studio) {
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
    let mut cases = Vec::from_iter(posed);
    for pair in [frames(small, 0), frames(small, 1), frames(crisp, 0)] {
        let size = pair[0].source_size();
        let (width, height) = (px(size.width * 2), px(size.height * 2));
        for is_flipped in [false, true] {
            cases.push((Case::World { is_flipped }, pair));
            cases.push((Case::Clipped { is_flipped }, pair));
            for (width, height) in [
                (auto(), auto()),
                (width, auto()),
                (px(size.width * 2 + 40), height),
            ] {
                cases.push((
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

    crisp
        .into_iter()
        .chain(small)
        .for_each(|baked| studio.load(baked));
    for baked in smooth {
        studio.load(AtlasSource::from(baked).with_sampler(ImageSampler::linear()));
    }
    for (number, (case, frames)) in cases.into_iter().enumerate() {
        for (frame, half) in frames.into_iter().zip([0.0, 400.0]) {
            spawn(studio.spawn(()), case, frame, half);
        }
        if number == 0 {
            studio.warm_up();
        }
        match case {
            Case::Posed(pose) => assert_alike(&studio.shoot(), pose),
            _ => studio.assert_halves_alike(1, &format!("{case:?} of {}", frames[0].name())),
        }
    }
}

fn spawn(mut entity: EntityWorldMut, case: Case, frame: Frame<'static>, left: f32) {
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
