//! Each item, in input order, at the first free position in reading order.
//!
//! That position is always the top-left corner of a maximal free rectangle, so only those corners
//! are looked at.

use std::collections::HashMap;

use super::cluster::{Oversized, in_order};
use super::rules::{Draft, Rules, Spot};
use crate::runtime::{Point, Size};

pub(super) fn arrange(rules: &Rules, members: &[usize]) -> Result<Vec<Draft>, Oversized> {
    let room = rules.room(rules.limit);
    let blank = Page {
        free: vec![Space {
            left: 0,
            top: 0,
            right: room.width,
            bottom: room.height,
        }],
        draft: Draft::new(),
    };
    let reaches = members.iter().map(|&item| rules.reach(item, false));
    let thinnest = reaches
        .map(|reach| reach.width.min(reach.height))
        .min()
        .unwrap_or(1);

    in_order(rules.items, members, |runs| {
        let mut pages: Vec<Page> = Vec::new();
        // Pages only fill up, so one that has refused a size is not asked again.
        let mut first_open = HashMap::new();
        for &run in runs {
            let lead = run[0];
            let open = first_open
                .entry((rules.items[lead].size, rules.may_turn(lead)))
                .or_insert(0);
            let start = *open;
            match (start..pages.len()).find(|&page| pages[page].take(rules, run, thinnest)) {
                Some(page) if run.len() == 1 => *open = page,
                Some(_) => {}
                None => {
                    let mut page = blank.clone();
                    if !page.take(rules, run, thinnest) {
                        return Err(Oversized(run.to_vec()));
                    }
                    if run.len() == 1 {
                        *open = pages.len();
                    }
                    pages.push(page);
                }
            }
        }
        Ok(pages.into_iter().map(|page| page.draft).collect())
    })
}

#[derive(Clone, Copy)]
struct Space {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

impl Space {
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
    free: Vec<Space>,
    draft: Draft,
}

impl Page {
    /// Places the whole run or none of it.
    fn take(&mut self, rules: &Rules, run: &[usize], thinnest: u32) -> bool {
        let (free, placed) = ((run.len() > 1).then(|| self.free.clone()), self.draft.len());
        for &item in run {
            let Some(spot) = self.first_spot(rules, item) else {
                if let Some(free) = free {
                    self.free = free;
                    self.draft.truncate(placed);
                }
                return false;
            };
            let Point { x, y } = spot.position;
            let size = rules.aligned(spot.reach);
            self.occupy(
                Space {
                    left: x,
                    top: y,
                    right: x + size.width,
                    bottom: y + size.height,
                },
                thinnest,
            );
            self.draft.push(spot);
        }
        true
    }

    /// An item is turned only if that gives it an earlier position.
    fn first_spot(&self, rules: &Rules, item: usize) -> Option<Spot> {
        let spot = |rotated| {
            let reach = rules.reach(item, rotated);
            let position = self.first_corner(reach)?;
            Some(Spot {
                item,
                position,
                reach,
                rotated,
            })
        };
        let spots = [
            spot(false),
            rules.may_turn(item).then(|| spot(true)).flatten(),
        ];
        spots
            .into_iter()
            .flatten()
            .min_by_key(|spot| (spot.position.y, spot.position.x))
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

    /// Splits the spaces that `used` cuts. A part can lie only within another part or within a
    /// space that touches `used`, so pruning never compares all pairs.
    fn occupy(&mut self, used: Space, thinnest: u32) {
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
                Space {
                    right: used.left,
                    ..space
                },
                Space {
                    left: used.right,
                    ..space
                },
                Space {
                    bottom: used.top,
                    ..space
                },
                Space {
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
            let covers = |other: &Space| other.contains(&part);
            if !parts.iter().any(covers) && !touching.iter().any(covers) {
                touching.push(part);
                self.free.push(part);
            }
        }
    }
}
