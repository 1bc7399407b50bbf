//! Lends the runtime's borrowing types out of an atlas's plain data.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use self_cell::self_cell;

use super::data::InvalidAtlas;
use super::{AtlasData, BoxData};
use crate::runtime::{Animation, Atlas, Frame, NamedBox, Page};

// Each layer borrows from the ones below it: boxes from the data, frames from the boxes,
// and pages and animations from the frames.
type Boxes<'a> = Vec<Vec<NamedBox<'a>>>;

struct FrameLists<'a> {
    all: Vec<Frame<'a>>,
    by_page: Vec<Vec<Frame<'a>>>,
    by_animation: Vec<Vec<Frame<'a>>>,
}

struct Tables<'a> {
    pages: Vec<Page<'a>>,
    animations: Vec<Animation<'a>>,
}

self_cell!(
    struct WithBoxes {
        owner: AtlasData,
        #[covariant]
        dependent: Boxes,
    }
);

self_cell!(
    struct WithFrames {
        owner: WithBoxes,
        #[covariant]
        dependent: FrameLists,
    }
);

self_cell!(
    struct WithTables {
        owner: WithFrames,
        #[covariant]
        dependent: Tables,
    }
);

/// Owns what an [`Atlas`] borrows, as a `String` does for a `&str`.
pub struct OwnedAtlas(WithTables);

impl OwnedAtlas {
    /// Checks `data` and puts frames and animations in natural order. Equal names keep their order.
    pub(crate) fn new(mut data: AtlasData) -> Result<Self, InvalidAtlas> {
        data.check()?;
        data.sort();
        Ok(Self::from_sorted(data))
    }

    fn from_sorted(data: AtlasData) -> Self {
        let with_frames = WithFrames::new(WithBoxes::new(data, boxes), frame_lists);
        Self(WithTables::new(with_frames, tables))
    }

    /// The same view that a generated module's `atlas()` gives.
    pub fn atlas(&self) -> Atlas<'_> {
        let tables = self.0.borrow_dependent();
        let frames = &self.0.borrow_owner().borrow_dependent().all;
        Atlas::new(
            &tables.pages,
            frames,
            &tables.animations,
            self.data().alpha_mode,
        )
    }

    /// The plain data, in the atlas's order.
    pub(crate) fn data(&self) -> &AtlasData {
        self.0.borrow_owner().borrow_owner().borrow_owner()
    }
}

fn boxes(data: &AtlasData) -> Boxes<'_> {
    fn named(entry: &BoxData) -> NamedBox<'_> {
        NamedBox::new(&entry.name, entry.x, entry.y, entry.size)
    }
    data.frames
        .iter()
        .map(|frame| frame.meta.boxes.iter().map(named).collect())
        .collect()
}

fn frame_lists(below: &WithBoxes) -> FrameLists<'_> {
    let data = below.borrow_owner();
    let mut all = Vec::with_capacity(data.frames.len());
    let mut by_page = vec![Vec::new(); data.pages.len()];
    for (entry, boxes) in data.frames.iter().zip(below.borrow_dependent()) {
        let on_page = &mut by_page[entry.page];
        let frame = Frame::new(&entry.name, all.len() as u32, entry.rect)
            .with_page(
                entry.page as u32,
                data.pages[entry.page].size,
                on_page.len() as u32,
            )
            .with_source(entry.rotation, entry.source_size, entry.offset)
            .with_pivot(entry.pivot())
            .with_boxes(boxes);
        let frame = entry
            .meta
            .nine_slice
            .map_or(frame, |nine_slice| frame.with_nine_slice(nine_slice));
        on_page.push(frame);
        all.push(frame);
    }
    let by_animation = data
        .animations
        .iter()
        .map(|animation| animation.frames.iter().map(|&frame| all[frame]).collect())
        .collect();
    FrameLists {
        all,
        by_page,
        by_animation,
    }
}

fn tables(below: &WithFrames) -> Tables<'_> {
    let (data, lists) = (
        below.borrow_owner().borrow_owner(),
        below.borrow_dependent(),
    );
    let pages = data.pages.iter().zip(&lists.by_page);
    let animations = data.animations.iter().zip(&lists.by_animation);
    Tables {
        pages: pages
            .map(|(page, frames)| Page::new(&page.file_name, page.size, frames))
            .collect(),
        animations: animations
            .map(|(entry, frames)| {
                Animation::new(&entry.name, frames, &entry.durations)
                    .with_playback(entry.direction, entry.repeat)
            })
            .collect(),
    }
}

impl Clone for OwnedAtlas {
    fn clone(&self) -> Self {
        Self::from_sorted(self.data().clone())
    }
}

impl fmt::Debug for OwnedAtlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.atlas().fmt(f)
    }
}
