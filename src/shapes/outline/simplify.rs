//! Takes vertices out of a ring, always the one that adds the least area.
//!
//! ```text
//!     dropping b             merging b and c
//!   a . . . . . c                  p
//!     \       /                  .   .
//!       \   /                   b-----c
//!         b                    /       \
//!                             a         d
//! ```

use super::geometry::{Vertex, stays_simple, turn};
use super::solid::Solid;
use crate::atlas::CollectVec;

/// The cost of a move that cannot be made.
const NEVER: i64 = i64::MAX;
/// How far from where two edges meet, in pixels, a merged vertex is looked for.
const SEARCH: i64 = 2;

/// What taking out one vertex would add, as twice the area.
#[derive(Clone, Copy)]
struct Moves {
    dropping: i64,
    /// For merging it with the next. Only an estimate until `merged` is known.
    merging: i64,
    merged: Option<Vertex>,
}

/// A ring of at most `most` vertices that still holds `solid`, unless no move leads to one.
pub(super) fn simplify(start: &[Vertex], solid: &Solid, most: usize) -> Option<Vec<Vertex>> {
    let mut ring = start.to_vec();
    let all_moves = |ring: &[Vertex]| (0..ring.len()).map(|at| moves_at(ring, at)).collect_vec();
    let (mut moves, mut is_fresh) = (all_moves(&ring), true);
    while ring.len() > 3 {
        let (at, cost) = cheapest(&moves);
        if ring.len() <= most && cost > 0 {
            break;
        }
        if cost == NEVER {
            // A move that another edge was in the way of may have become possible since.
            if is_fresh {
                return None;
            }
            (moves, is_fresh) = (all_moves(&ring), true);
            continue;
        }
        let ([a, _, c, _], chosen) = (around(&ring, at), &mut moves[at]);
        let changed = if chosen.dropping == cost {
            chosen.dropping = NEVER;
            if solid.is_clear(a, c) {
                without(&ring, at, None, solid)
            } else {
                None
            }
        } else if chosen.merged.is_some() {
            chosen.merging = NEVER;
            without(&ring, at, chosen.merged, solid)
        } else {
            (chosen.merging, chosen.merged) = best_merge(around(&ring, at), solid);
            None
        };
        if let Some(changed) = changed {
            (ring, is_fresh) = (changed, false);
            moves.remove(at);
            for near in 0..4 {
                let near = (at + near + ring.len() - 2) % ring.len();
                moves[near] = moves_at(&ring, near);
            }
        }
    }
    Some(ring)
}

/// The vertex at `at`, with the one before it and the two after it.
pub(super) fn around(ring: &[Vertex], at: usize) -> [Vertex; 4] {
    let count = ring.len();
    [
        ring[(at + count - 1) % count],
        ring[at],
        ring[(at + 1) % count],
        ring[(at + 2) % count],
    ]
}

fn cheapest(moves: &[Moves]) -> (usize, i64) {
    let (mut best, mut least, mut at, count) = (0, NEVER, 0, moves.len());
    while at < count {
        let Moves {
            dropping, merging, ..
        } = moves[at];
        if dropping < least || merging < least {
            (best, least) = (
                at,
                if dropping < merging {
                    dropping
                } else {
                    merging
                },
            );
        }
        at += 1;
    }
    (best, least)
}

fn moves_at(ring: &[Vertex], at: usize) -> Moves {
    let chain @ [a, b, c, _] = around(ring, at);
    Moves {
        dropping: -turn(a, b, c),
        merging: meeting_point(chain).map_or(NEVER, |point| merging_cost(chain, point).max(0)),
        merged: None,
    }
}

/// The ring without the vertex at `at`, and with `merged` in place of the next, if that is sound.
fn without(
    ring: &[Vertex],
    at: usize,
    merged: Option<Vertex>,
    solid: &Solid,
) -> Option<Vec<Vertex>> {
    let mut ring = ring.to_vec();
    ring.remove(at);
    let (count, mut new_edges) = (ring.len(), 1);
    if let Some(merged) = merged {
        (ring[at % count], new_edges) = (merged, 2);
    }
    (stays_simple(&ring, at + count - 1, new_edges) && solid.is_inside(&ring)).then_some(ring)
}

/// Where the outer two of three edges would meet if they went on, to the nearest pixel.
fn meeting_point([a, b, c, d]: [Vertex; 4]) -> Option<Vertex> {
    let (from_a, from_b) = (turn(c, d, a), turn(c, d, b));
    if from_a == from_b {
        return None;
    }
    let along = from_a as f64 / (from_a - from_b) as f64;
    // Nearly parallel edges meet far outside any image.
    (along > 0.0 && along < 1024.0).then(|| Vertex {
        x: a.x + ((b.x - a.x) as f64 * along).round() as i64,
        y: a.y + ((b.y - a.y) as f64 * along).round() as i64,
    })
}

#[inline(always)]
fn merging_cost([a, b, c, d]: [Vertex; 4], merged: Vertex) -> i64 {
    turn(a, merged, d) - turn(a, b, c) - turn(a, c, d)
}

/// The cheapest vertex near the meeting point whose two edges are clear, and its cost.
fn best_merge(chain @ [a, _, _, d]: [Vertex; 4], solid: &Solid) -> (i64, Option<Vertex>) {
    let mut best = (NEVER, None);
    let Some(centre) = meeting_point(chain).map(|point| solid.clamp(point)) else {
        return best;
    };
    let (side, mut tried) = (2 * SEARCH + 1, 0);
    while tried < side * side {
        let point = solid.clamp(Vertex {
            x: centre.x + tried % side - SEARCH,
            y: centre.y + tried / side - SEARCH,
        });
        let cost = merging_cost(chain, point);
        if cost < best.0 && solid.is_clear(a, point) && solid.is_clear(point, d) {
            best = (cost, Some(point));
        }
        tried += 1;
    }
    best
}
