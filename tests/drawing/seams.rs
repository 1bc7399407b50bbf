//! The pieces of a diced frame as triangles without T-junctions.

use std::collections::HashSet;

use fastrand::Rng;
use spritebake::{Frame, FramePiece, FrameShape, Point, Rect, Rotation, Size, Transform};

const SIDE: u32 = 64;

fn cut(area: Rect, depth: u32, rng: &mut Rng) -> Vec<Rect> {
    let Rect {
        x,
        y,
        width,
        height,
    } = area;
    let halves = match rng.bool() {
        _ if depth == 0 || width < 2 || height < 2 => return vec![area],
        true => {
            let left = rng.u32(1..width);
            [
                Rect::new(x, y, left, height),
                Rect::new(x + left, y, width - left, height),
            ]
        }
        false => {
            let top = rng.u32(1..height);
            [
                Rect::new(x, y, width, top),
                Rect::new(x, y + top, width, height - top),
            ]
        }
    };
    halves
        .into_iter()
        .flat_map(|half| cut(half, depth - 1, rng))
        .collect()
}

#[test]
fn every_inner_edge_is_shared_exactly_and_every_vertex_shows_its_own_pixel() {
    for seed in 0..50 {
        let (mut rng, size) = (Rng::with_seed(seed), Size::new(SIDE, SIDE));
        // The page is the sprite itself, so a vertex's UV says where in the sprite it is.
        let piece = |area: Rect| FramePiece::new(area.position(), 0, size, area, Rotation::None);
        let pieces = Vec::from_iter(
            cut(Rect::new(0, 0, SIDE, SIDE), 5, &mut rng)
                .into_iter()
                .map(piece),
        );
        let shape = FrameShape {
            pieces: &pieces,
            ..FrameShape::default()
        };
        let frame = Frame::new("diced", 0, Rect::new(0, 0, 0, 0))
            .with_source(Rotation::None, size, Point::new(0, 0))
            .with_shape(&shape);
        let transform = Transform::at(300.3, 200.7)
            .rotate(rng.f32() * 6.0)
            .scale(0.5 + rng.f32() * 4.0)
            .flip_x(rng.bool());

        let (mut edges, mut inner) = (HashSet::new(), Vec::new());
        for mesh in frame.piece_meshes(transform) {
            for vertex in &mesh.vertices {
                let in_sprite = spritebake::Vec2::new(vertex.uv.x * 64.0, vertex.uv.y * 64.0);
                let expected = frame.place_point(transform, in_sprite);
                assert!(
                    (expected.x - vertex.position.x).hypot(expected.y - vertex.position.y) < 1e-3
                );
            }
            for triangle in mesh.indices.chunks(3) {
                for side in 0..3 {
                    let [from, to] =
                        [side, (side + 1) % 3].map(|at| mesh.vertices[usize::from(triangle[at])]);
                    let edge =
                        [from, to].map(|it| [it.position.x.to_bits(), it.position.y.to_bits()]);
                    assert!(edges.insert(edge), "seed {seed}");
                    let is_outer = |a: f32, b: f32| a == b && (a == 0.0 || a == 1.0);
                    if !is_outer(from.uv.x, to.uv.x) && !is_outer(from.uv.y, to.uv.y) {
                        inner.push(edge);
                    }
                }
            }
        }
        assert!(inner.len() > pieces.len());
        assert!(
            inner.iter().all(|&[from, to]| edges.contains(&[to, from])),
            "seed {seed}"
        );
    }
}
