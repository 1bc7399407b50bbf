//! Positions in a chunk, whose subimages lie one after another in a single array of pixels.

use alloc::vec::Vec;

use crate::atlas::CollectVec;
use crate::runtime::Size;

/// Where a subimage lies in its chunk's pixels.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
    pub width: usize,
}

pub(super) fn spans(sizes: &[Size]) -> Vec<Span> {
    let mut end = 0;
    let span = |size: &Size| {
        let start = end;
        end += size.area() as usize;
        Span {
            start,
            end,
            width: size.width as usize,
        }
    };
    sizes.iter().map(span).collect_vec()
}

/// The last far copy, which a later run can continue. If its source has another width than the
/// subimage being coded, the distance changes by `drift` with each row.
#[derive(Clone, Copy, Default)]
pub(super) struct FarCopy {
    distance: i64,
    row: i64,
    drift: i64,
}

impl FarCopy {
    pub(super) fn new(spans: &[Span], span: Span, at: usize, distance: usize) -> Self {
        let source = spans[spans.partition_point(|span| span.end + distance <= at)];
        Self {
            distance: distance as i64,
            row: ((at - span.start) / span.width) as i64,
            drift: span.width as i64 - source.width as i64,
        }
    }

    /// The distance that continues the copy at `at`, or 0 if that would leave the chunk.
    #[inline(always)]
    pub(super) fn distance(&self, span: Span, at: usize) -> usize {
        let distance =
            self.distance + (((at - span.start) / span.width) as i64 - self.row) * self.drift;
        if distance < 0 || distance > at as i64 {
            0
        } else {
            distance as usize
        }
    }
}
