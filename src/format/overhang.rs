//! Frames that reach outside their own untrimmed size.
//!
//! People nudge a frame by editing its offset, and TexturePacker pads the frames of a scaled sheet.
//! Engines draw such a frame whole, so its untrimmed size grows to hold it.

use std::borrow::Cow;

use super::geometry::{Extent, Position, ROUNDING_NOISE};
use super::model::{Descriptor, FrameEntry, insets};
use crate::atlas::MaskData;
use crate::runtime::{Insets, NineSlice};

impl Descriptor {
    /// This, with every untrimmed size grown to hold its frame.
    pub(super) fn without_overhangs(&self) -> Cow<'_, Self> {
        let mut grown = Cow::Borrowed(self);
        for (index, frame) in self.frames.iter().enumerate() {
            if let Some(frame) = frame.grown() {
                grown.to_mut().frames[index] = frame;
            }
        }
        grown
    }
}

impl FrameEntry {
    /// This frame in an untrimmed size that holds it, unless it fits already. Its pivot, boxes,
    /// nine-slice and hit mask stay on the same pixels.
    pub(super) fn grown(&self) -> Option<Self> {
        let (offset, source, size) = (self.trim?.offset, self.source_size(), self.size());
        let sides = [
            -offset.x,
            -offset.y,
            offset.x + size.width - source.width,
            offset.y + size.height - source.height,
        ];
        let sides = sides.map(|side| if side > ROUNDING_NOISE { side } else { 0.0 });
        if sides == [0.0; 4] {
            return None;
        }
        let [left, top, right, bottom] = sides;
        let shifted = |point: Position| Position::new(point.x + left, point.y + top);
        let widened = |old: Insets| {
            let old = [old.left, old.top, old.right, old.bottom];
            insets(std::array::from_fn(|side| {
                f64::from(old[side]) + sides[side]
            }))
        };

        let mut frame = self.clone();
        let source = Extent::new(left + source.width + right, top + source.height + bottom);
        frame.set_trim(shifted(offset), source);
        frame.pivot = self.pivot.map(shifted);
        frame.nine_slice = self.nine_slice.map(|old| {
            let new = NineSlice::new(widened(old.borders()));
            (old.padding()).map_or(new, |padding| new.with_padding(widened(padding)))
        });
        for named in &mut frame.boxes {
            named.rect.x += left;
            named.rect.y += top;
        }
        for named in &mut frame.points {
            named.position = shifted(named.position);
        }
        if let Some(MaskData { area, .. }) = &mut frame.hit_mask {
            area.x = area.x.saturating_add(left as u32);
            area.y = area.y.saturating_add(top as u32);
        }
        Some(frame)
    }

    /// The centre of the untrimmed size that the file gave, as a point in the grown one.
    pub(super) fn centre_once_grown(&self) -> Option<Position> {
        let pivot = Some(self.source_size().point_at(Position::new(0.5, 0.5)));
        self.grown()?;
        Self {
            pivot,
            ..self.clone()
        }
        .grown()?
        .pivot
    }
}
