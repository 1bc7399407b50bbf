//! Copies of reloaded frames and animations that outlive their atlas.
//!
//! A game's playheads are `'static`, so what they play can never be freed. Each copy is therefore
//! made once, and serves every later atlas in which the sprite has only been repainted or moved.
//! Where it lies on a page is then out of date, just as a constant's place is.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ptr;

use super::collect::CollectVec;
use super::data::FrameData;
use super::marks::LentMarks;
use super::owned::{OwnedAtlas, piece_of, shape};
use crate::runtime::{Animation, AnimationCue, Frame, FrameMarks};

/// Every copy that has been made, by name.
#[derive(Clone, Debug)]
pub(super) struct Lasting {
    frames: BTreeMap<&'static str, Vec<LastingFrame>>,
    animations: BTreeMap<&'static str, Vec<Animation<'static>>>,
    /// Those that stand for the latest atlas's.
    latest_animations: BTreeMap<&'static str, Animation<'static>>,
}

#[derive(Clone, Copy, Debug)]
struct LastingFrame {
    frame: Frame<'static>,
    data: &'static FrameData,
}

impl Lasting {
    pub(super) const fn new() -> Self {
        Self {
            frames: BTreeMap::new(),
            animations: BTreeMap::new(),
            latest_animations: BTreeMap::new(),
        }
    }

    /// Makes the animations of `atlas` the ones that [`animation`](Self::animation) gives.
    pub(super) fn set_animations(&mut self, atlas: &OwnedAtlas) {
        self.latest_animations.clear();
        for index in 0..atlas.data().animations.len() {
            let copy = self.copy_of_animation(atlas, index);
            self.latest_animations.entry(copy.name()).or_insert(copy);
        }
    }

    pub(super) fn animation(&self, name: &str) -> Option<Animation<'static>> {
        self.latest_animations.get(name).copied()
    }

    /// The copy that stands for the frame at `index` in `atlas`.
    pub(super) fn frame(&mut self, atlas: &OwnedAtlas, index: usize) -> Frame<'static> {
        let frames = &atlas.data().frames;
        let data = &frames[index];
        // Only their indexes tell the frames of a repeated name apart.
        let is_repeated = [index.wrapping_sub(1), index + 1]
            .into_iter()
            .any(|beside| frames.get(beside).is_some_and(|it| it.name == data.name));
        let mut copies = self.frames.get(data.name.as_str()).into_iter().flatten();
        let fits = |copy: &&LastingFrame| {
            differ_only_in_place(copy.data, data) && (!is_repeated || copy.frame.index() == index)
        };
        if let Some(copy) = copies.find(fits) {
            return copy.frame;
        }
        let copy = LastingFrame::new(atlas, index);
        self.frames.entry(copy.frame.name()).or_default().push(copy);
        copy.frame
    }

    /// The copy that the game made `frame` from, if it was one of these.
    pub(super) fn original_of(&self, frame: &Frame<'_>) -> Option<Frame<'static>> {
        let mut copies = self.frames.get(frame.name())?.iter().map(|copy| copy.frame);
        copies.find(|copy| ptr::eq(copy.name(), frame.name()))
    }

    fn copy_of_animation(&mut self, atlas: &OwnedAtlas, index: usize) -> Animation<'static> {
        let (animation, data) = (atlas.atlas().animations()[index], atlas.data());
        let steps = animation.frames().iter();
        let mut frames = steps
            .clone()
            .map(|step| self.frame(atlas, step.index()))
            .collect_vec();
        let marked = frames
            .iter()
            .zip(steps)
            .map(|(copy, step)| {
                let mut copy: Frame<'_> = *copy;
                copy.marks = step.marks;
                copy
            })
            .collect_vec();
        let mut copies = self.animations.get(animation.name()).into_iter().flatten();
        let known = copies.find(|copy| {
            copy.frames() == marked
                && copy.durations() == animation.durations()
                && copy.cues() == animation.cues()
        });
        let copy = known.copied().unwrap_or_else(|| {
            let name: &str = String::from(animation.name()).leak();
            for (step, frame) in frames.iter_mut().enumerate() {
                if let Some(marks) = data.marks_on_step(&data.animations[index], step) {
                    let marks = Box::leak(Box::new(marks)).lent(Some((name, step)));
                    *frame = with_lasting_marks(*frame, marks);
                }
            }
            let cues = (animation.cues().iter())
                .map(|cue| AnimationCue::new(cue.index(), String::from(cue.name()).leak()));
            let copy = Animation::new(name, frames.leak(), animation.durations().to_vec().leak())
                .with_cues(cues.collect_vec().leak());
            self.animations.entry(copy.name()).or_default().push(copy);
            copy
        });
        copy.with_playback(animation.direction(), animation.repeat())
    }
}

impl LastingFrame {
    fn new(atlas: &OwnedAtlas, index: usize) -> Self {
        let original = atlas.atlas().frames()[index];
        let data: &FrameData = Box::leak(Box::new(atlas.data().frames[index].clone()));
        let (page, index_in_page) = (data.page as u32, original.index_in_page() as u32);
        let mut frame = Frame::new(&data.name, index as u32, data.rect)
            .with_atlas_id(original.atlas_id())
            .with_page(page, original.page_size(), index_in_page)
            .with_source(data.rotation, data.source_size, data.offset)
            .with_pivot(data.pivot());
        frame = with_lasting_marks(frame, data.meta.marks.lent(None));
        if let Some(nine_slice) = data.meta.nine_slice {
            frame = frame.with_nine_slice(nine_slice);
        }
        if data.has_shape() {
            let pieces = (data.pieces.iter()).map(|piece| piece_of(atlas.data(), piece));
            let shape = shape(data, pieces.collect_vec().leak());
            frame = frame.with_shape(Box::leak(Box::new(shape)));
        }
        Self { frame, data }
    }
}

fn with_lasting_marks(frame: Frame<'static>, marks: LentMarks<'static>) -> Frame<'static> {
    frame.with_marks(Box::leak(Box::new(FrameMarks {
        boxes: marks.boxes.leak(),
        points: marks.points.leak(),
        step: marks.step,
    })))
}

fn differ_only_in_place(a: &FrameData, b: &FrameData) -> bool {
    a.source_size == b.source_size
        && a.whole().area() == b.whole().area()
        && a.meta == b.meta
        && a.outline == b.outline
}
