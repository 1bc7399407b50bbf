//! What other tools' files can say. Units are pixels, the origin is the top-left and y points down.

use std::collections::{HashMap, HashSet};

use super::error::warn_once;
use super::font::FontEntry;
use super::geometry::{Extent, Position, Region};
use super::kind::Format;
use crate::atlas::{
    AnimationEntry, CollectVec, DEFAULT_DURATION, FontData, MaskData, PieceData, Scale,
};
use crate::pixels::Image;
use crate::runtime::{AlphaMode, Direction, Flip, Insets, NineSlice, Repeat, Rotation, Size};

/// An atlas's metadata as some format holds it: rectangles may be fractional, names may repeat
/// and a page's size may be unknown. [`to_atlas`](Self::to_atlas) makes it exact.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Descriptor {
    /// The format it was read from.
    pub format: Option<Format>,
    /// The pages.
    pub pages: Vec<PageEntry>,
    /// The frames of every page, in the file's order.
    pub frames: Vec<FrameEntry>,
    /// The animations.
    pub animations: Vec<AnimationEntry>,
    /// Whether the pages are premultiplied.
    pub alpha_mode: AlphaMode,
    /// The descriptors of the atlas's other pages, relative to this one. Read each and
    /// [`append`](Self::append) it.
    pub related: Vec<String>,
    /// What was odd about the file, and what was done about it.
    pub warnings: Vec<String>,
    /// What each class of a style sheet starts with.
    pub(crate) css_prefix: String,
    /// Whether spritebake wrote it, in a format that lists every animation that the atlas has.
    pub(crate) is_ours: bool,
    pub(super) unresolved: Vec<UnresolvedAnimation>,
    pub(super) fonts: Vec<FontEntry>,
}

/// One page of a [`Descriptor`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PageEntry {
    /// The image's name as it was written; see [`image_candidates`](super::image_candidates).
    pub image: Option<String>,
    /// The image's size.
    pub size: Option<Size>,
    /// The image itself, which only ByteSprite holds.
    pub pixels: Option<Image>,
    /// The image's resolution unless it is 1, such as 2 for an `@2x` sheet. Rectangles are in
    /// the image's pixels whatever it is.
    pub scale: Option<f64>,
    /// The name of the image that holds the normals for this one.
    pub normal_map: Option<String>,
    /// Whether JSON gives its `borders` in logical pixels, as PixiJS takes them. Other tools give
    /// them in the image's pixels.
    pub(super) has_logical_borders: bool,
    /// The image at each scale, for a style sheet. The frames are in the pixels of the first.
    pub(crate) scaled_images: Vec<ScaledImage>,
    /// libGDX's `format`, `filter` and `repeat`, where they differ from its defaults.
    pub(super) libgdx_settings: Vec<(&'static str, String)>,
}

/// A page's image at one scale.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScaledImage {
    pub image: String,
    pub scale: f64,
}

impl PageEntry {
    /// The scale, if the page is one of a packer's `scales`. Other tools' scales are relative to
    /// the art, and so say nothing of its logical size.
    pub(super) fn own_scale(&self) -> Option<Scale> {
        let scale = Scale(self.scale.filter(|_| self.has_logical_borders)?);
        let is_named = self.image.as_ref()?.contains(&format!("@{scale}x"));
        (is_named && scale.is_in_range()).then_some(scale)
    }

    /// Records the scale of a page that the packer made.
    #[cfg(feature = "build")]
    pub(crate) fn set_own_scale(&mut self, scale: Scale) {
        self.scale = Some(scale.0).filter(|&scale| scale != 1.0);
        self.has_logical_borders = true;
    }
}

/// One frame of a [`Descriptor`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameEntry {
    /// The sprite's name, with an extension if the file gave one.
    pub name: String,
    /// An index into [`Descriptor::pages`].
    pub page: usize,
    /// What it covers on the page. Width and height are swapped if it is rotated.
    pub rect: Region,
    /// Which way it lies on the page.
    pub rotation: Rotation,
    /// How its untrimmed sprite is mirrored when it is drawn, which only Sparrow XML can say.
    /// [`Descriptor::to_atlas`] leaves that out.
    pub flip: Flip,
    /// How it was trimmed.
    pub trim: Option<Trim>,
    /// Its pivot, from the untrimmed top-left. `None` leaves it to the engine.
    pub pivot: Option<Position>,
    /// Its borders, if it is a nine-slice.
    pub nine_slice: Option<NineSlice>,
    /// Its named boxes.
    pub boxes: Vec<BoxEntry>,
    /// Its named points.
    pub points: Vec<PointEntry>,
    /// The line of the text file that it was read from.
    pub line: Option<usize>,
    /// Its outline, or its pieces if it is diced.
    pub mesh: Option<Mesh>,
    pub(super) hit_mask: Option<MaskData>,
}

