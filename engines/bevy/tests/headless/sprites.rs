//! What shows in the world.

use bevy::app::App;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::prelude::*;
use bevy::math::Vec2;
use bevy::sprite::{self, Sprite};
use spritebake::{
    Anchor, BitmapFont, BitmapGlyph, Frame, Image, Insets, NineSlice, Packer, Rect, Rule,
};
use spritebake_bevy::{BakedSprite, BakedText, BakedTiling, LineAlign};

use crate::app;
use crate::art::{baked, block, drawn, veil};
use crate::screen::{NOTHING, colour_at, meshes};

fn art() -> [(&'static str, Image); 3] {
    [
        ("tall", block(3, 20, 1)),
        ("wide", block(20, 3, 2)),
        ("veil", veil()),
    ]
}

fn packer(name: &str) -> Packer {
    let pivot = Rule::new("*").pivot(Anchor::Pixels { x: 2.0, y: 5.0 });
    let packer = Packer::empty().name(name).rule(pivot);
    art()
        .into_iter()
        .fold(packer, |packer, (name, image)| packer.sprite(name, image))
}

fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.rgba().as_chunks().0[(y * image.size().width + x) as usize]
}

/// `scale` is negative along a flipped axis.
fn assert_shows(app: &App, entity: Entity, frame: Frame, image: &Image, scale: Vec2) {
    let size = image.size();
    for at in (0..size.width * size.height).step_by(1 + size.width as usize / 4) {
        let (x, y) = (at % size.width, at / size.width);
        let point = Vec2::new(
            x as f32 + 0.5 - frame.pivot().x,
            frame.pivot().y - y as f32 - 0.5,
        ) * scale;
        let shown = colour_at(app.world(), entity, frame.atlas_id(), point);
        assert_eq!(
            shown,
            pixel(image, x, y),
            "{} at {x}, {y} by {scale}",
            frame.name()
        );
    }
}

#[test]
fn one_entity_shows_the_frames_of_any_atlas_as_their_loose_files() {
    let atlases = [
        baked!(packer("trimmed").trim(true).max_size(128, 128).max_pages(2)),
        baked!(
            packer("turned")
                .trim(true)
                .rotate(true)
                .exclude("veil")
                .max_size(64, 3)
        ),
        baked!(packer("diced").dice(true).rotate(true)),
    ];
    let frames = Vec::from_iter(atlases.iter().flat_map(|baked| baked.atlas().frames()));
    assert!(frames.iter().any(|it| it.is_rotated()) && frames.iter().any(|it| it.is_diced()));
    let mut app = app(atlases);
    let entity = app.world_mut().spawn(BakedSprite::new(*frames[0])).id();
    for scale in [[1.0, 1.0], [-1.0, 1.0], [2.0, -0.5], [-3.0, -3.0]].map(Vec2::from) {
        for &&frame in &frames {
            let (_, image) = art()
                .into_iter()
                .find(|(name, _)| *name == frame.name())
                .unwrap();
            let mut baked = app.world_mut().get_mut::<BakedSprite>(entity).unwrap();
            let source = Vec2::new(image.size().width as f32, image.size().height as f32);
            baked.size = (scale.y != 1.0).then_some(source * scale.abs());
            baked.play(frame);
            app.update();
            // A flip alone must move the anchor.
            let mut sprite = app.world_mut().get_mut::<Sprite>(entity).unwrap();
            (sprite.flip_x, sprite.flip_y) = (scale.x < 0.0, scale.y < 0.0);
            app.update();
            assert_shows(&app, entity, frame, &image, scale);
            let has_meshes = !meshes(app.world_mut()).is_empty();
            assert_eq!(has_meshes, frame.is_rotated() || frame.is_diced());
        }
    }
}

#[test]
fn a_nine_slice_keeps_its_borders_even_below_its_own_size() {
    let baked = baked!({
        let rule = Rule::new("panel").nine_slice(NineSlice::new(Insets::new(2, 3, 4, 1)));
        let panel = drawn(12, 12, |x, y| [x as u8, y as u8, 0, 255]);
        Packer::empty()
            .sprite("panel", panel)
            .rule(rule.pivot(Anchor::TopLeft))
    });
    let (mut app, frame) = (app([baked]), baked.atlas().frames()[0]);
    let entity = app
        .world_mut()
        .spawn(BakedSprite::new(frame).with_size(Vec2::new(100.0, 8.0)))
        .id();
    app.update();
    let at = |x: f32, y: f32| colour_at(app.world(), entity, frame.atlas_id(), Vec2::new(x, -y));
    assert_eq!(
        [at(1.5, 2.5), at(96.5, 7.5), at(100.5, 7.5)],
        [[1, 2, 0, 255], [8, 11, 0, 255], NOTHING]
    );
}

