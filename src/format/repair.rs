//! What is done to every descriptor once its format's reader has finished.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use super::error::{FormatError, Limit, warn_once};
use super::geometry::{Extent, Region};
use super::kind::Format;
use super::limits::{Limits, check_limit};
use super::model::{Descriptor, FrameEntry};
use crate::atlas::{CollectVec, sort};

impl Descriptor {
    pub(super) fn repair(&mut self, limits: Limits) -> Result<(), FormatError> {
        check_limit(self.pages.len(), limits.pages, "pages", Limit::Pages)?;
        for frame in &self.frames {
            frame.check_numbers()?;
            frame.check_source_size(limits.source_pixels)?;
        }
        self.check_step_names(limits)?;
        self.use_forward_slashes();
        self.merge_repeated_entries();
        self.join_diced_frames();
        self.resolve_animations();
        if self.related.is_empty() {
            self.drop_incomplete();
        }
        self.drop_overlapping_borders();

        let overhanging = self.frames.iter().filter(|frame| frame.grown().is_some());
        warn_once(
            &mut self.warnings,
            "frames reach outside their untrimmed size, which grows to hold them",
            overhanging.map(|frame| &*frame.name),
        );
        // The format has no mark for Spine's polygon packing, so it shows only in this way.
        if self.format == Some(Format::LibGdx) {
            warn_once(
                &mut self.warnings,
                "regions overlap, as when they are packed as polygons, so they may show parts of \
                 their neighbours",
                overlapping(&self.frames),
            );
        }
        Ok(())
    }

    /// Drops the animations and fonts that still lack a frame once every related descriptor has
    /// been read.
    pub(crate) fn drop_incomplete(&mut self) {
        let incomplete = std::mem::take(&mut self.unresolved);
        warn_once(
            &mut self.warnings,
            "animations that name a missing frame are left out",
            incomplete.iter().map(|each| &*each.animation.name),
        );
        let mut resolved = self.resolved_fonts().into_iter();
        let lacks_frame = |_: &mut _| resolved.next().flatten().is_none();
        let incomplete = self.fonts.extract_if(.., lacks_frame).collect_vec();
        warn_once(
            &mut self.warnings,
            "fonts that name a missing frame are left out",
            incomplete.iter().map(|each| &*each.font.name),
        );
    }

    /// Some formats give an animation's frames by number, and others write out the name of each.
    /// So a long name in many steps would make a small file convert to a huge one.
    fn check_step_names(&self, limits: Limits) -> Result<(), FormatError> {
        let steps = self.animations.iter().flat_map(|each| &each.frames);
        let bytes = steps.fold(0, |sum, &frame| {
            self.frames[frame].name.len().saturating_add(sum)
        });
        let what = "bytes of frames' names in its animations";
        check_limit(bytes, limits.text_bytes, what, Limit::TextBytes)
    }

    fn use_forward_slashes(&mut self) {
        let frame_names = self.frames.iter_mut().map(|frame| &mut frame.name);
        let animation_names = self.animations.iter_mut().map(|each| &mut each.name);
        let unresolved_names = (self.unresolved.iter_mut())
            .flat_map(|each| (each.frame_names.iter_mut()).chain([&mut each.animation.name]));
        let font_names = (self.fonts.iter_mut())
            .flat_map(|each| (each.frame_names.iter_mut()).chain([&mut each.font.name]));
        let names = frame_names.chain(animation_names).chain(unresolved_names);
        for name in names.chain(font_names).chain(&mut self.related) {
            if name.contains('\\') {
                *name = name.replace('\\', "/");
            }
        }
    }

    /// Makes one frame of an entry that is listed more than once.
    fn merge_repeated_entries(&mut self) {
        let mut first_of = HashMap::new();
        let mut new_indexes = Vec::with_capacity(self.frames.len());
        for frame in std::mem::take(&mut self.frames) {
            let Region { x, y, .. } = frame.rect;
            let key = (frame.name.clone(), frame.page, x.to_bits(), y.to_bits());
            let first = *first_of.entry(key).or_insert(self.frames.len());
            if let Some(kept) = self
                .frames
                .get_mut(first)
                .filter(|kept| kept.repeats(&frame))
            {
                kept.pivot = kept.pivot.or(frame.pivot);
                kept.nine_slice = kept.nine_slice.or(frame.nine_slice);
                new_indexes.push(first);
            } else {
                new_indexes.push(self.frames.len());
                self.frames.push(frame);
            }
        }
        for frame in self.animations.iter_mut().flat_map(|each| &mut each.frames) {
            *frame = new_indexes[*frame];
        }
    }

    fn drop_overlapping_borders(&mut self) {
        let unsliced = self.frames.iter_mut().filter_map(|frame| {
            let source = frame.source_size().to_page_size().unwrap_or_default();
            (frame.nine_slice).take_if(|slice| !slice.borders().fits_in(source))?;
            Some(&*frame.name)
        });
        let what = "nine-slice borders that overlap are left out";
        warn_once(&mut self.warnings, what, unsliced);
    }
}

impl FrameEntry {
    /// An untrimmed frame is no larger than its image, but a trimmed one can claim any size.
    fn check_source_size(&self, limit: u64) -> Result<(), FormatError> {
        let Extent { width, height } = self.grown().as_ref().unwrap_or(self).source_size();
        if self.trim.is_none() || width.max(1.0) * height.max(1.0) <= limit as f64 {
            return Ok(());
        }
        let fault = format!(
            "has an untrimmed size of {width}x{height}, which is over the limit of {limit} pixels"
        );
        Err(self.error(fault).over(Limit::SourcePixels))
    }
}

/// The names of frames that cover part of an earlier one. Those with equal rectangles are aliases
/// and do not count.
fn overlapping(frames: &[FrameEntry]) -> Vec<&str> {
    let edges = |frame: &FrameEntry| {
        let Region {
            x,
            y,
            width,
            height,
        } = frame.rect;
        [x, y, x + width, y + height].map(|edge| edge.round() as u32)
    };
    let mut sorted = (frames.iter())
        .map(|frame| (frame.page, edges(frame), frame.name.as_str()))
        .filter(|(_, [left, top, right, bottom], _)| left < right && top < bottom)
        .collect_vec();
    sort::by(&mut sorted, Ord::cmp);
    sorted.dedup_by_key(|&mut (page, edges, _)| (page, edges));

    // A line sweeps each page from the left. The frames that it crosses do not overlap each
    // other, so a new one need only be compared with the last that starts above its bottom edge.
    let mut names = Vec::new();
    for page in sorted.chunk_by(|a, b| a.0 == b.0) {
        let (mut bottom_by_top, mut ends) = (BTreeMap::new(), BinaryHeap::new());
        for &(_, [left, top, right, bottom], name) in page {
            while let Some(&Reverse((end, passed))) = ends.peek()
                && end <= left
            {
                ends.pop();
                bottom_by_top.remove(&passed);
            }
            let above = bottom_by_top.range(..bottom).next_back();
            if above.is_some_and(|(_, &other_bottom)| other_bottom > top) {
                names.push(name);
            } else {
                bottom_by_top.insert(top, bottom);
                ends.push(Reverse((right, top)));
            }
        }
    }
    names
}
