//! Named boxes and points as plain data.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::collect::CollectVec;
use crate::runtime::{NamedBox, NamedPoint, Pivot, Size};

/// The boxes and points of a sprite, or those that one step of an animation adds to its sprite's.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct MarkList {
    pub boxes: Vec<BoxData>,
    pub points: Vec<PointData>,
}

/// A named rectangle, which may stick out of its sprite.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BoxData {
    pub name: String,
    pub x: i32,
    pub y: i32,
    pub size: Size,
}

impl From<&NamedBox<'_>> for BoxData {
    fn from(named: &NamedBox<'_>) -> Self {
        Self {
            name: named.name().into(),
            x: named.x(),
            y: named.y(),
            size: named.size(),
        }
    }
}

/// A named point, which may lie outside its sprite.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PointData {
    pub name: String,
    pub position: Pivot,
}

impl From<&NamedPoint<'_>> for PointData {
    fn from(named: &NamedPoint<'_>) -> Self {
        Self {
            name: named.name().into(),
            position: named.exact_position(),
        }
    }
}

impl MarkList {
    pub(crate) fn is_empty(&self) -> bool {
        self.boxes.is_empty() && self.points.is_empty()
    }

    #[cfg(feature = "build")]
    pub(crate) fn len(&self) -> usize {
        self.boxes.len() + self.points.len()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let boxes = self.boxes.iter().map(|it| it.name.as_str());
        boxes.chain(self.points.iter().map(|it| it.name.as_str()))
    }

    /// What they count towards a limit.
    pub(crate) fn cost(&self) -> usize {
        self.names().map(cost_of_name).sum()
    }

    /// Adds those of `later`, each in place of any of its name.
    pub(crate) fn overlay(&mut self, later: &Self) {
        self.remove_namesakes(later);
        self.boxes.extend_from_slice(&later.boxes);
        self.points.extend_from_slice(&later.points);
    }

    /// Removes each box that has the name of a box of `other`, and likewise the points.
    pub(crate) fn remove_namesakes(&mut self, other: &Self) {
        if self.is_empty() {
            return;
        }
        let (mut boxes, mut points) = (BTreeSet::new(), BTreeSet::new());
        boxes.extend(other.boxes.iter().map(|it| &it.name));
        points.extend(other.points.iter().map(|it| &it.name));
        self.boxes.retain(|it| !boxes.contains(&it.name));
        self.points.retain(|it| !points.contains(&it.name));
    }

    /// The same in the runtime's types, for a sprite or for a `step` of the named animation.
    pub(crate) fn lent<'a>(&'a self, step: Option<(&'a str, usize)>) -> LentMarks<'a> {
        let (boxes, points) = (self.boxes.iter(), self.points.iter());
        LentMarks {
            step,
            boxes: (boxes.map(|it| NamedBox::new(&it.name, it.x, it.y, it.size))).collect_vec(),
            points: (points.map(|it| NamedPoint::exact(&it.name, it.position))).collect_vec(),
        }
    }
}

/// What a cue, a box or a point counts as. A long name counts as several, since each use copies it.
pub(crate) fn cost_of_name(name: &str) -> usize {
    1 + name.len() / 64
}

pub(crate) struct LentMarks<'a> {
    pub boxes: Vec<NamedBox<'a>>,
    pub points: Vec<NamedPoint<'a>>,
    pub step: Option<(&'a str, usize)>,
}

/// Whether a slice's name says that its pivot is the sprite's, whatever pivots other slices have.
#[cfg(feature = "formats")]
pub(crate) fn names_the_pivot(slice: &str) -> bool {
    slice.eq_ignore_ascii_case("pivot") || slice.eq_ignore_ascii_case("origin")
}
