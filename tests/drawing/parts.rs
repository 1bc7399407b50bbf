//! Parts of frames, diced frames and outlines.

use fastrand::Rng;
use spritebake::{
    AtlasId, Frame, FrameOutline, FramePiece, FrameShape, Point, Rect, Rotation, Size, Transform,
};

use crate::oracle::{FLIPS, Packed, Pose, ROTATIONS, SCREEN, numbered, pixels_of};
use crate::quads::HERO;
use crate::raster::Bitmap;

/// A rectangle that may reach past a sprite of `size`, and the pixels of `sprite` in it.
fn random_part(rng: &mut Rng, sprite: &Bitmap) -> (Rect, Bitmap) {
    let Size { width, height } = sprite.size;
    let (x, y) = (rng.u32(..width), rng.u32(..height));
    let rect = Rect::new(x, y, rng.u32(1..9), rng.u32(1..9));
    let size = Size::new(rect.width.min(width - x), rect.height.min(height - y));
    let mut part = Bitmap::filled(size, 0);
    for (column, row) in pixels_of(size) {
        part.set(
            column,
            row,
            sprite.sample((x + column).into(), (y + row).into()),
        );
    }
    (rect, part)
}

/// Draws `frame`, a part of it and a part of that, and counts the visible pixels.
fn assert_parts_draw(
    rng: &mut Rng,
    mut frame: Frame,
    mut sprite: Bitmap,
    pages: &[Bitmap],
) -> usize {
    let mut visible = 0;
    for flip in &FLIPS[rng.usize(..2)..][..3] {
        let (pose, mut screen) = (Pose::random(rng, *flip), Bitmap::filled(SCREEN, 0));
        for (piece, transform) in frame.pieces(pose.transform()) {
            screen.draw(&pages[piece.page()], &piece.quad(transform));
        }
        visible += pose.assert_shows(&screen, &sprite, &frame);
        let (rect, part) = random_part(rng, &sprite);
        (frame, sprite) = (frame.sub(rect), part);
        assert_eq!(frame.source_size(), sprite.size);
    }
    visible
}

#[test]
fn a_part_shows_its_pixels_under_any_trim_and_turn() {
    let rng = &mut Rng::with_seed(1);
    let visible = ROTATIONS.repeat(40).into_iter().map(|rotation| {
        let packed = Packed::random(rng, rotation);
        assert_parts_draw(rng, packed.frame, packed.sprite, &[packed.page])
    });
    assert!(visible.sum::<usize>() > 2000);
}

#[test]
fn a_part_stays_where_it_is_in_the_whole() {
    const LEFT: Frame<'static> = HERO.sub(Rect::new(2, 12, 5, 100));
    let (at, id) = (Transform::at(0.0, 0.0), AtlasId::from_name("ui"));
    assert_eq!(LEFT.rect(), Rect::new(16, 34, 3, 14));
    assert_eq!(LEFT.quad(at).positions[3], HERO.quad(at).positions[3]);
    let nothing = HERO
        .with_atlas_id(id)
        .sub(Rect::new(u32::MAX, 0, u32::MAX, 8));
    assert_eq!((nothing.size().area(), nothing.atlas_id()), (0, id));
}

#[test]
fn a_diced_frame_and_its_parts_are_drawn_from_pieces_on_any_page() {
    let (rng, size) = (&mut Rng::with_seed(2), Size::new(9, 8));
    let mut visible = 0;
    for _ in 0..60 {
        let (x, y) = (rng.u32(2..8), rng.u32(2..7));
        let sprite = numbered(size, Rect::new(1, 1, 8, 6));
        let (mut pages, mut pieces) = (Vec::new(), Vec::new());
        for area in [
            Rect::new(1, 1, 8, y - 1),
            Rect::new(1, y, x - 1, 7 - y),
            Rect::new(x, y, 9 - x, 7 - y),
        ] {
            let rotation = ROTATIONS[rng.usize(..3)];
            let packed = Packed::new(sprite.clone(), area, rotation, Point::new(2, 1));
            let (page, rect) = (pages.len() as u32, packed.frame.rect());
            pieces.push(FramePiece::new(
                area.position(),
                page,
                packed.page.size,
                rect,
                rotation,
            ));
            pages.push(packed.page);
        }
        let shape = FrameShape {
            pieces: &pieces,
            ..FrameShape::default()
        };
        let frame = Frame::new("diced", 0, Rect::default())
            .with_source(Rotation::None, size, Point::default())
            .with_shape(&shape);
        assert!(frame.is_diced() && frame.stored_pieces().count() == 3);
        let corners = frame.quad(Transform::at(1.0, 2.0)).positions;
        assert_eq!(corners[0], corners[2]);
        visible += assert_parts_draw(rng, frame, sprite, &pages);
    }
    assert!(visible > 2000);
}

#[test]
fn a_mesh_draws_the_sprite_with_or_without_an_outline() {
    let (rng, kept) = (&mut Rng::with_seed(3), Rect::new(2, 1, 6, 5));
    // An L, with the top right of the trimmed sprite left out.
    let vertices = [[2, 1], [5, 1], [5, 3], [8, 3], [8, 6], [2, 6]];
    let triangles = [[0, 1, 2], [0, 2, 5], [2, 3, 4], [2, 4, 5]];
    let shape = FrameShape {
        outline: Some(FrameOutline::new(&vertices, &triangles)),
        ..FrameShape::default()
    };
    for (rotation, flip) in ROTATIONS.repeat(4).into_iter().zip(FLIPS.repeat(3)) {
        let packed = Packed::new(
            numbered(Size::new(9, 8), kept),
            kept,
            rotation,
            Point::new(3, 2),
        );
        let mut inside = packed.sprite.clone();
        pixels_of(Size::new(3, 2)).for_each(|(x, y)| inside.set(5 + x, 1 + y, 0));
        let outlined = packed.frame.with_shape(&shape);
        for (frame, expected) in [(packed.frame, &packed.sprite), (outlined, &inside)] {
            let (pose, mut screen) = (Pose::random(rng, flip), Bitmap::filled(SCREEN, 0));
            let mesh = frame.mesh(pose.transform());
            let placed: Vec<_> = mesh.vertices().collect();
            for triangle in mesh.triangles() {
                let corners = triangle.map(|corner| placed[usize::from(corner)]);
                let (positions, uvs) = (corners.map(|it| it.position), corners.map(|it| it.uv));
                screen.draw_triangle(&packed.page, positions, uvs);
            }
            assert!(pose.assert_shows(&screen, expected, &frame) > 0);
        }
        assert_eq!(outlined.sub(kept).outline(), None);
    }
}
