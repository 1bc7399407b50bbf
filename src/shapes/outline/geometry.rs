//! Exact tests on whole-numbered points. A ring is a list of vertices, clockwise on the screen.

use crate::atlas::CollectVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Vertex {
    pub x: i64,
    pub y: i64,
}

impl Vertex {
    pub(super) fn new(x: i32, y: i32) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
        }
    }
}

/// Twice the area of a triangle: positive if it runs clockwise, and zero if it is flat.
#[inline(always)]
pub(super) fn turn(a: Vertex, b: Vertex, c: Vertex) -> i64 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

pub(super) fn double_area(ring: &[Vertex]) -> i64 {
    (ring.windows(2).map(|edge| turn(ring[0], edge[0], edge[1]))).sum()
}

/// Whether the segments from `a` to `b` and from `c` to `d` have any point in common.
pub(super) fn touch(a: Vertex, b: Vertex, c: Vertex, d: Vertex) -> bool {
    let apart = |a: i64, b: i64, c: i64, d: i64| {
        (a < c && a < d && b < c && b < d) || (a > c && a > d && b > c && b > d)
    };
    let same_side = |one: i64, other: i64| (one < 0 && other < 0) || (one > 0 && other > 0);
    !(apart(a.x, b.x, c.x, d.x)
        || apart(a.y, b.y, c.y, d.y)
        || same_side(turn(a, b, c), turn(a, b, d))
        || same_side(turn(c, d, a), turn(c, d, b)))
}

/// Whether the path through three vertices stands still or goes back over itself.
fn folds(a: Vertex, b: Vertex, c: Vertex) -> bool {
    turn(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0
}

/// Whether `ring` is simple, given that only the `count` edges from vertex `first` on are new.
pub(super) fn stays_simple(ring: &[Vertex], first: usize, count: usize) -> bool {
    let length = ring.len();
    (first..first + count).all(|edge| {
        let (a, b) = (ring[edge % length], ring[(edge + 1) % length]);
        if folds(ring[(edge + length - 1) % length], a, b) || folds(a, b, ring[(edge + 2) % length])
        {
            return false;
        }
        let (top, bottom) = (a.y.min(b.y), a.y.max(b.y));
        let (mut at, mut c) = (edge + 3, ring[(edge + 2) % length]);
        while at < edge + length {
            let d = ring[at % length];
            if (c.y >= top || d.y >= top) && (c.y <= bottom || d.y <= bottom) && touch(a, b, c, d) {
                return false;
            }
            c = d;
            at += 1;
        }
        true
    })
}

/// Whether the centre of the pixel at `pixel` is inside `ring`, by the even-odd rule.
pub(super) fn encloses(ring: &[Vertex], pixel: Vertex) -> bool {
    let (mut inside, mut at, mut a) = (false, 0, ring[ring.len() - 1]);
    while at < ring.len() {
        let b = ring[at];
        if (a.y <= pixel.y) != (b.y <= pixel.y) {
            let side = 2 * turn(a, b, pixel) + (b.x - a.x) - (b.y - a.y);
            inside ^= (side > 0) == (b.y > a.y);
        }
        a = b;
        at += 1;
    }
    inside
}

pub(super) fn drop_straight_vertices(ring: &mut Vec<Vertex>) {
    let count = ring.len();
    let bends = |&at: &usize| {
        turn(
            ring[(at + count - 1) % count],
            ring[at],
            ring[(at + 1) % count],
        ) != 0
    };
    *ring = (0..count).filter(bends).map(|at| ring[at]).collect_vec();
}

/// Andrew's monotone chain.
pub(super) fn convex_hull(ring: &[Vertex]) -> Vec<Vertex> {
    let mut sorted = ring.to_vec();
    sorted.sort_unstable();
    let mut hull = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &vertex in &sorted {
            while let [.., a, b] = hull[start..]
                && turn(a, b, vertex) <= 0
            {
                hull.pop();
            }
            hull.push(vertex);
        }
        hull.pop();
        sorted.reverse();
    }
    hull
}
