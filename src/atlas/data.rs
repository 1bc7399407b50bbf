//! An atlas as plain data, which readers and the packer fill in and writers take apart.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use super::collect::CollectVec;
use super::font::FontData;
use super::marks::MarkList;
use super::meta::FrameMeta;
use super::scale::Scale;
use super::sort;
use super::tile_map::TileMapData;
use crate::runtime::{
    AlphaMode, Direction, Pivot, Point, Rect, Repeat, Rotation, Size, natural_order,
};

/// How long a frame of an animation shows if nothing says.
#[cfg(feature = "formats")]
pub(crate) const DEFAULT_DURATION: Duration = Duration::from_millis(100);

/// An atlas as plain data, in any order.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct AtlasData {
    /// The stem of its files at scale 1, which gives its frames their id.
    pub name: String,
    pub pages: Vec<PageData>,
    pub frames: Vec<FrameData>,
    pub animations: Vec<AnimationEntry>,
    pub fonts: Vec<FontData>,
    pub tile_maps: Vec<TileMapData>,
    pub alpha_mode: AlphaMode,
    /// The pixels of its pages for each logical pixel.
    pub scale: Scale,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct PageData {
    pub file_name: String,
    pub size: Size,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct FrameData {
    pub name: String,
    pub page: usize,
    pub rect: Rect,
    pub rotation: Rotation,
    pub source_size: Size,
    pub offset: Point,
    pub meta: FrameMeta,
    /// None, unless it is diced. Then `rect` is empty, and `page` is that of the first piece.
    pub pieces: Vec<PieceData>,
    /// A diced frame has none.
    pub outline: Option<OutlineData>,
}

/// One rectangle of a diced sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PieceData {
    /// An index into the pages.
    pub page: usize,
    /// What it covers on the page. Width and height are swapped if it is rotated.
    pub rect: Rect,
    /// Which way it lies on the page.
    pub rotation: Rotation,
    /// Where its top-left lies in the untrimmed, upright sprite.
    pub offset: Point,
}

/// A polygon round a sprite's visible pixels.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct OutlineData {
    /// In the untrimmed, upright sprite, and inside or on the edge of the trimmed one.
    pub vertices: Vec<[u32; 2]>,
    pub triangles: Vec<[u16; 3]>,
}

/// An animation as plain data.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
#[non_exhaustive]
pub struct AnimationEntry {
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
    /// The names that are reported as it plays.
    pub cues: Vec<CueData>,
    /// What each step adds to its frame's boxes and points. The list may end early.
    pub(crate) marks: Vec<MarkList>,
    /// Whether only the numbers in its frames' names suggested it.
    pub(crate) is_inferred: bool,
}

/// A name that is reported when one frame of an animation begins to show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CueData {
    /// The index in its animation's `frames`.
    pub index: usize,
    /// What is reported.
    pub name: String,
}

impl PageData {
    /// The file's name without its extension.
    pub(crate) fn stem(&self) -> &str {
        let file = self.file_name.as_str();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }
}

impl FrameData {
    /// The pivot, which is the centre unless one was given.
    pub(crate) fn pivot(&self) -> Pivot {
        self.meta
            .pivot
            .unwrap_or(Pivot::centre_of(self.source_size))
    }

    /// The frame's own rectangle, which is empty if it is diced.
    pub(crate) fn whole(&self) -> PieceData {
        PieceData {
            page: self.page,
            rect: self.rect,
            rotation: self.rotation,
            offset: self.offset,
        }
    }

    /// Whether it has a hit mask, pieces or an outline.
    pub(crate) fn has_shape(&self) -> bool {
        self.meta.hit_mask.is_some() || !self.pieces.is_empty() || self.outline.is_some()
    }
}

impl PieceData {
    /// What it covers in the untrimmed sprite.
    pub(crate) fn area(&self) -> Rect {
        Rect::at(self.offset, self.rotation.apply(self.rect.size()))
    }
}

#[cfg(feature = "formats")]
impl AnimationEntry {
    /// An animation that loops forward at ten frames a second.
    pub fn new(name: impl Into<String>, frames: Vec<usize>) -> Self {
        Self {
            name: name.into(),
            durations: vec![DEFAULT_DURATION; frames.len()],
            frames,
            direction: Direction::Forward,
            repeat: Repeat::Forever,
            cues: Vec::new(),
            marks: Vec::new(),
            is_inferred: false,
        }
    }
}

