//! Gives each part of a document its animations, with their cues.

use super::chunks::{Chunks, Frame};
use super::split::{Part, Split, joined};
use super::tag;
use crate::atlas::{AnimationEntry, CueData};
use crate::decode::cause::Cause;

/// A name counts towards the limit as one frame for each so many bytes.
const BYTES_IN_A_FRAME: usize = 64;

/// The animations of the tags, once for each part. Without tags, all frames make one.
/// Their frames, cues and names together may come to `limit` frames.
pub(super) fn of_all_parts(
    file: &Chunks<'_>,
    split: &Split,
    limit: usize,
    warnings: &mut Vec<String>,
) -> Result<Vec<AnimationEntry>, Cause> {
    let durations: Vec<_> = file.frames.iter().map(|frame| frame.duration).collect();
    let frame_count = durations.len();
    let mut of_one_part = tag::animations(&file.tags, &durations, limit, warnings)?;
    if of_one_part.is_empty() && frame_count > 1 {
        let all = AnimationEntry::new(String::new(), (0..frame_count).collect());
        of_one_part.push(AnimationEntry { durations, ..all });
    }

    let mut left = limit;
    let mut spend = |frames: usize| {
        left = left
            .checked_sub(frames)
            .ok_or(Cause::TagsTooLong { limit })?;
        Ok::<_, Cause>(())
    };
    let mut animations = Vec::new();
    for (number, (layer, slice)) in split.parts().enumerate() {
        let texts: Vec<_> = file
            .frames
            .iter()
            .map(|frame| cue_texts(frame, layer))
            .collect();
        for animation in &of_one_part {
            spend(animation.frames.len() + animation.name.len() / BYTES_IN_A_FRAME)?;
            let mut cues = Vec::new();
            for (index, &frame) in animation.frames.iter().enumerate() {
                for text in &texts[frame] {
                    spend(1 + text.len() / BYTES_IN_A_FRAME)?;
                    let name = String::from_utf8_lossy(text).into_owned();
                    cues.push(CueData { index, name });
                }
            }
            let first = number * frame_count;
            animations.push(AnimationEntry {
                name: joined(&[&layer.name, &slice.name, &animation.name]),
                frames: animation.frames.iter().map(|frame| first + frame).collect(),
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
    let mut texts: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
    texts.sort_unstable();
    texts.dedup();
    texts
}
