use fastrand::Rng;
use spritebake::{Frame, Insets, NineSlice, Point, Rect, RectF, Rotation, Size, Transform};

use crate::oracle::{FLIPS, Packed, Pose, SCREEN, numbered, pixels_of};
use crate::quads::HERO;
use crate::raster::Bitmap;

const BORDERS: Insets = Insets::new(2, 1, 3, 4);
const PANEL: Frame<'static> =
    Frame::new("panel", 0, Rect::new(10, 20, 8, 9)).with_nine_slice(NineSlice::new(BORDERS));

#[test]
fn corners_keep_their_size_and_the_middle_takes_the_rest() {
    let patches = PANEL.patches(RectF::new(100.0, 200.0, 50.0, 30.0)).unwrap();
    let diagonal = [0, 4, 8].map(|index| (patches[index].source, patches[index].destination));
    assert_eq!(
        diagonal,
        [
            (Rect::new(10, 20, 2, 1), RectF::new(100.0, 200.0, 2.0, 1.0)),
            (
                Rect::new(12, 21, 3, 4),
                RectF::new(102.0, 201.0, 45.0, 25.0)
            ),
            (Rect::new(15, 25, 3, 4), RectF::new(147.0, 226.0, 3.0, 4.0)),
        ]
    );
    assert_eq!(patches[2].source, Rect::new(15, 20, 3, 1));
}

#[test]
fn borders_shrink_in_proportion_in_a_small_target() {
    let patches = PANEL.patches(RectF::new(0.0, 0.0, 2.5, -1.0)).unwrap();
    assert_eq!(
        [0, 1, 2].map(|index| patches[index].destination.width),
        [1.0, 0.0, 1.5]
    );
    assert!(patches.iter().all(|patch| patch.destination.height == 0.0));
}

#[test]
fn only_an_upright_nine_slice_has_patches() {
    let target = RectF::new(0.0, 0.0, 20.0, 20.0);
    let rotated = PANEL.with_source(Rotation::Clockwise, Size::new(9, 8), Point::new(0, 0));
    assert_eq!(HERO.patches(target), None);
    assert_eq!(rotated.patches(target), None);
}

#[test]
fn anything_but_a_stretched_nine_slice_is_one_piece() {
    let filling = Transform::filling(RectF::new(0.0, 0.0, 20.0, 20.0));
    for (frame, transform) in [(HERO, filling), (PANEL, Transform::at(1.0, 2.0))] {
        assert!(frame.pieces(transform).eq([(frame, transform)]));
    }
}

#[test]
fn empty_patches_are_not_pieces() {
    let count = |width| {
        PANEL
            .pieces(Transform::filling(RectF::new(0.0, 0.0, width, 20.0)))
            .count()
    };
    assert_eq!([count(20.0), count(5.0), count(0.0)], [9, 6, 0]);
}

/// The sprite with each row and column between its borders repeated `times`.
fn stretched_by_hand(sprite: &Bitmap, times: u32) -> Bitmap {
    let lines = |length: u32, near: u32, far: u32| -> Vec<f64> {
        let count = |line| {
            if (near..length - far).contains(&line) {
                times
            } else {
                1
            }
        };
        (0..length)
            .flat_map(|line| vec![f64::from(line); count(line) as usize])
            .collect()
    };
    let columns = lines(sprite.size.width, BORDERS.left, BORDERS.right);
    let rows = lines(sprite.size.height, BORDERS.top, BORDERS.bottom);
    let mut stretched = Bitmap::filled(Size::new(columns.len() as u32, rows.len() as u32), 0);
    for (x, y) in pixels_of(stretched.size) {
        stretched.set(x, y, sprite.sample(columns[x as usize], rows[y as usize]));
    }
    stretched
}

#[test]
fn pieces_draw_the_stretched_sprite_even_if_another_tool_trimmed_it() {
    let mut rng = Rng::with_seed(9);
    for flip in FLIPS.repeat(30) {
        let (x, y) = (rng.u32(..4), rng.u32(..4));
        let kept = Rect::new(x, y, rng.u32(3..=8 - x), rng.u32(3..=9 - y));
        let sprite = numbered(PANEL.size(), kept);
        let expected = stretched_by_hand(&sprite, rng.u32(1..4));
        let packed = Packed::new(sprite, kept, Rotation::None, Point::new(3, 2));
        let frame = packed.frame.with_nine_slice(NineSlice::new(BORDERS));
        let mut pose = Pose::random(&mut rng, flip);
        pose.stretch = Some(expected.size.to_vec2());

        let mut screen = Bitmap::filled(SCREEN, 0);
        for (piece, transform) in frame.pieces(pose.transform()) {
            screen.draw(&packed.page, &piece.quad(transform));
        }
        assert!(pose.assert_shows(&screen, &expected, &frame) > 0);
    }
}

#[test]
fn borders_scale_while_the_whole_keeps_its_size() {
    let transform = Transform::filling(RectF::new(100.0, 200.0, 50.0, 30.0)).border_scale(3.0);
    let corners = |(piece, transform): (Frame<'_>, _)| {
        let [top_left, _, bottom_right, _] = piece.quad(transform).positions;
        [top_left.x, top_left.y, bottom_right.x, bottom_right.y]
    };
    let drawn: Vec<_> = PANEL.pieces(transform).map(corners).step_by(4).collect();
    assert_eq!(
        drawn,
        [
            [100.0, 200.0, 106.0, 203.0],
            [106.0, 203.0, 141.0, 218.0],
            [141.0, 218.0, 150.0, 230.0]
        ]
    );
}
