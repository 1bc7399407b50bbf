//! Cuts a ring into triangles by clipping its ears.

use super::geometry::{Vertex, turn};
use crate::atlas::CollectVec;

/// `ring` is simple and clockwise, so it always has an ear.
pub(super) fn triangulate(ring: &[Vertex]) -> Vec<[u16; 3]> {
    let mut left: Vec<u16> = (0..ring.len() as u16).collect_vec();
    let mut triangles = Vec::with_capacity(ring.len());
    while left.len() >= 3 {
        let count = left.len();
        let corners = |at: usize| {
            [
                left[(at + count - 1) % count],
                left[at],
                left[(at + 1) % count],
            ]
        };
        let is_ear = |&at: &usize| {
            let corners = corners(at);
            let [a, b, c] = corners.map(|corner| ring[usize::from(corner)]);
            let is_in_the_way = |other: &u16| {
                let point = ring[usize::from(*other)];
                turn(a, b, point) >= 0
                    && turn(b, c, point) >= 0
                    && turn(c, a, point) >= 0
                    && !corners.contains(other)
            };
            turn(a, b, c) > 0 && !left.iter().any(is_in_the_way)
        };
        let Some(ear) = (0..count).find(is_ear) else {
            break;
        };
        triangles.push(corners(ear));
        left.remove(ear);
    }
    triangles
}
