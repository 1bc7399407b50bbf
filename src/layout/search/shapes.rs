//! The items of one search, merged by size and indexed for the question "what fits this gap?".

use crate::atlas::CollectVec;
use crate::host::parallel;
use crate::layout::constraints::Constraints;
use crate::runtime::Size;

/// Items that are interchangeable, because their size and constraints are the same.
#[derive(Clone)]
pub(super) struct SizeClass {
    /// The items, in input order.
    pub items: Vec<usize>,
    required: bool,
    /// Its shapes, upright and turned; the same one twice if it has only one.
    pub shapes: [usize; 2],
}

/// A class in one orientation.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub class: usize,
    pub rotated: bool,
    pub required: bool,
    /// The size with padding and alignment, which ends where the next item can start.
    pub width: usize,
    pub height: usize,
    /// The size with padding, which must lie within the room. It is less than the size above only
    /// when items are aligned.
    pub padded_width: usize,
    pub padded_height: usize,
    pub area: u64,
    pub log_width: i32,
    pub log_height: i32,
}

/// Every shape of one search. Required shapes come first, and then the hardest to place, so a low
/// index is a good default choice.
pub(super) struct ShapeTable {
    pub classes: Box<[SizeClass]>,
    pub shapes: Box<[Shape]>,
    pub widths: SideIndex,
    pub heights: SideIndex,
    /// How many words a bit set of shapes takes.
    pub words: usize,
    pub count: usize,
    pub area: u64,
    pub required_area: u64,
}

/// Shapes by the length of one side.
pub(super) struct SideIndex {
    /// The distinct lengths, ascending.
    pub lengths: Box<[usize]>,
    /// The longest of them.
    pub longest: usize,
    /// For each length up to the longest, the first shape that has it, or `NONE`.
    pub first: Box<[usize]>,
    /// For each shape, the next with the same length, or `NONE`.
    pub next: Box<[usize]>,
    /// For each length up to the longest, the start in `sets` of the bit set of shapes that fit
    /// within that length.
    pub fitting: Box<[usize]>,
    pub sets: Box<[u64]>,
}

pub(super) const NONE: usize = usize::MAX;

impl ShapeTable {
    /// The items as they are, and mirrored in the diagonal so that rows become columns.
    pub fn both_ways(
        constraints: &Constraints,
        required: &[usize],
        optional: &[usize],
    ) -> [Self; 2] {
        let mut keyed = Vec::with_capacity(required.len() + optional.len());
        for (items, is_optional) in [(required, false), (optional, true)] {
            for &item in items {
                let Size { width, height } = constraints.items[item].size;
                // One integer sorts much faster than a tuple when unoptimised.
                let key = u64::from(is_optional) << 63
                    | u64::from(constraints.may_turn(item)) << 62
                    | u64::from(width) << 31
                    | u64::from(height);
                keyed.push((key, item));
            }
        }
        keyed.sort_by_key(|&(key, _)| key);
        let class = |run: &[(u64, usize)]| SizeClass {
            items: run.iter().map(|&(_, item)| item).collect_vec(),
            required: run[0].0 >> 63 == 0,
            shapes: [NONE; 2],
        };
        let classes: Box<[SizeClass]> = keyed.chunk_by(|a, b| a.0 == b.0).map(class).collect();
        parallel::join(
            || Self::new(constraints, classes.clone(), false),
            || Self::new(constraints, classes.clone(), true),
        )
        .into()
    }

    fn new(constraints: &Constraints, mut classes: Box<[SizeClass]>, transposed: bool) -> Self {
        let mut shapes = Vec::new();
        let (mut count, mut area, mut required_area) = (0, 0, 0);
        for (
            class,
            SizeClass {
                items, required, ..
            },
        ) in classes.iter().enumerate()
        {
            let shape = |rotated: bool| {
                let padded_size = constraints.padded_size(items[0], rotated != transposed);
                let size = constraints.aligned(padded_size);
                Shape {
                    class,
                    rotated,
                    required: *required,
                    width: size.width as usize,
                    height: size.height as usize,
                    padded_width: padded_size.width as usize,
                    padded_height: padded_size.height as usize,
                    area: size.area(),
                    log_width: log(size.width),
                    log_height: log(size.height),
                }
            };
            let upright = shape(false);
            shapes.push(upright);
            if constraints.may_turn(items[0]) && upright.padded_width != upright.padded_height {
                shapes.push(shape(true));
            }
            let total = upright.area * items.len() as u64;
            count += items.len();
            area += total;
            required_area += if *required { total } else { 0 };
        }
        shapes.sort_by_cached_key(|shape| {
            u64::from(!shape.required) << 63 | ((1 << 62) - difficulty(shape))
        });

        for (index, shape) in shapes.iter().enumerate() {
            let slots = &mut classes[shape.class].shapes;
            *slots = [slots[0].min(index), index];
        }
        Self {
            classes,
            widths: SideIndex::new(&shapes, |shape| (shape.width, shape.padded_width)),
            heights: SideIndex::new(&shapes, |shape| (shape.height, shape.padded_height)),
            words: shapes.len().div_ceil(64),
            shapes: shapes.into(),
            count,
            area,
            required_area,
        }
    }
}

impl SideIndex {
    /// `side` gives a shape's length along this axis, with and without alignment.
    fn new(shapes: &[Shape], side: impl Fn(&Shape) -> (usize, usize)) -> Self {
        let longest = shapes.iter().map(|shape| side(shape).0).max().unwrap_or(0);
        let mut first: Box<[usize]> = vec![NONE; longest + 1].into();
        let mut next: Box<[usize]> = vec![NONE; shapes.len()].into();
        let (mut first_padded, mut next_padded) = (first.clone(), next.clone());
        for (index, shape) in shapes.iter().enumerate().rev() {
            let (length, padded_size) = side(shape);
            next[index] = std::mem::replace(&mut first[length], index);
            next_padded[index] = std::mem::replace(&mut first_padded[padded_size], index);
        }

        let words = shapes.len().div_ceil(64);
        let mut sets = vec![0; words];
        let mut fitting: Box<[usize]> = vec![0; longest + 1].into();
        let (mut lengths, mut start, mut length) = (Vec::new(), 0, 0);
        while length <= longest {
            let mut shape = first_padded[length];
            if shape != NONE {
                sets.extend_from_within(start..);
                start += words;
            }
            while shape != NONE {
                sets[start + shape / 64] |= 1 << (shape % 64);
                shape = next_padded[shape];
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

/// How hard a shape is to place late in a fill. Large shapes are hard, and tall ones more so.
fn difficulty(shape: &Shape) -> u64 {
    let height = shape.height as u64;
    shape.area * 3 + height * height * 7
}

/// The base-2 logarithm in 256ths, linear between powers of two.
fn log(length: u32) -> i32 {
    let whole = length.ilog2();
    (whole * 256 + ((length << 8) >> whole) - 256) as i32
}
