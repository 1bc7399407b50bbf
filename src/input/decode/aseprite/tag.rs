//! Tags as animations.
//!
//! As in the editor, a tag with a repeat count that lies inside another plays there that often, in
//! its own direction:
//!
//! ```text
//! frames        0 1 2 3 4
//! attack        ---------     plays 0 1 2 1 2 1 2 3 4
//! swing, 3x       ---         plays 1 2, three times
//! ```
//!
//! A tag without a count has no effect on another, nor has one that covers the same frames or only
//! overlaps. Artists use those for different animations of the same pictures, such as `open` and
//! `close`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use crate::atlas::{AnimationEntry, CollectVec, sort};
use crate::host::{Warning, WarningKind};
use crate::input::decode::cause::Cause;
use crate::input::decode::document::repeat_from_count;
use crate::input::decode::reader::Reader;
use crate::runtime::{Direction, Repeat};

/// A named run of frames.
pub(super) struct Tag {
    name: String,
    frames: Range<usize>,
    direction: Direction,
    repeat: Repeat,
}

impl Tag {
    pub(super) fn read_all(mut chunk: Reader<'_>) -> Result<Vec<Self>, Cause> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        (0..count).map(|_| Self::read(&mut chunk)).try_collect_vec()
    }

    fn read(chunk: &mut Reader<'_>) -> Result<Self, Cause> {
        let (first, last) = (usize::from(chunk.u16()?), usize::from(chunk.u16()?));
        let direction = match chunk.u8()? {
            1 => Direction::Reverse,
            2 => Direction::PingPong,
            3 => Direction::PingPongReverse,
            _ => Direction::Forward,
        };
        let repeat = repeat_from_count(chunk.u16()?.into());
        chunk.take(10)?;
        Ok(Self {
            name: chunk.text()?,
            frames: first..last + 1,
            direction,
            repeat,
        })
    }

    fn starts_backward(&self) -> bool {
        matches!(
            self.direction,
            Direction::Reverse | Direction::PingPongReverse
        )
    }

    fn bounces(&self) -> bool {
        matches!(
            self.direction,
            Direction::PingPong | Direction::PingPongReverse
        )
    }

    /// How many passes it makes inside another tag, if it has a count.
    fn inner_passes(&self) -> Option<u32> {
        match self.repeat {
            Repeat::Times(passes) => Some(passes),
            Repeat::Forever => None,
        }
    }

    /// Whether a tag around it plays differently because of it.
    fn alters_outer_tags(&self) -> bool {
        (self.inner_passes()).is_some_and(|passes| passes > 1 || self.starts_backward())
    }
}

/// The animations of the named tags, in the file's order. `durations` has one entry for each frame
/// of the document. All the animations together may list `limit` frames.
pub(super) fn animations(
    tags: &[Tag],
    durations: &[Duration],
    limit: usize,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<AnimationEntry>, Cause> {
    let tags = within_document(tags, durations.len(), warnings);
    let passes = Expander::expand(&tags, limit)?;
    let named = tags
        .into_iter()
        .zip(passes)
        .filter(|(tag, _)| !tag.name.is_empty());
    let animations = named.map(|(tag, pass)| {
        // An animation lists its frames first to last, whatever its direction.
        let frames: Vec<usize> = if tag.starts_backward() {
            pass.backward.into_iter().rev().collect_vec()
        } else {
            pass.forward
        };
        AnimationEntry {
            durations: frames.iter().map(|&frame| durations[frame]).collect_vec(),
            direction: tag.direction,
            repeat: tag.repeat,
            ..AnimationEntry::new(tag.name, frames)
        }
    });
    Ok(animations.collect_vec())
}

/// Cuts tags off at the last frame, since old versions left them as they were when frames were
/// deleted. It warns of each tag that will give no animation.
fn within_document(tags: &[Tag], frame_count: usize, warnings: &mut Vec<Warning>) -> Vec<Tag> {
    let mut kept = Vec::new();
    for tag in tags {
        let Range { start, end } = tag.frames;
        let (name, first) = (&tag.name, start + 1);
        let frames = start..end.min(frame_count);
        if frames.is_empty() {
            warnings.push(WarningKind::EmptyTag.says(format!(
                "the tag {name:?} covers frames {first} to {end} of {frame_count}, so it gives no \
                 animation; move it or delete it"
            )).about(name));
            continue;
        }
        if name.is_empty() {
            warnings.push(WarningKind::UnnamedTag.says(format!(
                "the tag at frame {first} has no name, so it gives no animation; name it or delete it"
            )));
        }
        kept.push(Tag {
            name: name.clone(),
            frames,
            ..*tag
        });
    }
    kept
}

/// The frames that one pass through a tag shows, each way. One is not always the reverse of the
/// other, because an inner ping-pong begins at whichever end is reached first.
#[derive(Clone, Default)]
struct Pass {
    forward: Vec<usize>,
    backward: Vec<usize>,
}

/// A stretch of a tag's frames.
#[derive(Clone, Copy)]
enum Segment {
    Frame(usize),
    InnerTag(usize),
}

/// Spells out the inner tags of each tag.
struct Expander<'t> {
    tags: &'t [Tag],
    /// The tags that alter others, by the start and end of their frames.
    by_range: BTreeMap<(usize, usize), usize>,
    passes: Vec<Pass>,
    /// The frames in the passes that are finished.
    listed: usize,
    limit: usize,
}