/// What a frame is drawn from in place of its rectangle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mesh {
    /// The part of its rectangle that shows.
    Polygon {
        /// From the top-left of the trimmed, upright frame.
        vertices: Vec<Position>,
        /// Indexes into `vertices`.
        triangles: Vec<[u16; 3]>,
    },
    /// The pieces of a diced frame, whose own rectangle is empty.
    Pieces(Vec<PieceData>),
}

/// Where a trimmed frame lay in its sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Trim {
    /// What was cut from the left and the top.
    pub offset: Position,
    /// The size before trimming.
    pub source_size: Extent,
}

/// A named rectangle on a sprite, such as a hit box.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BoxEntry {
    /// The name that the artist gave it.
    pub name: String,
    /// Where it lies in the untrimmed sprite. It may stick out.
    pub rect: Region,
}

/// An animation that knows its frames only by name, since a related file may hold some of them.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct UnresolvedAnimation {
    pub animation: AnimationEntry,
    pub frame_names: Vec<String>,
}

/// The turn that a `rotated` flag stands for in every format but libGDX's.
pub(super) const fn clockwise_if(rotated: bool) -> Rotation {
    if rotated {
        Rotation::Clockwise
    } else {
        Rotation::None
    }
}

/// Borders from a file's numbers, clockwise from the left. Negative ones count as 0.
pub(super) fn insets(sides: [f64; 4]) -> Insets {
    let [left, top, right, bottom] = sides.map(|side| side.round() as u32);
    Insets::new(left, top, right, bottom)
}

impl FrameEntry {
    /// An upright, untrimmed frame on the first page.
    pub fn new(name: impl Into<String>, rect: Region) -> Self {
        Self {
            name: name.into(),
            rect,
            ..Self::default()
        }
    }

    /// The upright size after trimming.
    pub const fn size(&self) -> Extent {
        self.rect.size().turned_by(self.rotation)
    }

    /// The size before trimming.
    pub const fn source_size(&self) -> Extent {
        match self.trim {
            Some(trim) => trim.source_size,
            None => self.size(),
        }
    }

    /// What was trimmed from the left and the top.
    pub const fn offset(&self) -> Position {
        match self.trim {
            Some(trim) => trim.offset,
            None => Position::new(0.0, 0.0),
        }
    }

    pub(crate) const fn is_flipped(&self) -> bool {
        self.flip.x || self.flip.y
    }

    /// Whether the two are one frame listed twice. Only one of them need have the pivot or the
    /// nine-slice, as when libGDX packs `a.png` and `a.9.png`.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let completed = |one: &Self, with: &Self| Self {
            pivot: one.pivot.or(with.pivot),
            nine_slice: one.nine_slice.or(with.nine_slice),
            line: None,
            ..one.clone()
        };
        self.boxes.len() == other.boxes.len() && completed(self, other) == completed(other, self)
    }

    /// Makes it a nine-slice that stretches `middle`.
    pub(super) fn slice_around(&mut self, middle: Region) {
        let source = self.source_size();
        self.nine_slice = Some(NineSlice::new(insets([
            middle.x,
            middle.y,
            source.width - middle.x - middle.width,
            source.height - middle.y - middle.height,
        ])));
    }

    /// Records a trim, unless it cut nothing.
    pub(super) fn set_trim(&mut self, offset: Position, source_size: Extent) {
        let is_trimmed = offset != Position::default() || source_size != self.size();
        self.trim = is_trimmed.then_some(Trim {
            offset,
            source_size,
        });
    }
}

/// A named point on a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointEntry {
    /// Its name.
    pub name: String,
    /// From the untrimmed top-left.
    pub position: Position,
}

impl PointEntry {
    /// A point called `name`.
    pub fn new(name: impl Into<String>, position: Position) -> Self {
        Self {
            name: name.into(),
            position,
        }
    }
}

impl BoxEntry {
    /// A box called `name`.
    pub fn new(name: impl Into<String>, rect: Region) -> Self {
        Self {
            name: name.into(),
            rect,
        }
    }
}

impl AnimationEntry {
    /// What it counts towards the limit on entries.
    #[cfg(feature = "build")]
    fn entries(&self) -> usize {
        let marks = self.marks.iter().map(|it| it.len());
        self.durations.len() + self.cues.len() + marks.sum::<usize>()
    }

