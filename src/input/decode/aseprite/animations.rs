//! Gives each part of a document its animations, with their cues.

use std::collections::HashSet;

use super::chunks::{Chunks, Frame};
use super::split::{Part, Split, joined};
use super::tag;
use crate::atlas::{AnimationEntry, CollectVec, CueData, sort};
use crate::host::Warning;
use crate::input::decode::cause::Cause;

/// A name counts towards the limit as one frame for each so many bytes.
const BYTES_IN_A_FRAME: usize = 64;

/// The animations of a document, once for each part.
pub(super) struct Animations {
    /// Without tags, all frames make one.
    pub of_tags: Vec<AnimationEntry>,
    /// As in [`Document::timelines`](crate::input::decode::Document::timelines).
    pub timelines: Vec<AnimationEntry>,
}

/// The frames, cues and names of the tags together may come to `limit` frames.
pub(super) fn read(
    file: &Chunks<'_>,
    split: &Split,
    limit: usize,
    warnings: &mut Vec<Warning>,
) -> Result<Animations, Cause> {
    let durations = file.frames.iter().map(|frame| frame.duration).collect_vec();
    let mut of_tags = tag::animations(&file.tags, &durations, limit, warnings)?;
    let tagged: HashSet<_> = of_tags.iter().flat_map(|tag| &tag.frames).collect();
    let untagged = (0..durations.len())
        .filter(|frame| !tagged.contains(frame))
        .collect_vec();
    let mut timelines = Vec::new();
    if durations.len() > 1 && !untagged.is_empty() {
        let rest = AnimationEntry {
            durations: untagged.iter().map(|&frame| durations[frame]).collect_vec(),
            ..AnimationEntry::new(String::new(), untagged)
        };
        if of_tags.is_empty() {
            of_tags.push(rest);
        } else {
            timelines.push(rest);
        }
    }
    Ok(Animations {
        of_tags: for_each_part(&of_tags, file, split, limit)?,
        timelines: for_each_part(&timelines, file, split, limit)?,
    })
}

fn for_each_part(
    of_one_part: &[AnimationEntry],
    file: &Chunks<'_>,
    split: &Split,
    limit: usize,
) -> Result<Vec<AnimationEntry>, Cause> {
    let mut left = limit;
    let mut spend = |frames: usize| {
        left = left
            .checked_sub(frames)
            .ok_or(Cause::TagsTooLong { limit })?;
        Ok::<_, Cause>(())
    };
    let mut animations = Vec::new();
    for (number, (layer, slice)) in split.parts().enumerate() {
        let texts = file
            .frames
            .iter()
            .map(|frame| cue_texts(frame, layer))
            .collect_vec();
        for animation in of_one_part {
            spend(animation.frames.len() + animation.name.len() / BYTES_IN_A_FRAME)?;
            let mut cues = Vec::new();
            for (index, &frame) in animation.frames.iter().enumerate() {
                for text in &texts[frame] {
                    spend(1 + text.len() / BYTES_IN_A_FRAME)?;
                    let name = String::from_utf8_lossy(text).into_owned();
                    cues.push(CueData { index, name });
                }
            }
            let first = number * file.frames.len();
            animations.push(AnimationEntry {
                name: joined(&[&layer.name, &slice.name, &animation.name]),
                frames: animation
                    .frames
                    .iter()
                    .map(|frame| first + frame)
                    .collect_vec(),
                cues,
                ..animation.clone()
            });
        }
    }
    Ok(animations)
}

/// The different texts in the user data of the cels that `layer` has in `frame`, sorted.
fn cue_texts<'a>(frame: &Frame<'a>, layer: &Part) -> Vec<&'a [u8]> {
    let texts = frame.cels_on(layer.index).iter().map(|cel| cel.user_text);
    let mut texts = texts.filter(|text| !text.is_empty()).collect_vec();
    sort::by(&mut texts, Ord::cmp);
    texts.dedup();
    texts
}
