//! Boxes and points, between a descriptor's fractions and an atlas's whole numbers.

use std::collections::HashSet;

use super::geometry::{Position, ROUNDING_NOISE, Region};
use super::model::{BoxEntry, PointEntry};
use crate::atlas::{BoxData, CollectVec, MarkList, PointData};
use crate::runtime::{Animation, Atlas, Frame, NamedBox, NamedPoint, Pivot, Size};

impl From<Pivot> for Position {
    fn from(point: Pivot) -> Self {
        let [x, y] = point.to_exact_pixels();
        Self::new(x, y)
    }
}

impl MarkList {
    pub(crate) fn of(boxes: &[NamedBox<'_>], points: &[NamedPoint<'_>]) -> Self {
        Self {
            boxes: boxes.iter().map(BoxData::from).collect_vec(),
            points: points.iter().map(PointData::from).collect_vec(),
        }
    }

    pub(super) fn of_frame(frame: &Frame<'_>) -> Self {
        Self::of(frame.boxes(), frame.points())
    }

    /// What each step of `animation` adds to its frame in `atlas`. It is empty if none adds anything.
    pub(super) fn of_steps(animation: &Animation<'_>, atlas: Atlas<'_>) -> Vec<Self> {
        let added = |step: &Frame<'_>| match atlas.frames().get(step.index()) {
            Some(frame) if frame.marks != step.marks => {
                let mut own = Self::of_frame(step);
                own.remove_copies(&Self::of_frame(frame));
                own
            }
            _ => Self::default(),
        };
        let mut steps = animation.frames().iter().map(added).collect_vec();
        Self::drop_empty_at_end(&mut steps);
        steps
    }

    /// The list for an animation's steps ends with the last that has any marks.
    pub(crate) fn drop_empty_at_end(steps: &mut Vec<Self>) {
        while steps.pop_if(|it| it.is_empty()).is_some() {}
    }

    /// Boxes are rounded outward.
    pub(super) fn from_entries(boxes: &[BoxEntry], points: &[PointEntry]) -> Self {
        let named_box = |BoxEntry { name, rect }: &BoxEntry| {
            let (x, y) = (rect.x.floor(), rect.y.floor());
            let [width, height] = [rect.x + rect.width - x, rect.y + rect.height - y]
                .map(|length| (length - ROUNDING_NOISE).ceil() as u32);
            BoxData {
                name: name.clone(),
                x: x as i32,
                y: y as i32,
                size: Size::new(width, height),
            }
        };
        let point = |PointEntry { name, position }: &PointEntry| PointData {
            name: name.clone(),
            position: Pivot::from_pixels(position.x, position.y),
        };
        Self {
            boxes: boxes.iter().map(named_box).collect_vec(),
            points: points.iter().map(point).collect_vec(),
        }
    }

    pub(super) fn box_entries(&self) -> Vec<BoxEntry> {
        let entry = |BoxData { name, x, y, size }: &BoxData| {
            let corner = Position::new((*x).into(), (*y).into());
            BoxEntry::new(name, Region::at(corner, (*size).into()))
        };
        self.boxes.iter().map(entry).collect_vec()
    }

    pub(super) fn point_entries(&self) -> Vec<PointEntry> {
        let entry = |named: &PointData| PointEntry::new(&named.name, named.position.into());
        self.points.iter().map(entry).collect_vec()
    }

    /// Removes those that `other` has too, with the same name and in the same place, and gives them.
    pub(crate) fn remove_copies(&mut self, other: &Self) -> Self {
        let boxes: HashSet<_> = other.boxes.iter().collect();
        let points: HashSet<_> = other.points.iter().collect();
        Self {
            boxes: self
                .boxes
                .extract_if(.., |it| boxes.contains(it))
                .collect_vec(),
            points: self
                .points
                .extract_if(.., |it| points.contains(it))
                .collect_vec(),
        }
    }
}