    /// Whether it plays as it would from a format that holds only its frames.
    pub(super) fn has_default_playback(&self) -> bool {
        self.direction == Direction::Forward
            && self.repeat == Repeat::Forever
            && self
                .durations
                .iter()
                .all(|&shown| shown == DEFAULT_DURATION)
    }
}

impl Descriptor {
    pub(super) fn with_page(format: Format, page: PageEntry) -> Self {
        Self {
            format: Some(format),
            pages: vec![page],
            ..Self::default()
        }
    }

    pub(super) fn warn_of_unusable_meshes<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let what =
            "polygon meshes that are incomplete or leave their frames are read as rectangles";
        warn_once(&mut self.warnings, what, names);
    }

    /// What [`max_entries`](super::Limits::max_entries) counts.
    #[cfg(feature = "build")]
    pub(crate) fn entry_count(&self) -> usize {
        let boxes = (self.frames.iter()).map(|frame| frame.boxes.len() + frame.points.len());
        let steps = self.animations.iter().map(AnimationEntry::entries);
        let unresolved = self.unresolved.iter().map(|each| each.animation.entries());
        let fonts = self.fonts.iter().map(FontEntry::entries);
        let parts = boxes.chain(steps).chain(unresolved).chain(fonts);
        self.pages.len() + self.frames.len() + parts.sum::<usize>()
    }

    /// Adds the pages, frames, animations and fonts of `other`, which describes more of the same atlas.
    /// [`related`](Self::related) stays as it is.
    pub fn append(&mut self, other: Self) {
        self.append_all([other]);
    }

    /// Looks for the animations' frames only once, which keeps thousands of pages linear.
    pub(crate) fn append_all(&mut self, others: impl IntoIterator<Item = Self>) {
        others.into_iter().for_each(|other| self.take_in(other));
        self.join_diced_frames();
        self.resolve_animations();
    }

    fn take_in(&mut self, other: Self) {
        let (first_page, first_frame) = (self.pages.len(), self.frames.len());
        if self.alpha_mode == AlphaMode::Straight {
            self.alpha_mode = other.alpha_mode;
        }
        self.pages.extend(other.pages);
        self.warnings.extend(other.warnings);
        for mut frame in other.frames {
            frame.page = frame.page.saturating_add(first_page);
            if let Some(Mesh::Pieces(pieces)) = &mut frame.mesh {
                for piece in pieces {
                    piece.page = piece.page.saturating_add(first_page);
                }
            }
            self.frames.push(frame);
        }
        for mut animation in other.animations {
            for frame in &mut animation.frames {
                *frame = frame.saturating_add(first_frame);
            }
            self.animations.push(animation);
        }
        self.unresolved.extend(other.unresolved);
        self.fonts.extend(other.fonts);
    }

    /// The index of the first frame of each name.
    fn frame_indexes(&self) -> HashMap<&str, usize> {
        let indexed = self.frames.iter().enumerate().rev();
        indexed
            .map(|(index, frame)| (&*frame.name, index))
            .collect()
    }

    /// For each font, the font with indexes into `frames`, unless a frame of it is missing.
    pub(super) fn resolved_fonts(&self) -> Vec<Option<FontData>> {
        if self.fonts.is_empty() {
            return Vec::new();
        }
        let index_of = self.frame_indexes();
        let fonts = self.fonts.iter();
        fonts.map(|font| font.resolved(&index_of)).collect_vec()
    }

    /// Completes each unresolved animation whose frames are all here.
    pub(super) fn resolve_animations(&mut self) {
        if self.unresolved.is_empty() {
            return;
        }
        let mut unresolved = std::mem::take(&mut self.unresolved);
        let (index_of, mut resolved) = (self.frame_indexes(), Vec::new());
        // Some tools repeat an animation in the file of every page.
        let mut known: HashSet<_> = (self.animations.iter())
            .map(|animation| (animation.name.clone(), animation.frames.clone()))
            .collect();
        unresolved.retain(|unresolved| {
            let names = unresolved.frame_names.iter();
            let found: Option<Vec<_>> = names.map(|name| index_of.get(&**name).copied()).collect();
            let Some(frames) = found else { return true };
            if known.insert((unresolved.animation.name.clone(), frames.clone())) {
                resolved.push(AnimationEntry {
                    frames,
                    ..unresolved.animation.clone()
                });
            }
            false
        });
        self.animations.extend(resolved);
        self.unresolved = unresolved;
    }
}
