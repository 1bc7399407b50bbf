//! Lends the runtime's borrowing types out of an atlas's plain data.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use self_cell::self_cell;

use super::check::{InvalidAtlas, check};
use super::collect::CollectVec;
use super::data::{AtlasData, CueData, FrameData, PieceData};
use super::font::GlyphData;
use super::marks::{LentMarks, MarkList};
use crate::runtime::{
    Animation, AnimationCue, Atlas, AtlasId, BitmapFont, BitmapGlyph, Frame, FrameMarks, FrameMask,
    FrameOutline, FramePiece, FrameShape, Page, TileMap,
};

// Each of these six layers borrows from those before it. A list of lists has one for each frame,
// page, animation or font.

struct Base {
    data: AtlasData,
    id: AtlasId,
    pieces: Vec<Vec<FramePiece>>,
    marked_steps: Vec<MarkedStep>,
}

/// A step of an animation that has boxes or points of its own, with those of its frame too.
struct MarkedStep {
    animation: usize,
    step: usize,
    marks: MarkList,
}

/// One for each frame that has marks, and then one for each marked step.
type MarkLists<'a> = Vec<LentMarks<'a>>;

struct Attributes<'a> {
    /// One for each of the `MarkLists`.
    marks: Vec<FrameMarks<'a>>,
    /// Only for the frames that have one, in their order.
    shapes: Vec<FrameShape<'a>>,
    cues: Vec<Vec<AnimationCue<'a>>>,
}

struct FrameLists<'a> {
    all: Vec<Frame<'a>>,
    by_page: Vec<Vec<Frame<'a>>>,
    by_animation: Vec<Vec<Frame<'a>>>,
    glyphs: Vec<Vec<BitmapGlyph<'a>>>,
}

struct Tables<'a> {
    pages: Vec<Page<'a>>,
    animations: Vec<Animation<'a>>,
    fonts: Vec<BitmapFont<'a>>,
}

type TileMaps<'a> = Vec<TileMap<'a>>;

self_cell!(
    struct WithMarks {
        owner: Base,
        #[covariant]
        dependent: MarkLists,
    }
);

self_cell!(
    struct WithAttributes {
        owner: WithMarks,
        #[covariant]
        dependent: Attributes,
    }
);

self_cell!(
    struct WithFrames {
        owner: WithAttributes,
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

self_cell!(
    struct WithTileMaps {
        owner: WithTables,
        #[covariant]
        dependent: TileMaps,
    }
);

/// Owns what an [`Atlas`] borrows, as a `String` does for a `&str`.
pub struct OwnedAtlas(WithTileMaps);

impl OwnedAtlas {
    /// Checks `data` and puts its lists in natural order. Equal names keep their order.
    pub(crate) fn new(mut data: AtlasData) -> Result<Self, InvalidAtlas> {
        check(&data)?;
        data.sort();
        let id = AtlasId::from_name(&data.name);
        Ok(Self::from_sorted(data, id))
    }

    pub(super) fn from_sorted(data: AtlasData, id: AtlasId) -> Self {
        let with_marks = WithMarks::new(base(data, id), mark_lists);
        let with_attributes = WithAttributes::new(with_marks, attributes);
        let with_frames = WithFrames::new(with_attributes, frame_lists);
        Self(WithTileMaps::new(
            WithTables::new(with_frames, tables),
            tile_maps,
        ))
    }

    /// The same view that a generated module's `atlas()` gives.
    pub fn atlas(&self) -> Atlas<'_> {
        let (tables, frames) = (
            self.0.borrow_owner().borrow_dependent(),
            self.0.borrow_owner().frames(),
        );
        Atlas::new(
            &tables.pages,
            frames,
            &tables.animations,
            self.data().alpha_mode,
        )
        .with_fonts(&tables.fonts)
        .with_tile_maps(self.0.borrow_dependent())
    }

    /// The pixels of its pages for each logical pixel, such as 2 for `NAME@2x.bin`.
    pub fn scale(&self) -> f64 {
        self.data().scale.0
    }

    /// The stem of its files at scale 1, which gives its frames their [`AtlasId`].
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// The plain data, in the atlas's order.
    pub(crate) fn data(&self) -> &AtlasData {
        self.0.borrow_owner().data()
    }
}

impl WithTables {
    fn data(&self) -> &AtlasData {
        &self.borrow_owner().borrow_owner().base().data
    }

    fn frames(&self) -> &[Frame<'_>] {
        &self.borrow_owner().borrow_dependent().all
    }
}

impl WithAttributes {
    fn base(&self) -> &Base {
        self.borrow_owner().borrow_owner()
    }
}

fn base(data: AtlasData, id: AtlasId) -> Base {
    let piece = |piece: &PieceData| piece_of(&data, piece);
    let pieces = |frame: &FrameData| frame.pieces.iter().map(piece).collect_vec();
    let pieces = data.frames.iter().map(pieces).collect_vec();
    let mut marked_steps = Vec::new();
    for (animation, entry) in data.animations.iter().enumerate() {
        for step in 0..entry.marks.len() {
            let marks = data.marks_on_step(entry, step);
            marked_steps.extend(marks.map(|marks| MarkedStep {
                animation,
                step,
                marks,
            }));
        }
    }
    Base {
        data,
        id,
        pieces,
        marked_steps,
    }
}

fn mark_lists(base: &Base) -> MarkLists<'_> {
    let mut lists = Vec::new();
    for frame in base
        .data
        .frames
        .iter()
        .filter(|it| !it.meta.marks.is_empty())
    {
        lists.push(frame.meta.marks.lent(None));
    }
    for MarkedStep {
        animation,
        step,
        marks,
    } in &base.marked_steps
    {
        lists.push(marks.lent(Some((&base.data.animations[*animation].name, *step))));
    }
    lists
}