#[cfg(feature = "formats")]
impl CueData {
    /// The cue `name` on the frame at `index` in its animation.
    pub fn new(index: usize, name: impl Into<String>) -> Self {
        Self {
            index,
            name: name.into(),
        }
    }
}

impl AtlasData {
    /// The name of an atlas whose file does not state one. Its pages are named after it.
    pub(crate) fn name_in_pages(&self) -> String {
        let stem = self.pages.first().map_or("", PageData::stem);
        let stem = stem.strip_suffix("-0").unwrap_or(stem);
        match stem.rsplit_once('@') {
            Some((unscaled, _)) if self.scale != Scale::ONE => unscaled.into(),
            _ => stem.into(),
        }
    }

    /// Whether the frame at `place` is a font's. Those are named `FONT/CODE_POINT`.
    /// The fonts and their glyphs must be sorted.
    #[cfg(feature = "build")]
    pub(crate) fn is_glyph(&self, index: usize) -> bool {
        let glyph = || {
            let (folder, code_point) = self.frames[index].name.rsplit_once('/')?;
            let character = char::from_u32(code_point.parse().ok()?)?;
            let font = (self.fonts).binary_search_by(|it| natural_order(&it.name, folder));
            let glyphs = &self.fonts[font.ok()?].glyphs;
            glyphs
                .binary_search_by_key(&character, |it| it.character)
                .ok()
        };
        !self.fonts.is_empty() && glyph().is_some()
    }

    /// All the boxes and points on one step of `animation`, if it has any of its own.
    pub(crate) fn marks_on_step(
        &self,
        animation: &AnimationEntry,
        step: usize,
    ) -> Option<MarkList> {
        let own = animation.marks.get(step).filter(|it| !it.is_empty())?;
        let mut marks = self.frames[*animation.frames.get(step)?].meta.marks.clone();
        marks.overlay(own);
        Some(marks)
    }

    /// For each frame, whether an animation shows it.
    #[cfg(feature = "build")]
    pub(crate) fn is_animated(&self) -> Vec<bool> {
        let mut is_animated = vec![false; self.frames.len()];
        for &frame in self.animations.iter().flat_map(|it| &it.frames) {
            is_animated[frame] = true;
        }
        is_animated
    }

    /// Puts everything in the order that the runtime searches it in.
    pub(super) fn sort(&mut self) {
        let animation_moved_to = sort_by_name(&mut self.animations, |animation| &animation.name);
        let moved_to = sort_by_name(&mut self.frames, |frame| &frame.name);
        for animation in &mut self.animations {
            animation.renumber(&moved_to);
            sort::by_key(&mut animation.cues, |cue| cue.index);
        }
        sort::by(&mut self.tile_maps, |a, b| natural_order(&a.name, &b.name));
        for map in &mut self.tile_maps {
            map.renumber(
                &mut |frame| moved_to.get(frame).copied(),
                &mut |animation| animation_moved_to.get(animation).copied(),
            );
        }
        sort::by(&mut self.fonts, |a, b| natural_order(&a.name, &b.name));
        for font in &mut self.fonts {
            sort::by(&mut font.kerning, Ord::cmp);
            sort::by_key(&mut font.glyphs, |glyph| glyph.character);
            font.renumber(|frame| Some(moved_to[frame]));
        }
    }
}

impl AnimationEntry {
    /// Follows its frames to their indexes after [`sort_by_name`].
    pub(crate) fn renumber(&mut self, moved_to: &[usize]) {
        for frame in &mut self.frames {
            *frame = moved_to[*frame];
        }
    }
}

/// Puts `items` in natural order, and gives the new index for each old one.
pub(crate) fn sort_by_name<T>(items: &mut Vec<T>, name: impl Fn(&T) -> &str) -> Vec<usize> {
    let mut indexed = items.drain(..).enumerate().collect_vec();
    sort::by(&mut indexed, |(_, a), (_, b)| {
        natural_order(name(a), name(b))
    });
    let mut moved_to = vec![0; indexed.len()];
    for (old_index, item) in indexed {
        moved_to[old_index] = items.len();
        items.push(item);
    }
    moved_to
}
