//! Outlines, checked by a rasteriser that shares nothing with the library.

use fastrand::Rng;
use spritebake::{Frame, Image, Quad, Rule, Transform, Vec2};

use crate::art::{families, packer, shape};
use crate::support::{CLEAR, RED, assert_fails, drawn, frame, pixel};

type Corner = [f64; 2];

fn area(polygon: &[Corner]) -> f64 {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    edges.map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum::<f64>() / 2.0
}

/// How much of a pixel a triangle covers, by Sutherland and Hodgman's clipping.
fn coverage(triangle: &[Corner; 3], x: f64, y: f64) -> f64 {
    let mut polygon = triangle.to_vec();
    for (axis, edge, sign) in [
        (0, x, 1.0),
        (0, x + 1.0, -1.0),
        (1, y, 1.0),
        (1, y + 1.0, -1.0),
    ] {
        let mut clipped = Vec::new();
        for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (from, to) = ((a[axis] - edge) * sign, (b[axis] - edge) * sign);
            if from >= 0.0 {
                clipped.push(*a);
            }
            if from * to < 0.0 {
                clipped.push([0, 1].map(|at| a[at] + (b[at] - a[at]) * from / (from - to)));
            }
        }
        polygon = clipped;
    }
    area(&polygon)
}

/// Returns the share of the frame's rectangle that the outline covers.
#[track_caller]
fn check(frame: &Frame<'_>, image: &Image, most: u32) -> f64 {
    let (name, outline) = (frame.name(), frame.outline().unwrap());
    let vertices: Vec<Corner> = outline
        .vertices()
        .iter()
        .map(|vertex| vertex.map(f64::from))
        .collect();
    assert!((3..=most as usize).contains(&vertices.len()), "{name}");
    let corners = |triangle: &[u16; 3]| triangle.map(|at| vertices[usize::from(at)]);
    let triangles: Vec<_> = outline.triangles().iter().map(corners).collect();
    assert!(
        triangles.iter().all(|triangle| area(triangle) > 0.0),
        "{name}"
    );

    let (offset, size, mut covered) = (
        frame.offset(),
        frame.size(),
        vec![0.0; image.size().area() as usize],
    );
    let width = image.size().width;
    for triangle in &triangles {
        let span = |axis: usize| {
            let along = triangle.map(|corner| corner[axis] as u32);
            along.into_iter().min().unwrap()..along.into_iter().max().unwrap()
        };
        for (x, y) in span(1).flat_map(|y| span(0).map(move |x| (x, y))) {
            covered[(y * width + x) as usize] += coverage(triangle, x.into(), y.into());
        }
    }
    let mut total = 0.0;
    for (x, y) in (offset.y..offset.y + size.height)
        .flat_map(|y| (offset.x..offset.x + size.width).map(move |x| (x, y)))
    {
        let near = |at: u32, side: u32| at.saturating_sub(1)..(at + 2).min(side);
        let is_needed =
            near(y, image.size().height).any(|y| near(x, width).any(|x| pixel(image, x, y)[3] > 0));
        let share: f64 = covered[(y * width + x) as usize];
        assert!(
            share < 1.0 + 1e-9,
            "triangles of {name} overlap at {x}, {y}"
        );
        assert!(!is_needed || share > 1.0 - 1e-9, "{name} loses {x}, {y}");
        total += share;
    }
    assert!(
        (total - area(&vertices)).abs() < 1e-6,
        "{name} leaves its rectangle, or its polygon"
    );
    total / size.area() as f64
}

fn mean_share(sprites: &[(String, Image)], most: u32, trims: bool) -> f64 {
    let packed = packer(sprites).trim(trims).outline(most).pack().unwrap();
    let shares = sprites
        .iter()
        .map(|(name, image)| check(&frame(&packed, name), image, most));
    shares.sum::<f64>() / sprites.len() as f64
}

fn seeded(count: u64, make: impl Fn(&mut Rng) -> Image) -> Vec<(String, Image)> {
    (0..count)
        .map(|seed| (format!("{seed}x"), make(&mut Rng::with_seed(seed))))
        .collect()
}