pub(super) fn piece_of(data: &AtlasData, piece: &PieceData) -> FramePiece {
    let (page, size) = (piece.page as u32, data.pages[piece.page].size);
    FramePiece::new(piece.offset, page, size, piece.rect, piece.rotation)
}

pub(super) fn shape<'a>(frame: &'a FrameData, pieces: &'a [FramePiece]) -> FrameShape<'a> {
    let (mask, outline) = (frame.meta.hit_mask.as_ref(), frame.outline.as_ref());
    FrameShape {
        mask: mask.map(|mask| FrameMask::new(mask.area, &mask.bits)),
        pieces,
        outline: outline.map(|it| FrameOutline::new(&it.vertices, &it.triangles)),
    }
}

fn attributes(below: &WithMarks) -> Attributes<'_> {
    fn cue(entry: &CueData) -> AnimationCue<'_> {
        AnimationCue::new(entry.index, &entry.name)
    }
    let Base { data, pieces, .. } = below.borrow_owner();
    Attributes {
        marks: (below.borrow_dependent().iter())
            .map(
                |LentMarks {
                     boxes,
                     points,
                     step,
                 }| FrameMarks {
                    boxes,
                    points,
                    step: *step,
                },
            )
            .collect_vec(),
        shapes: (data.frames.iter().zip(pieces))
            .filter(|(frame, _)| frame.has_shape())
            .map(|(frame, pieces)| shape(frame, pieces))
            .collect_vec(),
        cues: (data.animations.iter())
            .map(|animation| animation.cues.iter().map(cue).collect_vec())
            .collect_vec(),
    }
}

fn frame_lists(below: &WithAttributes) -> FrameLists<'_> {
    let (Base { data, id, .. }, attributes) = (below.base(), below.borrow_dependent());
    let (mut shapes, mut marks) = (attributes.shapes.iter(), attributes.marks.iter());
    let mut all = Vec::with_capacity(data.frames.len());
    let mut by_page = vec![Vec::new(); data.pages.len()];
    for entry in &data.frames {
        let (on_page, page_size) = (&mut by_page[entry.page], data.pages[entry.page].size);
        let mut frame = Frame::new(&entry.name, all.len() as u32, entry.rect)
            .with_atlas_id(*id)
            .with_page(entry.page as u32, page_size, on_page.len() as u32)
            .with_source(entry.rotation, entry.source_size, entry.offset)
            .with_pivot(entry.pivot());
        if !entry.meta.marks.is_empty()
            && let Some(marks) = marks.next()
        {
            frame = frame.with_marks(marks);
        }
        if let Some(nine_slice) = entry.meta.nine_slice {
            frame = frame.with_nine_slice(nine_slice);
        }
        if entry.has_shape()
            && let Some(shape) = shapes.next()
        {
            frame = frame.with_shape(shape);
        }
        on_page.push(frame);
        all.push(frame);
    }
    let glyph = |entry: &GlyphData| {
        let frame = entry.frame.map(|frame| all[frame]);
        BitmapGlyph::new(entry.character, frame, entry.x, entry.y, entry.advance)
    };
    let mut by_animation: Vec<Vec<_>> = (data.animations.iter())
        .map(|animation| {
            animation
                .frames
                .iter()
                .map(|&frame| all[frame])
                .collect_vec()
        })
        .collect_vec();
    for (marked, marks) in below.base().marked_steps.iter().zip(marks) {
        let frame = &mut by_animation[marked.animation][marked.step];
        *frame = frame.with_marks(marks);
    }
    FrameLists {
        by_page,
        by_animation,
        glyphs: (data.fonts.iter())
            .map(|font| font.glyphs.iter().map(glyph).collect_vec())
            .collect_vec(),
        all,
    }
}

fn tables(below: &WithFrames) -> Tables<'_> {
    let (attributes, lists) = (below.borrow_owner(), below.borrow_dependent());
    let (data, cues) = (&attributes.base().data, &attributes.borrow_dependent().cues);
    Tables {
        pages: (data.pages.iter().zip(&lists.by_page))
            .map(|(page, frames)| Page::new(&page.file_name, page.size, frames))
            .collect_vec(),
        animations: (data.animations.iter().zip(&lists.by_animation).zip(cues))
            .map(|((entry, frames), cues)| {
                Animation::new(&entry.name, frames, &entry.durations)
                    .with_playback(entry.direction, entry.repeat)
                    .with_cues(cues)
            })
            .collect_vec(),
        fonts: (data.fonts.iter().zip(&lists.glyphs))
            .map(|(font, glyphs)| {
                let (line_height, baseline) = (font.line_height, font.baseline);
                BitmapFont::new(&font.name, line_height, baseline, glyphs, &font.kerning)
            })
            .collect_vec(),
    }
}

fn tile_maps(below: &WithTables) -> TileMaps<'_> {
    let (maps, animations) = (
        below.data().tile_maps.iter(),
        &below.borrow_dependent().animations,
    );
    maps.map(|map| TileMap::new(&map.name, &map.bytes, below.frames(), animations))
        .collect_vec()
}

impl Clone for OwnedAtlas {
    fn clone(&self) -> Self {
        Self::from_sorted(self.data().clone(), self.atlas().id())
    }
}

impl fmt::Debug for OwnedAtlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.atlas().fmt(f)
    }
}
