//! Frames that repeat.

use spritebake::{Frame, Insets, NineSlice, Point, Rect, RectF, Rotation, Size, Transform};

use crate::raster::Bitmap;

const SIDE: u32 = 48;

fn page() -> Bitmap {
    let mut page = Bitmap::filled(Size::new(16, 16), 0);
    (0..256).for_each(|at| page.set(at % 16, at / 16, at + 1));
    page
}

fn picture(frame: Frame<'_>, transform: Transform) -> Bitmap {
    let mut picture = Bitmap::filled(Size::new(SIDE, SIDE), 0);
    for (piece, placed) in frame.pieces(transform) {
        picture.draw(&page(), &piece.quad(placed));
    }
    picture
}

fn frame() -> Frame<'static> {
    Frame::new("wall", 0, Rect::new(3, 2, 5, 4)).with_page(0, Size::new(16, 16), 0)
}

#[test]
fn each_pixel_is_the_sprites_own_whatever_the_trim_the_turn_the_scale_and_the_scroll() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let rotation = [Rotation::None, Rotation::Clockwise][round % 2];
        let (width, height) = (random.u32(5..8), random.u32(5..8));
        let frame =
            frame().with_source(rotation, Size::new(width, height), Point::new(width - 5, 0));
        let loose = picture(
            frame,
            Transform::filling(RectF::new(0.0, 0.0, width as f32, height as f32)),
        );
        let (scale, [right, down]) = (
            random.u32(1..4) as f32,
            [0; 2].map(|_| random.i32(-40..40) as f32),
        );
        let target = RectF::new(2.0, 3.0, random.u32(1..40) as f32, random.u32(1..40) as f32);
        let transform = Transform::tiling(target)
            .tile_scale(scale)
            .scroll(right, down);
        let tiled = picture(frame, transform);
        for at in 0..SIDE * SIDE {
            let (x, y) = ((at % SIDE) as f32 + 0.5, (at / SIDE) as f32 + 0.5);
            let is_inside =
                (2.0..2.0 + target.width).contains(&x) && (3.0..3.0 + target.height).contains(&y);
            let source = |at: f32, length: u32| f64::from((at / scale).rem_euclid(length as f32));
            let expected = loose.sample(
                source(x - 2.0 - right, width),
                source(y - 3.0 - down, height),
            );
            assert_eq!(
                tiled.sample(x.into(), y.into()),
                if is_inside { expected } else { 0 },
                "round {round} at {x}, {y}"
            );
            assert_eq!(frame.hit(transform, [x, y]), is_inside);
        }
    }
}

#[test]
fn a_nine_slice_keeps_its_corners_and_repeats_the_rest() {
    let panel = frame().with_nine_slice(NineSlice::new(Insets::new(1, 1, 2, 1)));
    let tiled = picture(panel, Transform::tiling(RectF::new(0.0, 0.0, 8.0, 7.0)));
    let at = |x: u32, y: u32| tiled.sample(f64::from(x) + 0.5, f64::from(y) + 0.5) - 1;
    assert_eq!(
        Vec::from_iter((0..8).map(|x| at(x, 0) % 16)),
        [3, 4, 5, 4, 5, 4, 6, 7]
    );
    assert_eq!(
        Vec::from_iter((0..7).map(|y| at(7, y) / 16)),
        [2, 3, 4, 3, 4, 3, 5]
    );
}

#[test]
fn numbers_that_make_no_pattern_give_few_pieces() {
    let tiling = Transform::tiling(RectF::new(0.0, 0.0, 9.0, 9.0));
    for odd in [0.0, -1.0, 1e-30, f32::NAN, f32::INFINITY] {
        let endless = Transform::tiling(RectF::new(0.0, 0.0, odd, odd));
        for transform in [tiling.tile_scale(odd), tiling.scroll(odd, odd), endless] {
            assert!(frame().pieces(transform).count() < 30);
        }
    }
}
