//! Warnings of what a format has no place for.

use super::checked::CheckedDescriptor;
use super::error::warn_once;
use super::kind::Format;
use super::limits::Limits;
use super::model::{Descriptor, FrameEntry};
use crate::atlas::AnimationEntry;
use crate::runtime::AlphaMode;

impl Descriptor {
    /// One warning for each kind of thing that `format` has no place for.
    pub(super) fn losses(&self, format: Format) -> Vec<String> {
        let holds = format.capabilities();
        let mut warnings = Vec::new();
        let mut lose = |held: bool, what: &str, names: &mut dyn Iterator<Item = &str>| {
            if !held {
                let what = format_args!("the {format} format drops {what}");
                warn_once(&mut warnings, what, names);
            }
        };
        let frames_with = |has: fn(&FrameEntry) -> bool| {
            (self.frames.iter()).filter_map(move |frame| has(frame).then_some(&*frame.name))
        };
        let animations_with = |has: fn(&AnimationEntry) -> bool| {
            (self.animations.iter()).filter_map(move |each| has(each).then_some(&*each.name))
        };
        lose(
            holds.pivots,
            "pivots",
            &mut frames_with(|frame| frame.pivot.is_some()),
        );
        lose(
            holds.nine_slices,
            "nine-slices",
            &mut frames_with(|frame| frame.nine_slice.is_some()),
        );
        lose(
            holds.boxes,
            "named boxes",
            &mut frames_with(|frame| !frame.boxes.is_empty()),
        );
        lose(
            holds.boxes,
            "named points",
            &mut frames_with(|frame| !frame.points.is_empty()),
        );
        lose(
            holds.boxes,
            "the boxes and points of steps",
            &mut animations_with(|each| !each.marks.is_empty()),
        );
        lose(
            holds.hit_masks,
            "hit masks",
            &mut frames_with(|frame| frame.hit_mask.is_some()),
        );
        lose(
            holds.meshes,
            "polygons, so frames are drawn as whole rectangles",
            &mut frames_with(|frame| frame.mesh.is_some()),
        );
        lose(
            holds.fonts,
            "all of a font but its glyphs' frames",
            &mut self.fonts.iter().map(|each| &*each.font.name),
        );
        // Nobody asked for an inferred animation, so only what a rule gave it counts as lost.
        lose(
            holds.animations,
            "animations",
            &mut animations_with(|each| !each.is_inferred),
        );
        lose(
            holds.animations,
            "timing",
            &mut animations_with(|each| each.is_inferred && !each.has_default_playback()),
        );
        lose(
            holds.cues,
            "cues",
            &mut animations_with(|each| !each.cues.is_empty()),
        );
        lose(
            false,
            "animations whose frames are in a related file that was not read",
            &mut self.unresolved.iter().map(|each| &*each.animation.name),
        );

        if self.alpha_mode != AlphaMode::Straight && !holds.premultiplied {
            warnings.push(format!(
                "the {format} format cannot say that the pages are premultiplied"
            ));
        }
        let is_json = matches!(
            format,
            Format::Json | Format::JsonArray | Format::Multiatlas
        );
        if let Some(scale) = self
            .pages
            .iter()
            .find_map(|page| page.scale)
            .filter(|_| !is_json)
        {
            warnings.push(format!(
                "the {format} format drops the image's scale of {scale}"
            ));
        }
        warnings
    }
}

/// Warns that a writer could not hold `animations`, unless nobody asked for them.
pub(super) fn warn_of_animations<'a>(
    warnings: &mut Vec<String>,
    what: &str,
    animations: impl IntoIterator<Item = &'a AnimationEntry>,
) {
    let is_wanted = |each: &&AnimationEntry| !each.is_inferred || !each.has_default_playback();
    let wanted = animations.into_iter().filter(is_wanted);
    warn_once(warnings, what, wanted.map(|each| &*each.name));
}

impl CheckedDescriptor<'_> {
    /// Warns if our own readers would refuse the files, whose `contents` these are, by default.
    pub(super) fn warn_if_past_limits(&self, contents: &[Vec<u8>], warnings: &mut Vec<String>) {
        let limits = Limits::default();
        let is_text = !matches!(self.format, Format::ByteSprite | Format::Spr | Format::Ssa);
        let excess = match contents {
            _ if self.format == Format::Css => return,
            [_] if self.pages.len() > limits.pages => format!("{} pages", limits.pages),
            all if is_text && all.iter().any(|it| it.len() > limits.text_bytes) => {
                format!("{} bytes", limits.text_bytes)
            }
            _ => return,
        };
        warnings.push(format!(
            "the {} file has more than {excess}, so spritebake cannot read it back under its default limits",
            self.format
        ));
    }
}