#[test]
fn text_is_its_glyphs_on_the_entitys_layers_and_goes_with_its_component() {
    let baked = baked!(
        Packer::empty()
            .sprite("a", block(4, 4, 7))
            .rule(Rule::new("a").pivot(Anchor::TopLeft))
    );
    let (mut app, glyph) = (app([baked]), baked.atlas().frames()[0]);
    let glyphs = Box::leak(Box::new([BitmapGlyph::new('a', Some(glyph), 0, 0, 10)]));
    let text = BakedText::new(BitmapFont::new("font", 20, 16, glyphs, &[]), "a");
    let entity = app.world_mut().spawn((text, RenderLayers::layer(3))).id();
    let on_second_line = |app: &App| {
        colour_at(
            app.world(),
            entity,
            glyph.atlas_id(),
            Vec2::new(11.5, -22.5),
        )
    };
    app.update();
    assert_eq!(on_second_line(&app), NOTHING);
    app.world_mut().get_mut::<BakedText>(entity).unwrap().text = "a\naa".into();
    app.update();
    assert_eq!(on_second_line(&app), pixel(&block(4, 4, 7), 1, 2));

    let mesh = meshes(app.world_mut())[0];
    assert_eq!(app.world().get(mesh), Some(&RenderLayers::layer(3)));
    app.world_mut().entity_mut(entity).remove::<BakedText>();
    app.update();
    assert_eq!(meshes(app.world_mut()), []);
}

#[test]
fn text_is_wrapped_aligned_and_anchored() {
    let baked = baked!(Packer::empty().sprite("a", drawn(4, 4, |_, _| [255; 4])));
    let (mut app, glyph) = (app([baked]), baked.atlas().frames()[0]);
    let glyphs = vec![
        BitmapGlyph::new(' ', None, 0, 0, 4),
        BitmapGlyph::new('a', Some(glyph), 0, 0, 4),
    ];
    let text = BakedText::new(BitmapFont::new("font", 4, 4, glyphs.leak(), &[]), "aa a");
    let entity = app
        .world_mut()
        .spawn(text.wrap(12).align(LineAlign::Right))
        .id();
    let mut rows = |anchor, corner: Vec2| {
        app.world_mut().entity_mut(entity).insert(anchor);
        app.update();
        [-2.0, -6.0].map(|y| {
            let at = |x| {
                colour_at(
                    app.world(),
                    entity,
                    glyph.atlas_id(),
                    corner + Vec2::new(x, y),
                )
            };
            [2.0, 6.0, 10.0].map(|x| at(x) != NOTHING)
        })
    };
    let expected = [[false, true, true], [false, false, true]];
    assert_eq!(rows(sprite::Anchor::TOP_LEFT, Vec2::ZERO), expected);
    assert_eq!(
        rows(sprite::Anchor::BOTTOM_RIGHT, Vec2::new(-12.0, 8.0)),
        expected
    );
    assert_eq!(rows(sprite::Anchor::CENTER, Vec2::new(-6.0, 4.0)), expected);
}

#[test]
fn a_frame_of_an_atlas_that_was_not_added_shows_nothing() {
    let (added, other) = (baked!(packer("added")), baked!(packer("other")));
    let (mut app, frame) = (app([added]), other.atlas().frames()[0]);
    let entity = app
        .world_mut()
        .spawn(BakedSprite::new(frame.sub(Rect::new(0, 0, 8, 8))))
        .id();
    app.update();
    assert_eq!(
        app.world().get::<Sprite>(entity).unwrap().custom_size,
        Some(Vec2::ZERO)
    );
    assert_eq!(meshes(app.world_mut()), []);
}

#[test]
#[should_panic(expected = "give one of them another `name`")]
fn two_atlases_of_one_name_are_refused() {
    let _ = app([baked!(packer("same")), baked!(packer("same").trim(true))]);
}

#[test]
fn a_tiling_repeats_and_scrolls_until_it_is_removed() {
    let baked = baked!(
        Packer::empty()
            .sprite("wall", drawn(4, 4, |x, y| [x as u8, y as u8, 0, 255]))
            .rule(Rule::new("wall").pivot(Anchor::TopLeft))
    );
    let (mut app, frame) = (app([baked]), baked.atlas().frames()[0]);
    let sprite = BakedSprite::new(frame).with_size(Vec2::splat(40.0));
    let entity = app.world_mut().spawn((sprite, BakedTiling::default())).id();
    let colour = |app: &mut App| {
        app.update();
        colour_at(app.world(), entity, frame.atlas_id(), Vec2::new(6.5, -9.5))
    };
    assert_eq!(colour(&mut app), [2, 1, 0, 255]);
    app.world_mut()
        .get_mut::<BakedTiling>(entity)
        .unwrap()
        .scroll = Vec2::new(1.0, 2.0);
    assert_eq!(colour(&mut app), [1, 3, 0, 255]);
    app.world_mut().entity_mut(entity).remove::<BakedTiling>();
    assert_eq!(colour(&mut app), [0, 0, 0, 255]);
}

#[test]
fn a_diced_frame_repeats_as_its_loose_file_would() {
    let baked = baked!({
        let packer = Packer::empty()
            .sprite("veil", veil())
            .dice(true)
            .dice_price(8);
        packer.rule(Rule::new("veil").pivot(Anchor::TopLeft))
    });
    let (mut app, frame, image) = (app([baked]), baked.atlas().frames()[0], veil());
    assert!(frame.is_diced());
    let sprite = BakedSprite::new(frame).with_size(Vec2::new(300.0, 150.0));
    let tiling = BakedTiling {
        scroll: Vec2::splat(10.0),
        scale: 1.0,
    };
    let entity = app.world_mut().spawn((sprite, tiling)).id();
    app.update();
    for (x, y) in (0..150).map(|at| (at * 2, at * 37 % 150)) {
        let point = Vec2::new(x as f32 + 0.5, -0.5 - y as f32);
        let shown = colour_at(app.world(), entity, frame.atlas_id(), point);
        assert_eq!(
            shown,
            pixel(&image, (x + 118) % 128, (y + 118) % 128),
            "{x}, {y}"
        );
    }
}
