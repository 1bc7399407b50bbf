//! Shrinks a ring by moving both ends of one edge at a time.

use super::geometry::{Vertex, stays_simple, turn};
use super::simplify::around;
use super::solid::Solid;

const MOST_PASSES: usize = 20;
/// How far, in pixels, an end may slide along its other edge.
const SLIDES: [i64; 10] = [-32, -16, -8, -4, -2, 2, 4, 8, 16, 32];

pub(super) fn polish(ring: &mut [Vertex], solid: &Solid) {
    let count = ring.len();
    let mut is_settled = vec![false; count];
    for at in (0..count).cycle().take(count * MOST_PASSES) {
        if !std::mem::replace(&mut is_settled[at], true) && improve(ring, at, solid) {
            for near in 0..5 {
                is_settled[(at + near + count - 2) % count] = false;
            }
        }
    }
}

/// Moves the edge from vertex `at` to where it saves the most, and says whether it moved.
fn improve(ring: &mut [Vertex], at: usize, solid: &Solid) -> bool {
    let ([a, b, c, d], next) = (around(ring, at), (at + 1) % ring.len());
    let (mut starts, mut ends) = (places(b, a, solid), places(c, d, solid));
    starts.retain(|&start| solid.is_clear(a, start));
    ends.retain(|&end| solid.is_clear(end, d));
    let (starts, ends) = (starts.as_slice(), ends.as_slice());

    let (mut best, mut least, mut pair) = ([b, c], turn(a, b, c) + turn(a, c, d), 0);
    let (pairs, choices) = (starts.len() * ends.len(), ends.len());
    while pair < pairs {
        let (start, end) = (starts[pair / choices], ends[pair % choices]);
        let area = turn(a, start, end) + turn(a, end, d);
        if area < least && solid.is_clear(start, end) {
            (ring[at], ring[next]) = (start, end);
            if stays_simple(ring, at + ring.len() - 1, 3) && solid.is_inside(ring) {
                (best, least) = ([start, end], area);
            }
        }
        pair += 1;
    }
    [ring[at], ring[next]] = best;
    best != [b, c]
}

/// Where `vertex` might move: to a neighbouring corner, or along its edge with `anchor`.
fn places(vertex: Vertex, anchor: Vertex, solid: &Solid) -> Vec<Vertex> {
    let mut places = Vec::with_capacity(9 + 2 * SLIDES.len());
    let mut add = |x: i64, y: i64| {
        places.push(solid.clamp(Vertex {
            x: vertex.x + x,
            y: vertex.y + y,
        }))
    };
    for neighbour in 0..9 {
        add(neighbour % 3 - 1, neighbour / 3 - 1);
    }
    let (x, y) = (vertex.x - anchor.x, vertex.y - anchor.y);
    let length = x.abs().max(y.abs());
    for slide in SLIDES {
        // Along the longer axis the slide is exact. The other is rounded both ways.
        let (down_x, down_y) = (
            (x * slide).div_euclid(length),
            (y * slide).div_euclid(length),
        );
        let (up_x, up_y) = (
            -(-x * slide).div_euclid(length),
            -(-y * slide).div_euclid(length),
        );
        add(down_x, down_y);
        if up_x != down_x || up_y != down_y {
            add(up_x, up_y);
        }
    }
    places
}
