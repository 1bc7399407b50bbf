//! Pointers in the world, with Bevy's backends for sprites and for meshes beside ours.

use bevy::app::App;
use bevy::color::Color;
use bevy::ecs::prelude::*;
use bevy::math::{Quat, Vec2, Vec3};
use bevy::picking::Pickable;
use bevy::sprite::{Sprite, SpritePickingMode, SpritePickingSettings, SpritePlugin};
use bevy::text::TextPlugin;
use bevy::transform::components::Transform;
use spritebake::{BitmapFont, BitmapGlyph, Frame, Packer, Rule};
use spritebake_bevy::{BakedSprite, BakedText, SpritebakePlugin};

use crate::art::{baked, drawn};
use crate::stage::{SIDE, assert_alike, frame, hovered, pairs, stage};

/// What the mouse is over at points all over a flipped, turned sprite that lies above a floor.
fn sweep(app: &mut App, frame: Frame<'static>, extra: impl Bundle) -> Vec<Vec<&'static str>> {
    let pose = Transform::from_xyz(9.0, 4.0, 1.0).with_rotation(Quat::from_rotation_z(0.5));
    let sprite = Sprite {
        flip_x: true,
        ..Sprite::default()
    };
    let (world, size) = (app.world_mut(), frame.source_size().to_vec2());
    let floor = Sprite::from_color(Color::WHITE, Vec2::splat(1000.0));
    let floor = world.spawn((floor, Pickable::default())).id();
    let entity = world
        .spawn((BakedSprite::new(frame), sprite, pose))
        .insert(extra)
        .id();
    app.update();
    let name = |it| match it {
        _ if it == floor => "floor",
        _ if it == entity => "sprite",
        _ => "something else",
    };
    let at = |step: i32| {
        let share = Vec2::new((step % 9) as f32, (step / 9) as f32) / 7.0 - 0.07;
        let pixel = (share * Vec2::new(size.x, size.y)).floor() + 0.5;
        let point = pose.transform_point(Vec3::new(2.0 - pixel.x, 5.0 - pixel.y, 0.0));
        let position = Vec2::new(point.x, -point.y) + SIDE as f32 / 2.0;
        let mut names = Vec::from_iter(hovered(app, position).into_iter().map(name));
        names.sort_unstable();
        names
    };
    (0..81).map(at).collect()
}

fn count(sweep: &[Vec<&str>], names: &[&str]) -> usize {
    sweep.iter().filter(|it| *it == names).count()
}

#[test]
fn visible_pixels_are_hit_and_hide_what_is_below() {
    for seen in assert_alike(|app, frame| sweep(app, frame, Pickable::default())) {
        let [sprite, floor] = [["sprite"], ["floor"]].map(|names| count(&seen, &names));
        assert!((10..40).contains(&sprite) && sprite + floor == 81);
    }
}

#[test]
fn the_bounding_box_is_the_untrimmed_sprites() {
    let seen = assert_alike(|app, frame| {
        let mut settings = app.world_mut().resource_mut::<SpritePickingSettings>();
        settings.picking_mode = SpritePickingMode::BoundingBox;
        sweep(app, frame, Pickable::default())
    });
    assert_eq!(seen.map(|seen| count(&seen, &["sprite"])), [49; 3]);
}

#[test]
fn a_sprite_that_is_not_pickable_swallows_nothing() {
    let ignored = assert_alike(|app, frame| sweep(app, frame, Pickable::IGNORE));
    let unmarked = assert_alike(|app, frame| sweep(app, frame, ()));
    for seen in ignored.iter().chain(&unmarked) {
        assert_eq!(count(seen, &["floor"]), 81);
    }
}

#[test]
fn text_is_hit_on_its_glyphs() {
    let plain = pairs()[0][0];
    let glyph = BitmapGlyph::new('a', Some(frame(plain)), 0, 0, 10);
    let font = BitmapFont::new("font", 24, 20, vec![glyph].leak(), &[]);
    let mut app = stage(plain);
    let text = (BakedText::new(font, "aa"), Pickable::default());
    let entity = app.world_mut().spawn(text).id();
    app.update();
    let [on, beside] =
        [12.5, 17.5].map(|x| hovered(&mut app, Vec2::new(x, 9.5) + SIDE as f32 / 2.0));
    assert_eq!((on, beside), (vec![entity], vec![]));
}

#[test]
fn a_game_without_bevys_picking_plugins_still_runs() {
    let rotated = pairs()[1][1];
    let mut app = crate::unstarted(bevy::asset::AssetPlugin::default());
    app.add_plugins((SpritePlugin, TextPlugin, SpritebakePlugin::new(rotated)));
    app.world_mut().spawn(BakedSprite::new(frame(rotated)));
    app.update();
    assert_eq!(crate::screen::meshes(app.world_mut()).len(), 1);
}

/// Its left half is too faint for Bevy's alpha threshold, and its bottom-right corner is empty.
fn faint(name: &str) -> Packer {
    let alpha = |x, y| if x < 2 { 5 } else { 255 * u8::from(y < 10) };
    let packer = Packer::empty()
        .name(name)
        .sprite("a", drawn(4, 20, |x, y| [9, 9, 9, alpha(x, y)]));
    packer.rule(Rule::new("*").hit_mask(true))
}

#[test]
fn a_hit_mask_decides_in_either_mode() {
    let turned = baked!(faint("turned").rotate(true).max_size(64, 4));
    assert!(frame(turned).is_rotated());
    for baked in [baked!(faint("upright")), turned] {
        let mut app = stage(baked);
        let sprite = (BakedSprite::new(frame(baked)), Pickable::default());
        let entity = app.world_mut().spawn(sprite).id();
        app.update();
        for mode in [
            SpritePickingMode::AlphaThreshold(0.1),
            SpritePickingMode::BoundingBox,
        ] {
            app.world_mut()
                .resource_mut::<SpritePickingSettings>()
                .picking_mode = mode;
            let hits = [[-1.5, 5.5], [1.5, -5.5], [1.5, 5.5]]
                .map(|point| hovered(&mut app, Vec2::from(point) + SIDE as f32 / 2.0) == [entity]);
            assert_eq!(hits, [true, true, false], "{mode:?}");
        }
    }
}

#[cfg(feature = "3d")]
#[test]
fn a_billboard_turns_to_the_camera_and_is_hit_where_it_shows() {
    use bevy::camera::{Camera, Camera2d, Camera3d};

    let baked = baked!(faint("billboard"));
    let mut app = stage(baked);
    let world = app.world_mut();
    let camera = world
        .query_filtered::<Entity, With<Camera>>()
        .single(world)
        .unwrap();
    let from_the_side = Transform::from_xyz(50.0, 0.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y);
    (world.entity_mut(camera).remove::<Camera2d>()).insert((Camera3d::default(), from_the_side));
    let sprite = (BakedSprite::new(frame(baked)), Pickable::default());
    let entity = world
        .spawn((sprite, spritebake_bevy::Billboard::new(0.5)))
        .id();
    app.update();
    let hits = [[-3.0, 19.0], [3.0, -19.0], [3.0, 19.0], [5.0, -19.0]]
        .map(|point| hovered(&mut app, Vec2::from(point) + SIDE as f32 / 2.0) == [entity]);
    assert_eq!(hits, [true, true, false, false]);
}
