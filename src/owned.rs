//! An atlas that owns its names and lists, for one that is made or loaded at run time.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use self_cell::self_cell;

use crate::runtime::{
    AlphaMode, Animation, Atlas, Direction, Frame, NamedBox, NineSlice, Page, Pivot, Point, Rect,
    Repeat, Rotation, Size, natural_order,
};

/// How long a frame of an animation shows if nothing says.
#[cfg(feature = "formats")]
pub(crate) const DEFAULT_DURATION: Duration = Duration::from_millis(100);

/// An atlas as plain data, in any order.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct AtlasParts {
    pub pages: Vec<PagePart>,
    pub frames: Vec<FramePart>,
    pub animations: Vec<AnimationPart>,
    pub alpha_mode: AlphaMode,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct PagePart {
    pub file_name: String,
    pub size: Size,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct FramePart {
    pub name: String,
    pub page: usize,
    pub rect: Rect,
    pub rotation: Rotation,
    pub source_size: Size,
    pub offset: Point,
    pub pivot: Pivot,
    pub nine_slice: Option<NineSlice>,
    pub boxes: Vec<BoxPart>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct BoxPart {
    pub name: String,
    pub x: i32,
    pub y: i32,
    pub size: Size,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct AnimationPart {
    pub name: String,
    /// Places in [`AtlasParts::frames`].
    pub frames: Vec<usize>,
    pub durations: Vec<Duration>,
    pub direction: Direction,
    pub repeat: Repeat,
}

/// Why some parts make no atlas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum InvalidParts {
    OutsidePage { frame: String },
    OutsideSource { frame: String },
    BrokenAnimation { animation: String },
}

impl fmt::Display for InvalidParts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutsidePage { frame } => write!(f, "frame {frame:?} lies outside its page"),
            Self::OutsideSource { frame } => {
                write!(f, "frame {frame:?} lies outside its untrimmed size")
            }
            Self::BrokenAnimation { animation } => {
                write!(
                    f,
                    "animation {animation:?} is empty or names a frame that does not exist"
                )
            }
        }
    }
}

impl AtlasParts {
    fn check(&self) -> Result<(), InvalidParts> {
        for part in &self.frames {
            if !self
                .pages
                .get(part.page)
                .is_some_and(|page| part.rect.is_inside(page.size))
            {
                return Err(InvalidParts::OutsidePage {
                    frame: part.name.clone(),
                });
            }
            if !Rect::at(part.offset, part.rotation.apply(part.rect.size()))
                .is_inside(part.source_size)
            {
                return Err(InvalidParts::OutsideSource {
                    frame: part.name.clone(),
                });
            }
        }
        for part in &self.animations {
            if part.frames.is_empty()
                || part.frames.len() != part.durations.len()
                || part.frames.iter().any(|&frame| frame >= self.frames.len())
            {
                return Err(InvalidParts::BrokenAnimation {
                    animation: part.name.clone(),
                });
            }
        }
        Ok(())
    }

    fn sort(&mut self) {
        self.animations
            .sort_by(|a, b| natural_order(&a.name, &b.name));
        let mut frames: Vec<_> = self.frames.drain(..).enumerate().collect();
        frames.sort_by(|(_, a), (_, b)| natural_order(&a.name, &b.name));
        let mut moved_to = vec![0; frames.len()];
        for (old_index, frame) in frames {
            moved_to[old_index] = self.frames.len();
            self.frames.push(frame);
        }
        for frame in self
            .animations
            .iter_mut()
            .flat_map(|animation| &mut animation.frames)
        {
            *frame = moved_to[*frame];
        }
    }
}

// Each layer borrows from the ones below it: boxes from the parts, frames from the boxes,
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
        owner: AtlasParts,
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
    /// Checks `parts` and puts frames and animations in natural order. Equal names keep their order.
    pub(crate) fn new(mut parts: AtlasParts) -> Result<Self, InvalidParts> {
        parts.check()?;
        parts.sort();
        Ok(Self::from_sorted(parts))
    }

    fn from_sorted(parts: AtlasParts) -> Self {
        let with_frames = WithFrames::new(WithBoxes::new(parts, boxes), frame_lists);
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
            self.parts().alpha_mode,
        )
    }

    /// The plain data, in the atlas's order.
    pub(crate) fn parts(&self) -> &AtlasParts {
        self.0.borrow_owner().borrow_owner().borrow_owner()
    }
}

fn boxes(parts: &AtlasParts) -> Boxes<'_> {
    fn named(part: &BoxPart) -> NamedBox<'_> {
        NamedBox::new(&part.name, part.x, part.y, part.size)
    }
    parts
        .frames
        .iter()
        .map(|frame| frame.boxes.iter().map(named).collect())
        .collect()
}

fn frame_lists(below: &WithBoxes) -> FrameLists<'_> {
    let parts = below.borrow_owner();
    let mut all = Vec::with_capacity(parts.frames.len());
    let mut by_page = vec![Vec::new(); parts.pages.len()];
    for (part, boxes) in parts.frames.iter().zip(below.borrow_dependent()) {
        let on_page = &mut by_page[part.page];
        let frame = Frame::new(&part.name, all.len() as u32, part.rect)
            .with_page(
                part.page as u32,
                parts.pages[part.page].size,
                on_page.len() as u32,
            )
            .with_source(part.rotation, part.source_size, part.offset)
            .with_pivot(part.pivot)
            .with_boxes(boxes);
        let frame = part
            .nine_slice
            .map_or(frame, |nine_slice| frame.with_nine_slice(nine_slice));
        on_page.push(frame);
        all.push(frame);
    }
    let by_animation = parts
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
    let (parts, lists) = (
        below.borrow_owner().borrow_owner(),
        below.borrow_dependent(),
    );
    let pages = parts.pages.iter().zip(&lists.by_page);
    let animations = parts.animations.iter().zip(&lists.by_animation);
    Tables {
        pages: pages
            .map(|(page, frames)| Page::new(&page.file_name, page.size, frames))
            .collect(),
        animations: animations
            .map(|(part, frames)| {
                Animation::new(&part.name, frames, &part.durations)
                    .with_playback(part.direction, part.repeat)
            })
            .collect(),
    }
}

impl Clone for OwnedAtlas {
    fn clone(&self) -> Self {
        Self::from_sorted(self.parts().clone())
    }
}

impl fmt::Debug for OwnedAtlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.atlas().fmt(f)
    }
}
