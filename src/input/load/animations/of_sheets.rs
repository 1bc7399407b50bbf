//! The animations that the descriptors of repacked sheets declare.

use std::collections::HashMap;
use std::sync::Arc;

use crate::atlas::{AnimationEntry, CollectVec, name};
use crate::input::gather::{Content, NamedSource};
use crate::input::load::sprite::{AnimationOrigin, Sprite, SpriteAnimation, renumbered};
use crate::input::sheet::Sheet;

/// A source that is a frame of a sheet, and stays in one piece.
struct SheetFrame<'a> {
    sheet: &'a Arc<Sheet>,
    /// The folder that the sheet's animations are named in.
    folder: &'a str,
    index: usize,
}

impl<'a> SheetFrame<'a> {
    fn of(source: &'a NamedSource) -> Option<Self> {
        match &source.source.content {
            Content::Frame {
                sheet,
                index,
                folder,
            } if !source.is_cut() => Some(Self {
                sheet,
                folder,
                index: *index,
            }),
            _ => None,
        }
    }

    /// All the animations of its sheet, under their whole names.
    fn animations(&self) -> impl Iterator<Item = AnimationEntry> {
        let written = self.sheet.data().animations.iter();
        let named = written.zip(self.sheet.animation_names());
        named.map(|(data, name)| AnimationEntry {
            name: name::join(self.folder, &name),
            ..data.clone()
        })
    }
}

/// The animations that each frame of a sheet is in, so that their rules can reach it.
pub(crate) struct SheetFrames(HashMap<usize, Vec<Vec<Arc<str>>>>);

impl SheetFrames {
    pub(crate) fn new(sources: &[NamedSource]) -> Self {
        let mut by_sheet = HashMap::new();
        for frame in sources.iter().filter_map(SheetFrame::of) {
            let by_frame = || {
                let mut by_frame = vec![Vec::new(); frame.sheet.data().frames.len()];
                for animation in frame.animations() {
                    let name = Arc::<str>::from(animation.name);
                    for index in animation.frames {
                        if by_frame[index].last() != Some(&name) {
                            by_frame[index].push(Arc::clone(&name));
                        }
                    }
                }
                by_frame
            };
            let sheet = Arc::as_ptr(frame.sheet).addr();
            by_sheet.entry(sheet).or_insert_with(by_frame);
        }
        Self(by_sheet)
    }

    /// The names of the animations that `source` is in, if it is a frame of a sheet.
    pub(crate) fn animations_with(&self, source: &NamedSource) -> Vec<&str> {
        let Some(frame) = SheetFrame::of(source) else {
            return Vec::new();
        };
        let by_frame = &self.0[&Arc::as_ptr(frame.sheet).addr()];
        by_frame[frame.index]
            .iter()
            .map(AsRef::as_ref)
            .collect_vec()
    }
}

/// `sprites` are in their sources' order.
pub(crate) fn animations_of_sheets<'a>(sprites: &[Sprite<'a>]) -> Vec<SpriteAnimation<'a>> {
    let frame_of =
        |(index, sprite): (usize, &Sprite<'a>)| Some((SheetFrame::of(sprite.origin)?, index));
    let frames = sprites
        .iter()
        .enumerate()
        .filter_map(frame_of)
        .collect_vec();
    let mut animations = Vec::new();
    for frames in frames.chunk_by(|(one, _), (other, _)| Arc::ptr_eq(one.sheet, other.sheet)) {
        let (first, sprite) = &frames[0];
        let origin = AnimationOrigin::Sheet(sprites[*sprite].origin);
        let sprite_of: HashMap<_, _> = (frames.iter())
            .map(|(frame, sprite)| (frame.index, *sprite))
            .collect();
        let kept = |data| renumbered(data, |frame| sprite_of.get(&frame).copied());
        let kept = first.animations().filter_map(kept);
        animations.extend(kept.map(|data| SpriteAnimation::new(data, origin)));
    }
    animations
}
