//! Whether plain data makes an atlas: every rectangle inside what holds it, and every index in range.

use alloc::string::String;
use core::fmt;

use super::data::{AnimationEntry, AtlasData, FrameData, PageData};
use super::meta::MaskData;

/// A step with marks of its own gets a copy of its frame's, so a small file could ask for very many.
const MOST_COPIED_MARKS: usize = 4_000_000;

/// Why some data makes no atlas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InvalidAtlas {
    kind: &'static str,
    name: String,
    fault: &'static str,
}

impl fmt::Display for InvalidAtlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?} {}", self.kind, self.name, self.fault)
    }
}

pub(super) fn check(data: &AtlasData) -> Result<(), InvalidAtlas> {
    let refuse = |kind, name: &String, fault: Option<&'static str>| match fault {
        Some(fault) => Err(InvalidAtlas {
            kind,
            name: name.clone(),
            fault,
        }),
        None => Ok(()),
    };
    let count = data.frames.len();
    for frame in &data.frames {
        refuse("frame", &frame.name, frame_fault(frame, &data.pages))?;
    }
    let mut copied_marks = 0;
    for animation in &data.animations {
        let fault = animation_fault(animation, count);
        refuse("animation", &animation.name, fault)?;
        let steps = animation.frames.iter().zip(&animation.marks);
        for (&frame, _) in steps.filter(|(_, own)| !own.is_empty()) {
            copied_marks += data.frames[frame].meta.marks.cost();
            let fault = "brings the boxes and points of all steps to over 4 million";
            let fault = (copied_marks > MOST_COPIED_MARKS).then_some(fault);
            refuse("animation", &animation.name, fault)?;
        }
    }
    for font in &data.fonts {
        let is_broken = font.glyphs.iter().any(|glyph| glyph.frame >= Some(count));
        let fault = is_broken.then_some("names a frame that does not exist");
        refuse("font", &font.name, fault)?;
    }
    Ok(())
}

fn frame_fault(frame: &FrameData, pages: &[PageData]) -> Option<&'static str> {
    let whole = frame.whole();
    for piece in [&whole].into_iter().chain(&frame.pieces) {
        let page = pages.get(piece.page);
        if !page.is_some_and(|page| piece.rect.is_inside(page.size)) {
            return Some("lies outside its page");
        }
        if !piece.area().is_inside(frame.source_size) {
            return Some("lies outside its untrimmed size");
        }
    }
    if !frame.pieces.is_empty() && (frame.rect.size().area() > 0 || frame.outline.is_some()) {
        return Some("has pieces as well as a rectangle or an outline");
    }
    let areas = frame.pieces.iter().map(|piece| piece.rect.size().area());
    if areas.fold(0, u64::saturating_add) > frame.source_size.area() {
        return Some("has pieces that overlap");
    }
    if let Some(mask) = &frame.meta.hit_mask
        && (mask.bits.len() as u64 != MaskData::length_for(mask.area.size())
            || !mask.area.is_inside(frame.source_size))
    {
        return Some("has a hit mask that does not fit it");
    }
    let (outline, area) = (frame.outline.as_ref()?, whole.area());
    let is_inside = |[x, y]: &[u32; 2]| {
        (area.x..=area.right()).contains(x) && (area.y..=area.bottom()).contains(y)
    };
    let exists = |&corner: &u16| usize::from(corner) < outline.vertices.len();
    let is_whole =
        outline.vertices.iter().all(is_inside) && outline.triangles.iter().flatten().all(exists);
    (!is_whole).then_some("has an outline that leaves its rectangle or lacks a vertex")
}

fn animation_fault(animation: &AnimationEntry, frame_count: usize) -> Option<&'static str> {
    let steps = animation.frames.len();
    if steps == 0
        || steps != animation.durations.len()
        || animation.frames.iter().any(|&frame| frame >= frame_count)
    {
        return Some("is empty or names a frame that does not exist");
    }
    let is_late = animation.cues.iter().any(|cue| cue.index >= steps);
    is_late.then_some("has a cue past its last frame")
}