#[test]
fn shapes_with_holes_and_islands_are_held_and_more_vertices_hold_them_closer() {
    let sprites = seeded(30, |rng| {
        let (width, height) = (rng.u32(1..80), rng.u32(1..40));
        shape(rng, width, height)
    });
    let shares = [4, 5, 8, 16, 64].map(|most| mean_share(&sprites, most, most != 5));
    assert!(
        shares[0] > shares[2] && shares[2] > shares[3] && shares[3] > shares[4],
        "{shares:?}"
    );
    assert!(shares[3] < 0.75, "{shares:?}");
}

#[test]
fn scattered_single_pixels_are_held() {
    let sprites = seeded(60, |rng| {
        let rarity = rng.u32(5..150);
        drawn(rng.u32(1..70), rng.u32(1..24), |_, _| {
            if rng.u32(..rarity) == 0 {
                [9, 9, 9, 1]
            } else {
                CLEAR
            }
        })
    });
    for most in [4, 7, 24] {
        mean_share(&sprites, most, most == 7);
    }
}

#[test]
fn a_shape_with_a_very_long_edge_is_held() {
    let teeth = |x: u32, y: u32| {
        y == 0
            || (x.is_multiple_of(9) && y < 50 + x / 4)
            || (x % 9 < 4 && y.is_multiple_of(6) && y < 50 + x / 4)
    };
    let comb = drawn(401, 151, |x, y| if teeth(x, y) { RED } else { CLEAR });
    assert!(mean_share(&[("comb".into(), comb)], 8, true) < 0.75);
}

#[test]
fn the_layout_is_the_ordinary_one_and_the_mesh_reads_the_frames_own_texels() {
    let packer = packer(&families(0)).trim(true).rotate(true);
    let (plain, outlined) = (packer.pack().unwrap(), packer.outline(12).pack().unwrap());
    assert!(plain.pages() == outlined.pages());
    assert!(outlined.atlas().frames().iter().any(Frame::is_rotated));
    for frame in outlined.atlas().frames() {
        let mesh = frame.mesh(Transform::at(frame.pivot().x, frame.pivot().y));
        let outline = frame.outline().unwrap();
        assert_eq!(mesh.triangles(), outline.triangles());
        let Quad { positions, uvs, .. } =
            frame.quad(Transform::at(frame.pivot().x, frame.pivot().y));
        for (vertex, &[x, y]) in mesh.vertices().zip(outline.vertices()) {
            assert_eq!(vertex.position, Vec2::new(x as f32, y as f32));
            let across = (x as f32 - positions[0].x) / frame.size().width as f32;
            let down = (y as f32 - positions[0].y) / frame.size().height as f32;
            let uv = [0, 1].map(|axis| {
                let [start, right, _, below] = uvs.map(|uv| [uv.x, uv.y][axis]);
                start + across * (right - start) + down * (below - start)
            });
            assert!((vertex.uv.x - uv[0]).abs() + (vertex.uv.y - uv[1]).abs() < 1e-5);
        }
    }
}

#[test]
fn rules_set_and_clear_the_outline() {
    let packer = packer(&families(1))
        .outline(6)
        .rule(Rule::new("ant_*").outline(20))
        .rule(Rule::new("bee_*").outline(0));
    let packed = packer.pack().unwrap();
    let count = |name| {
        frame(&packed, name)
            .outline()
            .map(|outline| outline.vertices().len())
    };
    assert_eq!(
        [count("ant_0"), count("bee_0"), count("cat_0")],
        [Some(20), None, Some(6)]
    );
}

#[test]
fn too_few_or_too_many_vertices_are_refused() {
    for vertices in [3, 257] {
        let parts = ["outline", &vertices.to_string(), "4 to 256"];
        assert_fails(packer(&families(0)).outline(vertices), &parts);
        assert_fails(
            packer(&families(0)).rule(Rule::new("*").outline(vertices)),
            &parts,
        );
    }
}
