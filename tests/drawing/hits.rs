use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use fastrand::Rng;
use spritebake::{
    Frame, FrameMask, FrameShape, Insets, NamedBox, NineSlice, Rect, RectF, Size, Transform,
};

use crate::oracle::{FLIPS, Packed, Pose, ROTATIONS, SCREEN, pixels_of};
use crate::quads::HERO;

#[test]
fn a_point_hits_the_pixels_of_the_mask_or_else_the_whole_sprite() {
    let (mut rng, mut hits) = (Rng::with_seed(4), 0);
    for (rotation, flip) in ROTATIONS.repeat(20).into_iter().zip(FLIPS.repeat(15)) {
        let plain = Packed::random(&mut rng, rotation).frame;
        let bits = Vec::from_iter((0..10).map(|_| rng.u8(..)));
        let shape = FrameShape {
            mask: Some(FrameMask::new(Rect::new(1, 2, 9, 5), &bits)),
            ..FrameShape::default()
        };
        let is_set = |x: u32, y: u32| {
            let bit = || bits[(y as usize - 2) * 2 + (x as usize - 1) / 8] << ((x - 1) % 8) >= 0x80;
            (1..10).contains(&x) && (2..7).contains(&y) && bit()
        };
        let masked = plain.with_shape(&shape);
        let part = masked.sub(Rect::new(1, 0, 9, 9)).sub(Rect::new(0, 1, 9, 9));
        let pose = Pose::random(&mut rng, flip);
        for (frame, shift) in [(plain, None), (masked, Some(0)), (part, Some(1))] {
            let size = frame.source_size();
            for (column, row) in pixels_of(SCREEN).step_by(3) {
                let [x, y] = pose.source_of(column, row, size, frame.pivot()).into();
                if (x - x.round()).abs() < 1e-3 || (y - y.round()).abs() < 1e-3 {
                    continue;
                }
                let is_inside =
                    x > 0.0 && y > 0.0 && x < size.width as f32 && y < size.height as f32;
                let expected =
                    is_inside && shift.is_none_or(|by| is_set(x as u32 + by, y as u32 + by));
                let point = (column as f32 + 0.5, row as f32 + 0.5);
                assert_eq!(
                    frame.hit(pose.transform(), point),
                    expected,
                    "{point:?} {pose:?}"
                );
                hits += usize::from(expected);
            }
        }
    }
    assert!(hits > 1000);
}

#[test]
fn a_sprite_without_size_is_never_hit() {
    assert!(!HERO.hit(Transform::at(0.0, 0.0).scale(0.0), [0.0, 0.0]));
}

const ARMED: Frame<'static> = HERO.with_boxes(&[NamedBox::new("sword", 20, 10, Size::new(20, 4))]);

#[test]
fn a_box_follows_the_transform() {
    let bounds = |transform| ARMED.placed_box(transform, "sword").unwrap().bounds();
    let at = Transform::at(100.0, 50.0);
    assert_eq!(bounds(at), RectF::new(104.0, 28.0, 20.0, 4.0));
    assert_eq!(
        bounds(at.flip_x(true).scale(2.0)),
        RectF::new(52.0, 6.0, 40.0, 8.0)
    );
    assert_eq!(bounds(at.y_up()), RectF::new(104.0, 68.0, 20.0, 4.0));
    assert_eq!(
        bounds(at.rotate(FRAC_PI_2)),
        RectF::new(118.0, 54.0, 4.0, 20.0)
    );
    assert_eq!(ARMED.placed_box(at, "shield"), None);
}

#[test]
fn turned_boxes_are_tested_by_their_own_sides() {
    let sword = |x, y, radians| {
        ARMED
            .placed_box(Transform::at(x, y).rotate(radians), "sword")
            .unwrap()
    };
    let (level, slanted) = (sword(0.0, 0.0, 0.0), sword(0.0, 0.0, FRAC_PI_4));
    assert!(level.contains([4.0, -22.0]) && !level.contains([24.0, -20.0]));
    assert!(slanted.contains([24.0, -4.2]) && !slanted.contains([31.0, -11.0]));
    assert!(level.overlaps(&sword(19.0, 3.0, 0.0)) && !level.overlaps(&sword(20.0, 0.0, 0.0)));
    assert!(slanted.overlaps(&sword(2.0, -2.0, FRAC_PI_4)));
    assert!(!slanted.overlaps(&sword(3.0, -3.0, FRAC_PI_4)));
}

#[test]
fn points_and_hits_stretch_with_a_nine_slice() {
    // Only the left border, two pixels wide, can be hit.
    let shape = FrameShape {
        mask: Some(FrameMask::new(Rect::new(0, 0, 2, 8), &[0xc0; 8])),
        ..FrameShape::default()
    };
    let panel = Frame::new("panel", 0, Rect::new(0, 0, 8, 8))
        .with_nine_slice(NineSlice::new(Insets::new(2, 2, 2, 2)))
        .with_shape(&shape);
    let filling = Transform::filling(RectF::new(10.0, 10.0, 84.0, 44.0));
    assert!(panel.hit(filling, [11.9, 30.0]) && !panel.hit(filling, [12.1, 30.0]));
    assert_eq!(
        <[f32; 2]>::from(panel.place_point(filling, [3.0, 7.0])),
        [32.0, 53.0]
    );
}
