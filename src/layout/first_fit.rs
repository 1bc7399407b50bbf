//! The `first-fit` strategy: each item, in input order, goes at the first free position in reading
//! order.
//!
//! That position is always the top-left corner of a maximal free rectangle, so only those corners
//! are looked at.

use std::collections::HashMap;

use super::cluster::{Oversized, in_order};
use super::constraints::{Constraints, Draft, PlacedItem};
use crate::atlas::CollectVec;
use crate::runtime::{Point, Size};

pub(super) fn arrange(
    constraints: &Constraints,
    members: &[usize],
) -> Result<Vec<Draft>, Oversized> {
    let room = constraints.room(constraints.limit);
    let blank = Page {
        free: vec![FreeRect {
            left: 0,
            top: 0,
            right: room.width,
            bottom: room.height,
        }],
        draft: Draft::new(),
    };
    let padded_sizes = members
        .iter()
        .map(|&item| constraints.padded_size(item, false));
    let thinnest = padded_sizes
        .map(|padded_size| padded_size.width.min(padded_size.height))
        .min()
        .unwrap_or(1);

    in_order(constraints.items, members, |runs| {
        let mut pages: Vec<Page> = Vec::new();
        // Pages only fill up, so one that has refused a size is not asked again.
        let mut first_open = HashMap::new();
        for &run in runs {
            let first = run[0];
            let open = first_open
                .entry((constraints.items[first].size, constraints.may_turn(first)))
                .or_insert(0);
            let start = *open;
            match (start..pages.len()).find(|&page| pages[page].take(constraints, run, thinnest)) {
                Some(page) if run.len() == 1 => *open = page,
                Some(_) => {}
                None => {
                    let mut page = blank.clone();
                    if !page.take(constraints, run, thinnest) {
                        return Err(Oversized(run.to_vec()));
                    }
                    if run.len() == 1 {
                        *open = pages.len();
                    }
                    pages.push(page);
                }
            }
        }
        Ok(pages.into_iter().map(|page| page.draft).collect_vec())
    })
}

#[derive(Clone, Copy)]
struct FreeRect {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

impl FreeRect {
    fn contains(&self, other: &Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }
}

/// Scans of `free` are index loops, since calls are costly in an unoptimised build script.
#[derive(Clone)]
struct Page {
    /// The maximal free rectangles.
    free: Vec<FreeRect>,
    draft: Draft,
}

impl Page {
    /// Places the whole run or none of it.
    fn take(&mut self, constraints: &Constraints, run: &[usize], thinnest: u32) -> bool {
        let (free, placed) = ((run.len() > 1).then(|| self.free.clone()), self.draft.len());
        for &item in run {
            let Some(entry) = self.first_place(constraints, item) else {
                if let Some(free) = free {
                    self.free = free;
                    self.draft.truncate(placed);
                }
                return false;
            };
            let Point { x, y } = entry.position;
            let size = constraints.aligned(entry.padded_size);
            self.occupy(
                FreeRect {
                    left: x,
                    top: y,
                    right: x + size.width,
                    bottom: y + size.height,
                },
                thinnest,
            );
            self.draft.push(entry);
        }
        true
    }

    /// An item is turned only if that gives it an earlier position.
    fn first_place(&self, constraints: &Constraints, item: usize) -> Option<PlacedItem> {
        let entry = |rotated| {
            let padded_size = constraints.padded_size(item, rotated);
            let position = self.first_corner(padded_size)?;
            Some(PlacedItem {
                item,
                position,
                padded_size,
                rotated,
            })
        };
        let entries = [
            entry(false),
            constraints.may_turn(item).then(|| entry(true)).flatten(),
        ];
        entries
            .into_iter()
            .flatten()
            .min_by_key(|entry| (entry.position.y, entry.position.x))
    }

    fn first_corner(&self, size: Size) -> Option<Point> {
        let free = self.free.as_slice();
        let (mut x, mut y) = (u32::MAX, u32::MAX);
        let mut index = free.len();
        while index > 0 {
            index -= 1;
            let space = &free[index];
            if space.right - space.left >= size.width
                && space.bottom - space.top >= size.height
                && (space.top < y || (space.top == y && space.left < x))
            {
                (x, y) = (space.left, space.top);
            }
        }
        (y != u32::MAX).then_some(Point::new(x, y))
    }

    /// Splits the free rectangles that `used` overlaps, and drops parts thinner than `thinnest`. A
    /// part is redundant only if it lies within another part or within a free rectangle that
    /// touches `used`, so there is no need to compare all pairs.
    fn occupy(&mut self, used: FreeRect, thinnest: u32) {
        let (mut parts, mut touching) = (Vec::new(), Vec::new());
        let free = self.free.as_mut_slice();
        let mut count = free.len();
        let mut index = count;
        while index > 0 {
            index -= 1;
            let space = free[index];
            if space.bottom < used.top
                || space.top > used.bottom
                || space.right < used.left
                || space.left > used.right
            {
                continue;
            }
            if space.bottom == used.top
                || space.top == used.bottom
                || space.right == used.left
                || space.left == used.right
            {
                touching.push(space);
                continue;
            }
            count -= 1;
            free[index] = free[count];
            let sides = [
                FreeRect {
                    right: used.left,
                    ..space
                },
                FreeRect {
                    left: used.right,
                    ..space
                },
                FreeRect {
                    bottom: used.top,
                    ..space
                },
                FreeRect {
                    top: used.bottom,
                    ..space
                },
            ];
            for side in sides {
                if side.left + thinnest <= side.right && side.top + thinnest <= side.bottom {
                    parts.push(side);
                }
            }
        }
        self.free.truncate(count);
        while let Some(part) = parts.pop() {
            let covers = |other: &FreeRect| other.contains(&part);
            if !parts.iter().any(covers) && !touching.iter().any(covers) {
                touching.push(part);
                self.free.push(part);
            }
        }
    }
}
