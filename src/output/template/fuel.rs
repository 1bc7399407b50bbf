//! Stops a template that does far more work than its atlas calls for.

use super::steps::Steps;
use crate::atlas::{FrameData, OwnedAtlas};

/// The engine's instructions that any template may take.
const BASE_FUEL: u64 = 1_000_000;
/// What is added for each page, frame and animation.
const FUEL_PER_ITEM: u64 = 2_000;
/// What is added for each box, step and other part of those.
const FUEL_PER_PART: u64 = 200;

/// How much work a template may do before it is taken never to end.
pub(super) fn fuel_for(atlas: &OwnedAtlas) -> u64 {
    let data = atlas.data();
    let items = data.pages.len() + data.frames.len() + data.animations.len();
    let of_frame = |FrameData {
                        meta,
                        pieces,
                        outline,
                        ..
                    }: &FrameData| {
        let mask = meta.hit_mask.as_ref().map_or(0, |mask| mask.bits.len() / 8);
        let corners = outline.as_ref().map_or(0, |outline| outline.vertices.len());
        meta.marks.len() + pieces.len() + corners + mask
    };
    let animations = atlas.atlas().animations().iter();
    let parts: usize = (data.frames.iter().map(of_frame))
        .chain(animations.map(|each| Steps::of(each).count + each.cues().len()))
        .chain(
            data.fonts
                .iter()
                .map(|font| font.glyphs.len() + font.kerning.len()),
        )
        .sum();
    BASE_FUEL + FUEL_PER_ITEM * items as u64 + FUEL_PER_PART * parts as u64
}
