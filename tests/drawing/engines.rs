//! Each test builds the quad that its engine builds from the numbers, and the oracle judges it.

use spritebake::{Flip, Frame, Quad, Rect, RectF, Transform, Vec2};

use crate::oracle::assert_matches_loose_sprites;
use crate::quads::HERO;

/// A unit square, with `position` and `uv` applied to each corner.
fn unit_quad(position: impl Fn(f32, f32) -> Vec2, uv: impl Fn(f32, f32) -> Vec2) -> Quad {
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    Quad {
        positions: corners.map(|(x, y)| position(x, y)),
        uvs: corners.map(|(x, y)| uv(x, y)),
    }
}

/// The texture coordinate of a corner of `source`, which is mirrored within itself.
fn texture_coordinate(frame: &Frame<'_>, source: RectF, flip: Flip, x: f32, y: f32) -> Vec2 {
    let page = frame.page_size().to_vec2();
    let (x, y) = (
        if flip.x { 1.0 - x } else { x },
        if flip.y { 1.0 - y } else { y },
    );
    Vec2::new(
        (source.x + x * source.width) / page.x,
        (source.y + y * source.height) / page.y,
    )
}

fn rotated_about(centre: Vec2, radians: f32, x: f32, y: f32) -> Vec2 {
    let (sin, cos) = radians.sin_cos();
    Vec2::new(centre.x + x * cos - y * sin, centre.y + x * sin + y * cos)
}

#[test]
fn a_sprite_batch_draws_what_the_loose_sprite_would() {
    assert_matches_loose_sprites(|frame, pose| {
        let params = frame.sprite_batch(pose.transform());
        let source = params.source.to_f32();
        assert!(
            params.scale.x > 0.0 && params.scale.y > 0.0,
            "a mirrored quad is culled"
        );
        unit_quad(
            |x, y| {
                let x = (x * source.width - params.origin.x) * params.scale.x;
                let y = (y * source.height - params.origin.y) * params.scale.y;
                rotated_about(params.position, params.rotation, x, y)
            },
            |x, y| texture_coordinate(frame, source, params.flip, x, y),
        )
    });
}

#[test]
fn macroquad_draws_what_the_loose_sprite_would() {
    assert_matches_loose_sprites(|frame, pose| {
        let params = frame.macroquad(pose.transform());
        unit_quad(
            |x, y| {
                let x = params.corner.x + x * params.dest_size.x - params.pivot.x;
                let y = params.corner.y + y * params.dest_size.y - params.pivot.y;
                rotated_about(params.pivot, params.rotation, x, y)
            },
            |x, y| texture_coordinate(frame, params.source, params.flip, x, y),
        )
    });
}

#[test]
fn ggez_draws_what_the_loose_sprite_would() {
    assert_matches_loose_sprites(|frame, pose| {
        let params = frame.ggez(pose.transform());
        let (src, page) = (params.src, frame.page_size().to_vec2());
        unit_quad(
            |x, y| {
                let x = (x - params.offset.x) * params.scale.x * src.width * page.x;
                let y = (y - params.offset.y) * params.scale.y * src.height * page.y;
                rotated_about(params.dest, params.rotation, x, y)
            },
            |x, y| Vec2::new(src.x + x * src.width, src.y + y * src.height),
        )
    });
}

#[test]
fn bevy_draws_what_the_loose_sprite_would() {
    assert_matches_loose_sprites(|frame, pose| {
        (pose.is_y_up, pose.stretch) = (true, None);
        let params = frame.bevy(pose.flip);
        unit_quad(
            |x, y| {
                let x = (x - 0.5 - params.anchor.x) * params.rect.width;
                let y = (y - 0.5 - params.anchor.y) * params.rect.height;
                // The sprite is the child of an entity that has the pose.
                let child = rotated_about(Vec2::default(), params.rotation, x, y);
                let (x, y) = (child.x * pose.scale.x, child.y * pose.scale.y);
                rotated_about(pose.position, pose.radians, x, y)
            },
            |x, y| texture_coordinate(frame, params.rect, params.flip, x, 1.0 - y),
        )
    });
}

#[test]
fn bevys_anchor_follows_the_flip() {
    let facing_right = HERO.bevy(Flip::default());
    assert_eq!(
        (facing_right.anchor, facing_right.rotation),
        (Vec2::new(1.0, -0.875), 0.0)
    );
    assert_eq!(
        HERO.bevy(Flip { x: true, y: false }).anchor,
        Vec2::new(-1.0, -0.875)
    );
}

#[test]
fn an_empty_frame_gives_finite_numbers() {
    let empty = Frame::new("empty", 0, Rect::new(1, 1, 0, 0));
    let filling = Transform::filling(RectF::new(0.0, 0.0, 8.0, 8.0));
    let (bevy, ggez) = (empty.bevy(Flip::default()), empty.ggez(filling));
    for point in [
        bevy.anchor,
        ggez.offset,
        ggez.scale,
        empty.quad(filling).positions[2],
    ] {
        assert!(point.x.is_finite() && point.y.is_finite(), "{point:?}");
    }
}
