//! The items of one search, merged by size and indexed for the question "what fits this gap?".

use crate::layout::rules::Rules;
use crate::runtime::Size;

/// Items that are interchangeable.
#[derive(Clone)]
pub(super) struct Kind {
    /// In the order given.
    pub items: Vec<usize>,
    required: bool,
    /// Its shapes, upright and turned; the same one twice if it has only one.
    pub shapes: [usize; 2],
}

/// A kind in one orientation.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub kind: usize,
    pub rotated: bool,
    pub required: bool,
    /// The size up to where the next item can start.
    pub width: usize,
    pub height: usize,
    /// The size that must lie within the room. It is less only under alignment.
    pub reach_width: usize,
    pub reach_height: usize,
    pub area: u64,
    pub log_width: i32,
    pub log_height: i32,
}

/// Required shapes come first, then the most awkward, so a low index is a good default choice.
pub(super) struct Catalogue {
    pub kinds: Box<[Kind]>,
    pub shapes: Box<[Shape]>,
    pub widths: Index,
    pub heights: Index,
    /// The length of a bit set of shapes.
    pub words: usize,
    pub count: usize,
    pub area: u64,
    pub required_area: u64,
}

/// Shapes by the length of one side.
pub(super) struct Index {
    /// The distinct lengths, ascending.
    pub lengths: Box<[usize]>,
    /// The longest of them.
    pub longest: usize,
    /// For each length up to the longest, the first shape that has it, or `NONE`.
    pub first: Box<[usize]>,
    /// For each shape, the next with the same length, or `NONE`.
    pub next: Box<[usize]>,
    /// For each length up to the longest, where in `sets` the shapes that fit within it start.
    pub fitting: Box<[usize]>,
    pub sets: Box<[u64]>,
}

pub(super) const NONE: usize = usize::MAX;

impl Catalogue {
    /// The items as they are, and mirrored in the diagonal so that rows become columns.
    pub fn both_ways(rules: &Rules, required: &[usize], optional: &[usize]) -> [Self; 2] {
        let mut keyed = Vec::with_capacity(required.len() + optional.len());
        for (items, is_optional) in [(required, false), (optional, true)] {
            for &item in items {
                let Size { width, height } = rules.items[item].size;
                // One integer sorts much faster than a tuple when unoptimised.
                let key = u64::from(is_optional) << 63
                    | u64::from(rules.may_turn(item)) << 62
                    | u64::from(width) << 31
                    | u64::from(height);
                keyed.push((key, item));
            }
        }
        keyed.sort_by_key(|&(key, _)| key);
        let kind = |run: &[(u64, usize)]| Kind {
            items: run.iter().map(|&(_, item)| item).collect(),
            required: run[0].0 >> 63 == 0,
            shapes: [NONE; 2],
        };
        let kinds: Box<[Kind]> = keyed.chunk_by(|a, b| a.0 == b.0).map(kind).collect();
        rayon::join(
            || Self::new(rules, kinds.clone(), false),
            || Self::new(rules, kinds.clone(), true),
        )
        .into()
    }

    fn new(rules: &Rules, mut kinds: Box<[Kind]>, transposed: bool) -> Self {
        let mut shapes = Vec::new();
        let (mut count, mut area, mut required_area) = (0, 0, 0);
        for (
            kind,
            Kind {
                items, required, ..
            },
        ) in kinds.iter().enumerate()
        {
            let shape = |rotated: bool| {
                let reach = rules.reach(items[0], rotated != transposed);
                let size = rules.aligned(reach);
                Shape {
                    kind,
                    rotated,
                    required: *required,
                    width: size.width as usize,
                    height: size.height as usize,
                    reach_width: reach.width as usize,
                    reach_height: reach.height as usize,
                    area: size.area(),
                    log_width: log(size.width),
                    log_height: log(size.height),
                }
            };
            let upright = shape(false);
            shapes.push(upright);
            if rules.may_turn(items[0]) && upright.reach_width != upright.reach_height {
                shapes.push(shape(true));
            }
            let total = upright.area * items.len() as u64;
            count += items.len();
            area += total;
            required_area += if *required { total } else { 0 };
        }
        shapes.sort_by_cached_key(|shape| {
            u64::from(!shape.required) << 63 | ((1 << 62) - awkwardness(shape))
        });

        for (index, shape) in shapes.iter().enumerate() {
            let slots = &mut kinds[shape.kind].shapes;
            *slots = [slots[0].min(index), index];
        }
        Self {
            kinds,
            widths: Index::new(&shapes, |shape| (shape.width, shape.reach_width)),
            heights: Index::new(&shapes, |shape| (shape.height, shape.reach_height)),
            words: shapes.len().div_ceil(64),
            shapes: shapes.into(),
            count,
            area,
            required_area,
        }
    }
}

impl Index {
    /// `side` gives a shape's length and its reach.
    fn new(shapes: &[Shape], side: impl Fn(&Shape) -> (usize, usize)) -> Self {
        let longest = shapes.iter().map(|shape| side(shape).0).max().unwrap_or(0);
        let mut first: Box<[usize]> = vec![NONE; longest + 1].into();
        let mut next: Box<[usize]> = vec![NONE; shapes.len()].into();
        let (mut first_reaching, mut next_reaching) = (first.clone(), next.clone());
        for (index, shape) in shapes.iter().enumerate().rev() {
            let (length, reach) = side(shape);
            next[index] = std::mem::replace(&mut first[length], index);
            next_reaching[index] = std::mem::replace(&mut first_reaching[reach], index);
        }

        let words = shapes.len().div_ceil(64);
        let mut sets = vec![0; words];
        let mut fitting: Box<[usize]> = vec![0; longest + 1].into();
        let (mut lengths, mut start, mut length) = (Vec::new(), 0, 0);
        while length <= longest {
            let mut shape = first_reaching[length];
            if shape != NONE {
                sets.extend_from_within(start..);
                start += words;
            }
            while shape != NONE {
                sets[start + shape / 64] |= 1 << (shape % 64);
                shape = next_reaching[shape];
            }
            fitting[length] = start;
            if first[length] != NONE {
                lengths.push(length);
            }
            length += 1;
        }
        Self {
            lengths: lengths.into(),
            longest,
            first,
            next,
            fitting,
            sets: sets.into(),
        }
    }
}

/// Large shapes are hard to place late, and tall ones more so.
fn awkwardness(shape: &Shape) -> u64 {
    let height = shape.height as u64;
    shape.area * 3 + height * height * 7
}

/// The base-2 logarithm in 256ths, linear between powers of two.
fn log(length: u32) -> i32 {
    let whole = length.ilog2();
    (whole * 256 + ((length << 8) >> whole) - 256) as i32
}
