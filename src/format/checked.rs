//! The view of a descriptor that every writer is given: checked, rounded and grouped by page.

use std::borrow::Cow;

use super::geometry::Position;
use super::kind::Format;
use super::model::{Descriptor, FrameEntry, PageEntry};
use super::to_atlas::RoundedFrame;
use crate::atlas::{AnimationEntry, PieceData};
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

/// A frame as one page lists it.
pub(super) struct CheckedFrame<'a> {
    /// Its index in the descriptor's frames.
    pub index: usize,
    pub name: &'a str,
    pub entry: &'a FrameEntry,
    pub rounded: RoundedFrame,
    /// Those of its pieces that the page holds.
    pub pieces: Vec<PieceData>,
}

impl<'a> CheckedDescriptor<'a> {
    /// The animations that each page's file lists: those that start on it.
    pub fn animations_by_page(&self) -> Vec<Vec<&'a AnimationEntry>> {
        let mut by_page = vec![Vec::new(); self.pages.len()];
        for animation in self.animations {
            by_page[self.descriptor.frames[animation.frames[0]].page].push(animation);
        }
        by_page
    }

    /// Whether the frames of `animation` lie on several pages.
    pub fn spans_pages(&self, animation: &AnimationEntry) -> bool {
        let page_of = |frame: usize| self.descriptor.frames[frame].page;
        let first = page_of(animation.frames[0]);
        animation.frames.iter().any(|&it| page_of(it) != first)
    }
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
