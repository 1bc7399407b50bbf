//! The pixels that an outline must hold, joined into one body.

use std::collections::VecDeque;

use super::geometry::{Vertex, encloses};
use crate::shapes::mask::{Bounds, Mask};

/// Pixels that are all connected by their sides, and nowhere meet only at a corner. So a ring whose
/// edges do not cut into them has either all of them inside it or none.
pub(super) struct Solid {
    mask: Mask,
    first_pixel: Vertex,
}

impl Solid {
    /// A solid of whole cells that holds `needed`, and the ring along its outer edge. There is none
    /// if nothing is needed.
    pub(super) fn round(needed: &Mask, cell: i32) -> Option<(Self, Vec<Vertex>)> {
        let size = [needed.width, needed.height].map(|side| (side + cell - 1) / cell);
        let mut cells = needed.in_cells(cell, [0, 0], size);
        fill_pinches(&mut cells);
        let mut ring = trace(&cells)?;
        if has_islands(&cells, &ring) {
            join_islands(&mut cells, ring[0]);
            fill_pinches(&mut cells);
            ring = trace(&cells)?;
        }
        for vertex in &mut ring {
            vertex.x = (vertex.x * cell as i64).min(needed.width.into());
            vertex.y = (vertex.y * cell as i64).min(needed.height.into());
        }
        let mask = if cell == 1 {
            cells
        } else {
            in_pixels(&cells, cell, needed.bounds())
        };
        Some((
            Self {
                mask,
                first_pixel: ring[0],
            },
            ring,
        ))
    }

    /// The nearest corner of a pixel of the image.
    #[inline(always)]
    pub(super) fn clamp(&self, Vertex { x, y }: Vertex) -> Vertex {
        let (width, height) = (self.mask.width as i64, self.mask.height as i64);
        Vertex {
            x: if x < 0 {
                0
            } else if x > width {
                width
            } else {
                x
            },
            y: if y < 0 {
                0
            } else if y > height {
                height
            } else {
                y
            },
        }
    }

    /// Whether the solid is inside `ring`, all of whose edges are clear of it.
    pub(super) fn is_inside(&self, ring: &[Vertex]) -> bool {
        encloses(ring, self.first_pixel)
    }

    /// Whether an edge from `a` to `b` cuts no pixel, and has none along its outer side.
    pub(super) fn is_clear(&self, a: Vertex, b: Vertex) -> bool {
        if a.y == b.y {
            return match a.x < b.x {
                true => self.is_empty(a.y - 1, a.x, b.x),
                false => a.x != b.x && self.is_empty(a.y, b.x, a.x),
            };
        }
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        let (width, height) = (bottom.x - top.x, bottom.y - top.y);
        // Where the edge crosses the top of row `y`, times its height.
        let (mut y, mut x) = (top.y, top.x * height);
        while y < bottom.y {
            let (left, right) = if width > 0 {
                (x / height, (x + width + height - 1) / height)
            } else if width < 0 {
                ((x + width) / height, (x + height - 1) / height)
            } else if a.y < b.y {
                (a.x, a.x + 1)
            } else {
                (a.x - 1, a.x)
            };
            if !self.is_empty(y, left, right) {
                return false;
            }
            x += width;
            y += 1;
        }
        true
    }

    /// Whether row `y` has no pixel from `left` up to `right`.
    #[inline(always)]
    fn is_empty(&self, y: i64, left: i64, right: i64) -> bool {
        let mask = &self.mask;
        y < 0
            || left < 0
            || y >= mask.height as i64
            || right > mask.width as i64
            || !mask.any_in_row(y as i32, left as i32, right as i32)
    }
}

fn in_pixels(cells: &Mask, cell: i32, image: Bounds) -> Mask {
    let mut pixels = Mask::new(image.right, image.bottom);
    for y in 0..cells.height {
        for x in (0..cells.width).filter(|&x| cells.has(x, y)) {
            let square = Bounds::new(x, y, x + 1, y + 1).scaled(cell);
            if let Some(square) = square.overlap(image) {
                pixels.fill(square);
            }
        }
    }
    pixels
}

