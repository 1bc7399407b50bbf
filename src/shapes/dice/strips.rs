//! Covers a mask with a few rectangles that do not overlap.
//!
//! ```text
//! . . # # . .       . . A A . .
//! . . # # . .       . . A A . .      Rows are joined into the cheapest strips, each strip is
//! # # # # # #  ->   B B B B B B      cut the same way by columns, and so on until nothing
//! # # . . # #       C C . . D D      gains by another cut.
//! ```

use crate::atlas::CollectVec;
use crate::shapes::mask::{Bounds, Mask, Span};

/// Joining lines takes quadratic time, so more of them than this are first put in bands.
const MOST_BANDS: usize = 256;

/// What rectangles cost, in cells of a page.
#[derive(Clone, Copy, Hash)]
pub(super) struct Costs {
    /// The distance between two rectangles on a page.
    pub gap: i32,
    /// The cost of drawing one more quad.
    pub price: i64,
}

impl Costs {
    /// The cost of storing and drawing `bounds`.
    #[inline(always)]
    pub(super) fn of(self, bounds: Bounds) -> i64 {
        (bounds.right - bounds.left + self.gap) as i64
            * (bounds.bottom - bounds.top + self.gap) as i64
            + self.price
    }

    fn of_all(self, rectangles: &[Bounds]) -> i64 {
        rectangles.iter().map(|&bounds| self.of(bounds)).sum()
    }
}

#[derive(Clone, Copy)]
enum Lines {
    Rows,
    Columns,
}

impl Lines {
    fn other(self) -> Self {
        match self {
            Self::Rows => Self::Columns,
            Self::Columns => Self::Rows,
        }
    }
}

/// Rectangles that hold every set bit within `bounds`.
pub(super) fn cover(mask: &Mask, bounds: Bounds, costs: Costs) -> Vec<Bounds> {
    let Some(bounds) = mask.trim(bounds) else {
        return Vec::new();
    };
    let waste = bounds.width() as i64 * bounds.height() as i64 - mask.count(bounds);
    if waste <= costs.price {
        return vec![bounds];
    }
    let [by_rows, by_columns] = [Lines::Rows, Lines::Columns].map(|lines| {
        let mut rectangles = Vec::new();
        cut(mask, bounds, lines, costs, &mut rectangles);
        rectangles
    });
    let best = if costs.of_all(&by_rows) <= costs.of_all(&by_columns) {
        by_rows
    } else {
        by_columns
    };
    if best.len() == 1 && waste > HOLLOW * costs.price {
        let halves = halves(bounds).map(|half| cover(mask, half, costs)).concat();
        if costs.of_all(&halves) < costs.of(bounds) {
            return halves;
        }
    }
    best
}

/// No single cut helps a hollow shape, such as a ring. So a rectangle that wastes this many prices
/// is also tried in halves.
const HOLLOW: i64 = 8;

fn halves(bounds: Bounds) -> [Bounds; 2] {
    let (mut first, mut second) = (bounds, bounds);
    if bounds.width() > bounds.height() {
        first.right = bounds.left + bounds.width() / 2;
        second.left = first.right;
    } else {
        first.bottom = bounds.top + bounds.height() / 2;
        second.top = first.bottom;
    }
    [first, second]
}

fn cut(mask: &Mask, bounds: Bounds, lines: Lines, costs: Costs, rectangles: &mut Vec<Bounds>) {
    let mut pending = vec![(bounds, lines)];
    while let Some((bounds, lines)) = pending.pop() {
        let (spans, first) = match lines {
            Lines::Rows => (mask.row_spans(bounds), bounds.top),
            Lines::Columns => (mask.column_spans(bounds), bounds.left),
        };
        let strips = cheapest_strips(&bands(&spans, first), costs);
        if strips.len() == 1 {
            rectangles.push(bounds);
            continue;
        }
        for strip in strips {
            let strip = match lines {
                Lines::Rows => strip,
                Lines::Columns => Bounds::new(strip.top, strip.left, strip.bottom, strip.right),
            };
            pending.push((strip, lines.other()));
        }
    }
}

/// The boxes round runs of lines that are not worth parting, laid as if the lines were rows.
fn bands(spans: &[Span], first: i32) -> Vec<Bounds> {
    let mut bands = Vec::with_capacity(spans.len());
    let (mut line, count) = (0, spans.len());
    while line < count {
        let (Span { start, end }, top) = (spans[line], line);
        line += 1;
        while line < count && spans[line].start == start && spans[line].end == end {
            line += 1;
        }
        if start < end {
            bands.push(Bounds {
                left: start,
                top: first + top as i32,
                right: end,
                bottom: first + line as i32,
            });
        }
    }
    if bands.len() <= MOST_BANDS {
        return bands;
    }
    (bands.chunks(bands.len().div_ceil(MOST_BANDS)))
        .filter_map(|run| run.iter().copied().reduce(Bounds::union))
        .collect_vec()
}

/// Joins neighbouring bands in the way that costs least, by dynamic programming.
fn cheapest_strips(bands: &[Bounds], costs: Costs) -> Vec<Bounds> {
    /// The best way to cover the bands before some band.
    #[derive(Clone, Copy)]
    struct Best {
        cost: i64,
        last_strip: Bounds,
        /// The band at which that strip starts.
        start: usize,
    }
    let nothing = Best {
        cost: 0,
        last_strip: Bounds::new(0, 0, 0, 0),
        start: 0,
    };
    let mut table = vec![nothing; bands.len() + 1];
    let (best, gap) = (table.as_mut_slice(), costs.gap as i64);
    let (mut end, count) = (1, bands.len());
    while end <= count {
        let (mut strip, mut start, mut least) = (bands[end - 1], end, i64::MAX);
        while start > 0 {
            start -= 1;
            let band = &bands[start];
            if band.left < strip.left {
                strip.left = band.left;
            }
            if band.right > strip.right {
                strip.right = band.right;
            }
            strip.top = band.top;
            let width = (strip.right - strip.left) as i64 + gap;
            let bare = best[start].cost + width * (strip.bottom - strip.top) as i64;
            // Any taller strip costs at least this much.
            if bare > least {
                break;
            }
            let cost = bare + width * gap + costs.price;
            if cost <= least {
                least = cost;
                best[end] = Best {
                    cost,
                    last_strip: strip,
                    start,
                };
            }
        }
        end += 1;
    }
    let (mut strips, mut end) = (Vec::new(), count);
    while end > 0 {
        strips.push(best[end].last_strip);
        end = best[end].start;
    }
    strips
}
