//! Keeps a neighbour's pixels out of a frame. Where sprites were packed as polygons, their
//! rectangles overlap.

use crate::atlas::OutlineData;
use crate::pixels::Image;

/// Clears each pixel of the untrimmed `sprite` whose centre is outside `outline`.
pub(super) fn clear_outside(sprite: &mut Image, outline: &OutlineData) {
    let (width, height) = (sprite.size().width as usize, sprite.size().height as usize);
    // For each pixel, where the longest span of a triangle that starts on it ends.
    let mut ends = vec![0_u32; (width + 1) * height];
    for triangle in &outline.triangles {
        let mut corners = triangle.map(|corner| outline.vertices[usize::from(corner)]);
        // Three swaps sort them by height, in far less code than a general sort compiles to.
        for first in [0, 1, 0] {
            if corners[first][1] > corners[first + 1][1] {
                corners.swap(first, first + 1);
            }
        }
        let [top, middle, bottom] = corners;
        for y in top[1]..bottom[1] {
            let crossing = |from: [u32; 2], to: [u32; 2]| {
                let [from, to] = [from, to].map(|corner| corner.map(f64::from));
                from[0] + (to[0] - from[0]) * (f64::from(y) + 0.5 - from[1]) / (to[1] - from[1])
            };
            let long = crossing(top, bottom);
            let short = if y < middle[1] {
                crossing(top, middle)
            } else {
                crossing(middle, bottom)
            };
            let (left, right) = (
                (long.min(short) - 0.5).ceil(),
                (long.max(short) + 0.5).floor(),
            );
            let end = &mut ends[y as usize * (width + 1) + left as usize];
            *end = (right as u32).max(*end);
        }
    }
    let rows = sprite
        .rgba_mut()
        .as_chunks_mut::<4>()
        .0
        .chunks_exact_mut(width);
    for (row, ends) in rows.zip(ends.chunks_exact(width + 1)) {
        let (mut x, mut covered) = (0, 0);
        while x < width {
            if ends[x] > covered {
                covered = ends[x];
            }
            if x >= covered as usize {
                row[x] = [0; 4];
            }
            x += 1;
        }
    }
}
