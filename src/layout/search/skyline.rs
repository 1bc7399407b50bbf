//! The skyline, which is the upper edge of what has been placed. The search thinks of a page as
//! filling upwards, from a floor at `y = 0` to a ceiling.

use super::heuristic::GapOrder;

/// A level stretch of the skyline, in a doubly linked list.
#[derive(Clone, Copy, Default)]
struct Segment {
    x: usize,
    y: usize,
    width: usize,
    previous: usize,
    next: usize,
}

/// The slot of the segment that stands for both side walls and closes the list into a ring.
pub(super) const WALL: usize = 0;

/// A segment that is lower than both its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub slot: usize,
    pub x: usize,
    pub y: usize,
    pub width: usize,
    /// The distance up to the ceiling.
    pub height: usize,
    /// How far the neighbours rise above it. A wall reaches the ceiling.
    pub left: usize,
    pub right: usize,
}

#[derive(Clone)]
pub(super) struct Skyline {
    segments: Box<[Segment]>,
    /// The first slot never used.
    fresh: usize,
    /// The first slot used and freed, linked by `next` up to `WALL`.
    freed: usize,
    ceiling: usize,
    /// The number of segments.
    pub count: usize,
}

impl Skyline {
    /// A bare floor that can be cut into `most` segments.
    pub fn new(width: usize, ceiling: usize, most: usize) -> Self {
        let wall = Segment {
            y: usize::MAX,
            previous: 1,
            next: 1,
            ..Segment::default()
        };
        let mut segments: Box<[Segment]> = [wall].repeat(most + 2).into();
        segments[1] = Segment {
            width,
            ..Segment::default()
        };
        Self {
            segments,
            fresh: 2,
            freed: WALL,
            ceiling,
            count: 1,
        }
    }

    /// The slot of the gap that `gap_order` wants filled next, or `WALL` if the page is full.
    pub fn next_gap(&self, gap_order: &GapOrder) -> usize {
        let segments = &*self.segments;
        let (mut best, mut least) = (WALL, usize::MAX);
        let mut slot = segments[WALL].next;
        let mut falling = true;
        while slot != WALL {
            let segment = &segments[slot];
            let rising = segments[segment.next].y > segment.y;
            if falling && rising && segment.y < self.ceiling {
                let key = segment.y * GapOrder::UNIT
                    + segment.x * gap_order.slope
                    + segment.width * gap_order.narrowness;
                if key < least {
                    best = slot;
                    least = key;
                }
            }
            falling = !rising;
            slot = segment.next;
        }
        best
    }

    pub fn gap(&self, slot: usize) -> Gap {
        let segment = &self.segments[slot];
        let (left, right) = (
            self.segments[segment.previous].y,
            self.segments[segment.next].y,
        );
        Gap {
            slot,
            x: segment.x,
            y: segment.y,
            width: segment.width,
            height: self.ceiling - segment.y,
            left: if left < self.ceiling {
                left
            } else {
                self.ceiling
            } - segment.y,
            right: if right < self.ceiling {
                right
            } else {
                self.ceiling
            } - segment.y,
        }
    }

    /// Raises the stretch of `width` at `x`, which is at one end of the segment in `slot`, to `top`.
    pub fn raise(&mut self, slot: usize, x: usize, width: usize, top: usize) {
        let raised = if width == self.segments[slot].width {
            slot
        } else if x == self.segments[slot].x {
            self.split(slot, x + width);
            slot
        } else {
            self.split(slot, x)
        };
        self.segments[raised].y = top;
        let Segment { previous, next, .. } = self.segments[raised];
        if self.segments[next].y == top {
            self.absorb_next(raised);
        }
        if self.segments[previous].y == top {
            self.absorb_next(previous);
        }
    }

    /// Cuts a segment at `x` and returns the slot of the right-hand part.
    fn split(&mut self, slot: usize, x: usize) -> usize {
        let mut new = self.freed;
        if new == WALL {
            new = self.fresh;
            self.fresh += 1;
        } else {
            self.freed = self.segments[new].next;
        }
        let left = &mut self.segments[slot];
        let right = Segment {
            x,
            y: left.y,
            width: left.x + left.width - x,
            previous: slot,
            next: left.next,
        };
        left.width -= right.width;
        left.next = new;
        self.segments[right.next].previous = new;
        self.segments[new] = right;
        self.count += 1;
        new
    }

    fn absorb_next(&mut self, slot: usize) {
        let gone = self.segments[slot].next;
        let Segment { width, next, .. } = self.segments[gone];
        self.segments[slot].width += width;
        self.segments[slot].next = next;
        self.segments[next].previous = slot;
        self.segments[gone].next = self.freed;
        self.freed = gone;
        self.count -= 1;
    }
}