/// Where two pixels meet only at a corner, adds the lower of the two that lie between them. That can
/// make new pinches, so it goes on until there are none.
fn fill_pinches(mask: &mut Mask) {
    let (stride, words) = (mask.stride, &mut *mask.words);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        let mut at = stride;
        while at < words.len() {
            let (above, below) = (words[at - stride], words[at]);
            // Each pixel's neighbour to the right.
            let (mut above_right, mut below_right) = (above >> 1, below >> 1);
            if (at + 1) % stride != 0 {
                above_right |= words[at + 1 - stride] << 63;
                below_right |= words[at + 1] << 63;
            }
            let falling = above & below_right & !above_right & !below;
            let rising = above_right & below & !above & !below_right;
            words[at] |= falling | rising << 1;
            if rising >> 63 != 0 {
                words[at + 1] |= 1;
            }
            changed |= falling | rising != 0;
            at += 1;
        }
    }
}

/// The corners round the first body of pixels in reading order.
fn trace(mask: &Mask) -> Option<Vec<Vertex>> {
    let top = mask.trim(mask.bounds())?.top;
    let left = mask.trim(Bounds::new(0, top, mask.width, top + 1))?.left;
    let (mut x, mut y, mut step_x, mut step_y) = (left, top, 1, 0);
    let mut ring = vec![Vertex::new(x, y)];
    loop {
        (x, y) = (x + step_x, y + step_y);
        if x == left && y == top {
            return Some(ring);
        }
        // The two pixels ahead. The solid is on the right hand.
        let on_left = mask.has(x + (step_x + step_y - 1) / 2, y + (step_y - step_x - 1) / 2);
        let on_right = mask.has(x + (step_x - step_y - 1) / 2, y + (step_y + step_x - 1) / 2);
        if on_left || !on_right {
            ring.push(Vertex::new(x, y));
            (step_x, step_y) = if on_right {
                (step_y, -step_x)
            } else {
                (-step_y, step_x)
            };
        }
    }
}

/// Whether any pixel lies outside `staircase`.
fn has_islands(mask: &Mask, staircase: &[Vertex]) -> bool {
    // Each level edge flips all that lies below it, which leaves the inside set.
    let mut flips = Mask::new(mask.width, mask.height + 1);
    for edge in staircase.chunks(2) {
        let [a, b] = [edge[0].x as i32, edge[1].x as i32];
        flips.fill(Bounds::new(
            a.min(b),
            edge[0].y as i32,
            a.max(b),
            edge[0].y as i32 + 1,
        ));
    }
    let (inside, words, mut at) = (&mut *flips.words, &*mask.words, 0);
    while at < words.len() && words[at] & !inside[at] == 0 {
        inside[at + mask.stride] ^= inside[at];
        at += 1;
    }
    at < words.len()
}

/// Joins every island to the pixel at `start` by short corridors. It searches breadth first, but
/// crosses set pixels at no cost, so a corridor begins at the nearest island already joined.
fn join_islands(mask: &mut Mask, start: Vertex) {
    const STEPS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
    const UNSEEN: u8 = 4;
    let (before, width) = (mask.clone(), mask.width as usize);
    // For each pixel, the step that reached it.
    let mut reached = vec![UNSEEN; width * mask.height as usize].into_boxed_slice();
    reached[start.y as usize * width + start.x as usize] = 0;
    let mut queue = VecDeque::from([[start.x as i32, start.y as i32]]);
    let mut left = before.count(before.bounds()) - 1;
    while left > 0
        && let Some([from_x, from_y]) = queue.pop_front()
    {
        let mut step = 0;
        while step < 4 {
            let (x, y) = (from_x + STEPS[step][0], from_y + STEPS[step][1]);
            if x >= 0
                && y >= 0
                && x < mask.width
                && y < mask.height
                && reached[y as usize * width + x as usize] == UNSEEN
            {
                reached[y as usize * width + x as usize] = step as u8;
                if before.has(x, y) {
                    left -= 1;
                    queue.push_front([x, y]);
                    let (mut x, mut y) = (from_x, from_y);
                    while !mask.has(x, y) {
                        mask.fill(Bounds::new(x, y, x + 1, y + 1));
                        let [step_x, step_y] =
                            STEPS[reached[y as usize * width + x as usize] as usize];
                        (x, y) = (x - step_x, y - step_y);
                    }
                } else {
                    queue.push_back([x, y]);
                }
            }
            step += 1;
        }
    }
}
