//! A sheet's frames under the numbers that they had in their document.

use std::ops::Range;

use super::runs::{FrameRun, NumberedFrame};

pub(super) struct Tag {
    pub name: String,
    /// The document's frames. It is empty if the file's numbers make no sense.
    pub frames: Range<usize>,
}

/// The frames of one layer, or of the whole picture.
pub(super) struct Timeline<'a> {
    pub layer: Option<&'a str>,
    /// In the order of their numbers.
    pub frames: Vec<NumberedFrame>,
    counting: Counting,
}

/// What tags count when some of a document's frames are not in the sheet. Newer versions of
/// Aseprite shift the tags to make up for the empty frames that they drop, and older ones do not.
#[derive(Clone, Copy)]
enum Counting {
    DocumentFrames,
    SheetFrames,
    Unknown,
}

impl<'a> Timeline<'a> {
    pub fn new(layer: Option<&'a str>, frames: Vec<NumberedFrame>) -> Self {
        let counting = Counting::DocumentFrames;
        Self {
            layer,
            frames,
            counting,
        }
    }

    /// The timeline of a run that is a whole document, or one layer of it.
    pub fn of_document(run: &FrameRun<'a>) -> Self {
        let mut frames = run.frames.clone();
        // Aseprite's own names count from 0, but other forms may use `{frame1}`.
        let counts_from_one = frames.iter().zip(1..).all(|(frame, n)| frame.number == n);
        if counts_from_one && !run.parts.names_document {
            frames.iter_mut().for_each(|frame| frame.number -= 1);
        }
        Self::new(run.parts.layer, frames)
    }

    /// The timeline of a run that holds `tag` alone. Its names count from the start of either
    /// the tag or the document.
    pub fn of_tag(run: &FrameRun<'a>, tag: &Tag) -> Self {
        let mut frames = run.frames.clone();
        let is_whole = frames.len() >= tag.frames.len();
        if is_whole
            || !frames
                .iter()
                .all(|frame| tag.frames.contains(&frame.number))
        {
            for (position, frame) in frames.iter_mut().enumerate() {
                let step = if is_whole { position } else { frame.number };
                frame.number = tag.frames.start.saturating_add(step);
            }
        }
        Self::new(run.parts.layer, frames)
    }

    /// Works out what the tags count, from the frames that all of them together span.
    pub fn fit_to(&mut self, tagged: &Range<usize>) {
        self.counting = if tagged.end > self.frames.len() {
            Counting::DocumentFrames
        } else if *tagged == (0..self.frames.len()) {
            Counting::SheetFrames
        } else {
            Counting::Unknown
        };
    }

    /// Those of `tag`'s frames that the sheet holds, or `None` if that cannot be told.
    pub fn frames_of(&self, tag: &Tag) -> Option<&[NumberedFrame]> {
        let by_number = with_numbers(&self.frames, &tag.frames);
        match self.counting {
            _ if tag.frames.is_empty() => Some(&[]),
            Counting::DocumentFrames => Some(&self.frames[by_number]),
            Counting::Unknown if by_number != tag.frames => None,
            Counting::Unknown | Counting::SheetFrames => self.frames.get(tag.frames.clone()),
        }
    }
}

/// Where the frames with `numbers` lie among `frames`, which are in the order of their numbers.
pub(super) fn with_numbers(frames: &[NumberedFrame], numbers: &Range<usize>) -> Range<usize> {
    let before = |number| frames.partition_point(|frame| frame.number < number);
    before(numbers.start)..before(numbers.end)
}
