//! The view of a descriptor that every writer is given: checked, rounded and grouped by page.

use std::borrow::Cow;

use super::exact::RoundedFrame;
use super::kind::Format;
use super::model::{Descriptor, FrameEntry, PageEntry, Position};
use crate::atlas::AnimationEntry;
use crate::runtime::{Rotation, Size};

/// A checked descriptor, ready to be written in `format`.
pub(super) struct CheckedDescriptor<'a> {
    pub format: Format,
    pub descriptor: &'a Descriptor,
    /// One for each frame, as the format will spell it.
    pub names: &'a [Cow<'a, str>],
    /// With distinct names.
    pub animations: &'a [AnimationEntry],
    pub pages: Vec<CheckedPage<'a>>,
    pub file_names: &'a [String],
}

pub(super) struct CheckedPage<'a> {
    pub index: usize,
    pub entry: &'a PageEntry,
    pub image: String,
    pub size: Size,
    pub frames: Vec<CheckedFrame<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct CheckedFrame<'a> {
    /// Its index in the descriptor's frames.
    pub index: usize,
    pub name: &'a str,
    pub entry: &'a FrameEntry,
    pub rounded: RoundedFrame,
}

impl CheckedFrame<'_> {
    pub fn is_rotated(&self) -> bool {
        self.entry.rotation != Rotation::None
    }

    /// The pivot as a fraction of the untrimmed size.
    pub fn anchor(&self) -> Option<Position> {
        let source = self.rounded.source_size;
        self.entry.pivot.map(|pivot| {
            Position::new(
                pivot.x / f64::from(source.width.max(1)),
                pivot.y / f64::from(source.height.max(1)),
            )
        })
    }
}
