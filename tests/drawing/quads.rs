use std::f32::consts::{FRAC_PI_2, PI};

use spritebake::{Frame, Pivot, Point, Rect, RectF, Size, Transform, Vec2};

use crate::oracle::{FLIPS, Packed, Pose, ROTATIONS, assert_matches_loose_sprites, numbered};
use crate::raster::Bitmap;

/// 8x16 pixels kept at 4, 10 of a 32x32 sprite that stands on its pivot.
pub const HERO: Frame<'static> = Frame::new("hero", 0, Rect::new(16, 32, 8, 16))
    .with_page(0, Size::new(64, 64), 0)
    .with_source(
        spritebake::Rotation::None,
        Size::new(32, 32),
        Point::new(4, 10),
    )
    .with_pivot(Pivot::from_pixels(16.0, 32.0));

fn corners(transform: Transform) -> [[f32; 2]; 4] {
    HERO.quad(transform).positions.map(Into::into)
}

#[test]
fn a_quad_draws_what_the_loose_sprite_would() {
    assert_matches_loose_sprites(|frame, pose| frame.quad(pose.transform()));
}

#[test]
fn a_trimmed_and_rotated_l_shape_stays_put_under_every_flip() {
    let mut sprite = Bitmap::filled(Size::new(12, 10), 0);
    for (colour, (x, y)) in (1..).zip([(7, 1), (7, 2), (7, 3), (7, 4), (8, 4), (9, 4)]) {
        sprite.set(x, y, colour);
    }
    for rotation in ROTATIONS {
        let packed = Packed::new(
            sprite.clone(),
            Rect::new(7, 1, 3, 4),
            rotation,
            Point::new(2, 3),
        );
        for pose in FLIPS.map(Pose::plain) {
            assert_eq!(
                pose.assert_draws(&packed.frame.quad(pose.transform()), &packed),
                6
            );
        }
    }
}

#[test]
fn a_rotated_frame_that_fills_its_page_comes_back_whole() {
    let whole = Rect::new(0, 0, 2, 5);
    for rotation in &ROTATIONS[1..] {
        let packed = Packed::new(
            numbered(whole.size(), whole),
            whole,
            *rotation,
            Point::new(0, 0),
        );
        assert_eq!(packed.page.size, Size::new(5, 2));
        let mut screen = Bitmap::filled(whole.size(), 0);
        screen.draw(
            &packed.page,
            &packed.frame.quad(Transform::filling(whole.to_f32())),
        );
        assert_eq!(screen, packed.sprite);
    }
}

#[test]
fn corners_start_at_the_sprites_top_left() {
    let standing = Transform::at(100.0, 50.0);
    assert_eq!(
        corners(standing),
        [[88.0, 28.0], [96.0, 28.0], [96.0, 44.0], [88.0, 44.0]]
    );
    assert_eq!(
        corners(standing.y_up()),
        [[88.0, 72.0], [96.0, 72.0], [96.0, 56.0], [88.0, 56.0]]
    );
    assert_eq!(corners(standing.scale(2.0))[0], [76.0, 6.0]);
    assert_eq!(
        HERO.quad(standing).uvs.map(<[f32; 2]>::from),
        [[0.25, 0.5], [0.375, 0.5], [0.375, 0.75], [0.25, 0.75]]
    );
}

#[test]
fn filling_keeps_the_trimmed_margins() {
    let filling = Transform::filling(RectF::new(10.0, 20.0, 64.0, 32.0));
    assert_eq!(
        corners(filling),
        [[18.0, 30.0], [34.0, 30.0], [34.0, 46.0], [18.0, 46.0]]
    );
    assert_eq!(corners(filling.flip_x(true))[0], [66.0, 30.0]);
}

#[test]
fn quarter_turns_are_exact() {
    let top_left = |radians| corners(Transform::at(0.0, 0.0).rotate(radians))[0];
    assert_eq!(top_left(FRAC_PI_2), [22.0, -12.0]);
    assert_eq!(top_left(PI), [12.0, 22.0]);
    assert_eq!(top_left(-FRAC_PI_2), [-22.0, 12.0]);
    assert_eq!(top_left(2.0 * PI), [-12.0, -22.0]);
}

#[test]
fn angles_agree_with_the_standard_library() {
    let unit = Frame::new("unit", 0, Rect::new(0, 0, 1, 1)).with_pivot(Pivot::default());
    let heading = |radians| unit.quad(Transform::at(0.0, 0.0).rotate(radians)).positions[1];
    for step in -6283..=6283 {
        let radians = step as f32 / 1000.0;
        let Vec2 { x, y } = heading(radians);
        assert!(
            (x - radians.cos()).hypot(y - radians.sin()) < 3e-7,
            "{radians}"
        );
    }
    for radians in [1e6, -3e12, f32::MAX] {
        let Vec2 { x, y } = heading(radians);
        assert!((x.hypot(y) - 1.0).abs() < 1e-6, "{radians}");
    }
    assert!(heading(f32::INFINITY).x.is_nan());
}
