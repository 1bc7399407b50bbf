//! Outlines: one polygon round everything that a sprite draws, to spare the GPU its transparent
//! corners.
//!
//! The pixels are joined into one solid and traced along their edges. That staircase is simplified
//! greedily down to the allowed number of vertices, and what is left is polished. All of it works
//! on integers, so the result is exact and the same everywhere.

mod geometry;
mod polish;
mod simplify;
mod solid;
mod triangles;

use geometry::{Vertex, convex_hull, double_area};
use solid::Solid;

use super::mask::{Bounds, Mask};
use crate::atlas::CollectVec;
use crate::host::cache::stored_struct;
use crate::pixels::Image;
use crate::runtime::{Point, Size};

/// The rectangle itself must be allowed, since no triangle inside it holds all its pixels.
const FEWEST_VERTICES: u32 = 4;
const MOST_VERTICES: u32 = 256;

/// Simplifying takes quadratic time, so a staircase with more corners is traced on coarser cells.
const MOST_CORNERS: usize = 4096;

/// A simple polygon that runs clockwise on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Polygon {
    /// Corners of pixels, none outside the image.
    pub vertices: Vec<Point>,
    /// Indexes into `vertices`. The triangles cover the polygon and do not overlap.
    pub triangles: Vec<[u16; 3]>,
}

stored_struct!(Polygon {
    vertices,
    triangles
});

impl Polygon {
    pub(crate) fn rectangle(size: Size) -> Self {
        Self::of(&corners(Bounds::new(
            0,
            0,
            size.width as i32,
            size.height as i32,
        )))
    }

    fn of(ring: &[Vertex]) -> Self {
        let point = |vertex: &Vertex| Point::new(vertex.x as u32, vertex.y as u32);
        Self {
            vertices: ring.iter().map(point).collect_vec(),
            triangles: triangles::triangulate(ring),
        }
    }
}

/// Checks the value of the option or rule key. The error is the cause.
pub(crate) fn check_vertices(most: u32) -> Result<(), String> {
    match most {
        0 | FEWEST_VERTICES..=MOST_VERTICES => Ok(()),
        _ => Err(format!(
            "`outline` is {most}, but must be from {FEWEST_VERTICES} to {MOST_VERTICES}, or 0 for none"
        )),
    }
}

/// A small polygon of at most `most` vertices round the visible pixels of `image` and those within
/// `reach` of them.
pub(crate) fn outline(image: &Image, reach: u32, most: u32) -> Polygon {
    let needed = Mask::needed(image, reach);
    let rectangle = corners(needed.trim(needed.bounds()).unwrap_or(needed.bounds()));
    match fit(&needed, most as usize) {
        Some(ring) if double_area(&ring) < double_area(&rectangle) => Polygon::of(&ring),
        _ => Polygon::of(&rectangle),
    }
}

fn corners(bounds: Bounds) -> [Vertex; 4] {
    [
        Vertex::new(bounds.left, bounds.top),
        Vertex::new(bounds.right, bounds.top),
        Vertex::new(bounds.right, bounds.bottom),
        Vertex::new(bounds.left, bounds.bottom),
    ]
}

fn fit(needed: &Mask, most: usize) -> Option<Vec<Vertex>> {
    let mut cell = 1;
    let (solid, staircase) = loop {
        let (solid, staircase) = Solid::round(needed, cell)?;
        if staircase.len() <= MOST_CORNERS {
            break (solid, staircase);
        }
        cell *= 2;
    };
    // With few vertices to spend, hollows are seldom worth any, and the hull is the better start.
    let starts = [convex_hull(&staircase), staircase];
    let mut ring = (starts.into_iter())
        .filter_map(|start| simplify::simplify(&start, &solid, most))
        .min_by_key(|ring| double_area(ring))?;
    polish::polish(&mut ring, &solid);
    geometry::drop_straight_vertices(&mut ring);
    Some(ring)
}
