//! Joins the pivots, borders and boxes that a sprite's files give it, each at its own scale.

use std::collections::HashMap;

use crate::atlas::{BoxData, FrameMeta, Scale, Scaling};
use crate::options::settings::PageSetPlan;
use crate::runtime::{NineSlice, Pivot, Size};

/// Attributes in the pixels of the file that gives them.
#[derive(Clone)]
pub(super) struct Attributes {
    pub meta: FrameMeta,
    /// The sprite's size in that file.
    pub size: Size,
    pub density: Scale,
}

impl Attributes {
    /// In the pixels of the first resolution, in which the sprite has `size`.
    pub(super) fn on_pages(&self, size: Size, plan: &PageSetPlan) -> FrameMeta {
        self.meta.scaled(Scaling {
            from: self.size,
            to: size,
            factor: plan.density(0) / self.density.0,
            unit: plan.unit,
        })
    }
}

/// `meta`, and whatever it lacks of `fallback`.
pub(super) fn completed(meta: FrameMeta, fallback: FrameMeta) -> FrameMeta {
    let mut marks = fallback.marks;
    marks.overlay(&meta.marks);
    FrameMeta {
        pivot: meta.pivot.or(fallback.pivot),
        nine_slice: meta.nine_slice.or(fallback.nine_slice),
        marks,
        hit_mask: meta.hit_mask.or(fallback.hit_mask),
    }
}

/// Names an attribute that both have, and in which they are more than `slack` pixels apart.
pub(super) fn disagreement(one: &FrameMeta, other: &FrameMeta, slack: u32) -> Option<String> {
    fn differ<const N: usize>(one: [i64; N], other: [i64; N], slack: i64) -> bool {
        (0..N).any(|at| (one[at] - other[at]).abs() > slack)
    }
    let borders = |nine_slice: NineSlice| {
        let sides = nine_slice.borders();
        [sides.left, sides.top, sides.right, sides.bottom].map(i64::from)
    };
    let edges = |&BoxData { x, y, size, .. }: &BoxData| {
        let (x, y) = (i64::from(x), i64::from(y));
        [x, y, x + i64::from(size.width), y + i64::from(size.height)]
    };
    if let (Some(a), Some(b)) = (one.pivot, other.pivot)
        && differ(
            [a.x, a.y],
            [b.x, b.y],
            Pivot::from_pixels(slack.into(), 0.0).x,
        )
    {
        return Some("pivot".into());
    }
    if let (Some(a), Some(b)) = (one.nine_slice, other.nine_slice)
        && differ(borders(a), borders(b), slack.into())
    {
        return Some("nine-slice".into());
    }
    // Slices that share a name cannot be paired, so they are not compared.
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for named in &other.marks.boxes {
        by_name.entry(&named.name).or_default().push(edges(named));
    }
    let is_off = |named: &&BoxData| match by_name.get(&named.name).map(Vec::as_slice) {
        Some(&[only]) => differ(edges(named), only, slack.into()),
        _ => false,
    };
    let named = one.marks.boxes.iter().find(is_off)?;
    Some(format!("box {:?}", named.name))
}