impl<'t> Expander<'t> {
    fn expand(tags: &'t [Tag], limit: usize) -> Result<Vec<Pass>, Cause> {
        let mut expander = Self {
            tags,
            by_range: BTreeMap::new(),
            passes: vec![Pass::default(); tags.len()],
            listed: 0,
            limit,
        };
        // Short tags go first, so that an inner tag is finished before any tag around it.
        let mut order: Vec<usize> = (0..tags.len()).collect_vec();
        sort::by_key(&mut order, |&index| tags[index].frames.len());
        for index in order {
            let Range { start, end } = tags[index].frames;
            let segments = expander.segments(start..end);
            let pass = Pass {
                forward: expander.play(segments.iter(), false)?,
                backward: expander.play(segments.iter().rev(), true)?,
            };
            expander.listed += pass.forward.len();
            expander.passes[index] = pass;
            if tags[index].alters_outer_tags() {
                expander.by_range.entry((start, end)).or_insert(index);
            }
        }
        Ok(expander.passes)
    }

    /// Divides `frames` into inner tags and the frames between them. Of two inner tags that
    /// overlap, the one that starts first counts, or else the longer.
    fn segments(&self, frames: Range<usize>) -> Vec<Segment> {
        let (mut segments, mut at) = (Vec::new(), frames.start);
        while at < frames.end {
            let furthest_end = frames.end - usize::from(at == frames.start);
            let longest = self
                .by_range
                .range((at, at)..=(at, furthest_end))
                .next_back();
            let (segment, next) = match longest {
                Some((&(_, end), &index)) => (Segment::InnerTag(index), end),
                None => (Segment::Frame(at), at + 1),
            };
            segments.push(segment);
            at = next;
        }
        segments
    }

    fn play<'s>(
        &self,
        segments: impl Iterator<Item = &'s Segment>,
        is_backward: bool,
    ) -> Result<Vec<usize>, Cause> {
        let mut shown = Vec::new();
        for &segment in segments {
            match segment {
                Segment::Frame(frame) => self.append(&mut shown, &[frame])?,
                Segment::InnerTag(index) => self.play_inner(index, is_backward, &mut shown)?,
            }
        }
        Ok(shown)
    }

    fn play_inner(
        &self,
        index: usize,
        outer_is_backward: bool,
        shown: &mut Vec<usize>,
    ) -> Result<(), Cause> {
        let (tag, pass) = (&self.tags[index], &self.passes[index]);
        let bounces = tag.bounces() && tag.frames.len() > 1;
        let mut is_backward = outer_is_backward != tag.starts_backward();
        for number in 0..tag.inner_passes().unwrap_or(1) {
            let frames = if is_backward {
                &pass.backward
            } else {
                &pass.forward
            };
            // A ping-pong does not show the frame twice at which it turns.
            self.append(shown, &frames[usize::from(bounces && number > 0)..])?;
            is_backward ^= bounces;
        }
        Ok(())
    }

    fn append(&self, shown: &mut Vec<usize>, frames: &[usize]) -> Result<(), Cause> {
        if self.listed + shown.len() + frames.len() > self.limit {
            return Err(Cause::TagsTooLong { limit: self.limit });
        }
        shown.extend_from_slice(frames);
        Ok(())
    }
}
