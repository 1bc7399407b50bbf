//! An atlas as plain data, which readers and the packer fill in and writers take apart.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use super::FrameMeta;
use crate::runtime::{
    AlphaMode, Direction, Pivot, Point, Rect, Repeat, Rotation, Size, natural_order,
};

/// How long a frame of an animation shows if nothing says.
#[cfg(feature = "formats")]
pub(crate) const DEFAULT_DURATION: Duration = Duration::from_millis(100);

/// An atlas as plain data, in any order.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct AtlasData {
    pub pages: Vec<PageData>,
    pub frames: Vec<FrameData>,
    pub animations: Vec<AnimationData>,
    pub alpha_mode: AlphaMode,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct PageData {
    pub file_name: String,
    pub size: Size,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct FrameData {
    pub name: String,
    pub page: usize,
    pub rect: Rect,
    pub rotation: Rotation,
    pub source_size: Size,
    pub offset: Point,
    pub meta: FrameMeta,
}

/// An animation as plain data.
// It is public as `format::AnimationEntry`.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
#[non_exhaustive]
pub struct AnimationData {
    /// Its name.
    pub name: String,
    /// Indexes into the list of frames that it comes with, first to last whatever the direction.
    pub frames: Vec<usize>,
    /// How long each frame shows.
    pub durations: Vec<Duration>,
    /// The order in which the frames play.
    pub direction: Direction,
    /// How often it plays.
    pub repeat: Repeat,
}

impl FrameData {
    /// The pivot, which is the centre unless one was given.
    pub(crate) fn pivot(&self) -> Pivot {
        self.meta
            .pivot
            .unwrap_or(Pivot::centre_of(self.source_size))
    }
}

#[cfg(feature = "formats")]
impl AnimationData {
    /// An animation that loops forward at ten frames a second.
    pub fn new(name: impl Into<String>, frames: Vec<usize>) -> Self {
        Self {
            name: name.into(),
            durations: vec![DEFAULT_DURATION; frames.len()],
            frames,
            direction: Direction::Forward,
            repeat: Repeat::Forever,
        }
    }
}

/// Why some data makes no atlas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum InvalidAtlas {
    OutsidePage { frame: String },
    OutsideSource { frame: String },
    BrokenAnimation { animation: String },
}

impl fmt::Display for InvalidAtlas {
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

impl AtlasData {
    pub(super) fn check(&self) -> Result<(), InvalidAtlas> {
        for frame in &self.frames {
            if !self
                .pages
                .get(frame.page)
                .is_some_and(|page| frame.rect.is_inside(page.size))
            {
                return Err(InvalidAtlas::OutsidePage {
                    frame: frame.name.clone(),
                });
            }
            if !Rect::at(frame.offset, frame.rotation.apply(frame.rect.size()))
                .is_inside(frame.source_size)
            {
                return Err(InvalidAtlas::OutsideSource {
                    frame: frame.name.clone(),
                });
            }
        }
        for animation in &self.animations {
            if animation.frames.is_empty()
                || animation.frames.len() != animation.durations.len()
                || animation
                    .frames
                    .iter()
                    .any(|&frame| frame >= self.frames.len())
            {
                return Err(InvalidAtlas::BrokenAnimation {
                    animation: animation.name.clone(),
                });
            }
        }
        Ok(())
    }

    pub(super) fn sort(&mut self) {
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
