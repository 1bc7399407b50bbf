//! Reads an export's tags as animations and its slices as boxes and points.

use std::time::Duration;

use super::matching::Matching;
use super::order::{ListOrder, in_document_order};
use super::runs::{Listed, NumberedFrame, runs};
use super::timeline::{Tag, with_numbers};
use crate::atlas::{AnimationEntry, DEFAULT_DURATION, names_the_pivot, sort};
use crate::atlas::{CollectVec, name::split_extension};
use crate::format::dialects::json::values;
use crate::format::error::{FormatError, warn_once};
use crate::format::files::last_component;
use crate::format::geometry::{Extent, Position, Region};
use crate::format::limits::Tally;
use crate::format::model::{BoxEntry, Descriptor, FrameEntry, PointEntry};
use crate::format::syntax::tree::Node;

pub(in crate::format::dialects::json) fn recognises(meta: Option<Node<'_>>) -> bool {
    meta.is_some_and(|meta| {
        let app = meta.get("app").and_then(|app| app.text().ok());
        let app = app.unwrap_or_default().to_ascii_lowercase();
        app.contains("aseprite") || app.contains("libresprite") || meta.get("frameTags").is_some()
    })
}

/// Inner padding is counted in a frame's rectangle but not in the `kept` size.
pub(in crate::format::dialects::json) fn without_inner_padding(
    rect: Region,
    kept: Extent,
) -> Region {
    let padding = (rect.width - kept.width) / 2.0;
    if padding > 0.0 && padding == (rect.height - kept.height) / 2.0 {
        Region::at(Position::new(rect.x + padding, rect.y + padding), kept)
    } else {
        rect
    }
}

/// Completes a descriptor that already has the file's frames.
pub(in crate::format::dialects::json) fn read_tags_and_slices(
    descriptor: &mut Descriptor,
    root: Node<'_>,
    tally: &mut Tally,
) -> Result<(), FormatError> {
    let (meta, list) = (root.required("meta")?, root.required("frames")?);
    let mut durations = Vec::new();
    for frame in in_document_order(list) {
        durations.push((frame.optional("duration", values::duration)?).unwrap_or(DEFAULT_DURATION));
    }
    let tags = (meta.children_of("frameTags").map(read_tag)).try_collect_vec()?;
    let layers = meta.children_of("layers");
    let listed = Listed {
        tags: tags.iter().map(|tag| tag.name.as_str()).collect(),
        layers: (layers.filter_map(|layer| layer.get("name")?.text().ok())).collect(),
    };
    let names = descriptor
        .frames
        .iter()
        .map(|frame| frame.name.clone())
        .collect_vec();
    let order = ListOrder::of(list, &descriptor.frames);
    let matching = Matching::new(&runs(&names, &listed), &tags, order);

    let mut animator = Animator {
        descriptor,
        durations: &durations,
        tally,
    };
    if tags.is_empty() {
        animator.add_untagged(&matching)?;
    } else {
        animator.add_tags(meta, &tags, &matching)?;
    }
    read_slices(descriptor, meta, &matching, tally)
}

fn read_slices(
    descriptor: &mut Descriptor,
    meta: Node<'_>,
    matching: &Matching<'_>,
    tally: &mut Tally,
) -> Result<(), FormatError> {
    let (mut unsettled, mut moving) = (Vec::new(), Vec::new());
    for slice in meta.children_of("slices") {
        let name = slice.required("name")?.text()?;
        let Some(document) = matching.frames_for_slice(&name) else {
            unsettled.push(name);
            continue;
        };
        let mut keys = Vec::new();
        for node in slice.children_of("keys") {
            let first = node.required("frame")?.number()? as usize;
            keys.push(SliceKey { first, node });
        }
        sort::by_key(&mut keys, |key| key.first);
        let frames = &mut descriptor.frames;
        add_boxes(frames, document, &name, &keys, tally)?;
        // A slice that never changes is the same on a frame whatever that frame's number.
        if keys.iter().all(|key| key.first == 0) {
            add_boxes(frames, &matching.unnumbered, &name, &keys, tally)?;
        } else if !matching.unnumbered.is_empty() {
            moving.push(name);
        }
    }
    warn_once(
        &mut descriptor.warnings,
        "slices are left out, since the frames' names do not show which document they belong to; \
         export each document apart",
        unsettled.iter().map(String::as_str),
    );
    warn_once(
        &mut descriptor.warnings,
        "slices are left out of the frames whose names do not show their numbers; \
         export as an array with tags, or with `{frame}` in the names",
        moving.iter().map(String::as_str),
    );
    Ok(())
}

fn read_tag(node: Node<'_>) -> Result<Tag, FormatError> {
    let [from, to] = node.numbers(["from", "to"])?;
    let is_sound = 0.0 <= from && from <= to && to < f64::from(i32::MAX);
    Ok(Tag {
        name: node.required("name")?.text()?,
        frames: if is_sound {
            from as usize..to as usize + 1
        } else {
            0..0
        },
    })
}

/// Adds animations to a descriptor.
struct Animator<'a> {
    descriptor: &'a mut Descriptor,
    /// One for each of the descriptor's frames.
    durations: &'a [Duration],
    tally: &'a mut Tally,
}

impl Animator<'_> {
    fn add_tags(
        &mut self,
        meta: Node<'_>,
        tags: &[Tag],
        matching: &Matching<'_>,
    ) -> Result<(), FormatError> {
        let (mut unsettled, mut absent, mut partial) = (Vec::new(), Vec::new(), Vec::new());
        let nodes = meta.children_of("frameTags");
        for ((tag, node), section) in tags.iter().zip(nodes).zip(&matching.section_of_tag) {
            let Some(timelines) = section.map(|index| &matching.sections[index].timelines) else {
                unsettled.push(&*tag.name);
                continue;
            };
            // Each layer that is searched counts, or many tags and layers would take long.
            self.tally.add_entries(timelines.len().saturating_sub(1))?;
            let (mut is_found, mut is_partial, mut is_unsettled) = (false, false, false);
            for timeline in timelines {
                match timeline.frames_of(tag) {
                    None => is_unsettled = true,
                    Some([]) => {}
                    Some(frames) => {
                        is_found = true;
                        is_partial |= frames.len() < tag.frames.len();
                        let layer = timeline.layer.filter(|_| timelines.len() > 1);
                        let animation = AnimationEntry {
                            direction: values::direction(node)?,
                            repeat: values::repeat(node)?,
                            ..self.animation(&tag.name, layer, frames)?
                        };
                        self.descriptor.animations.push(animation);
                    }
                }
            }
            unsettled.extend(is_unsettled.then_some(&*tag.name));
            absent.extend((!is_found && !is_unsettled).then_some(&*tag.name));
            partial.extend(is_partial.then_some(&*tag.name));
        }
        let warnings = &mut self.descriptor.warnings;
        let what = "tags are left out, since the frames' names do not show which frames they mean; \
                    export as an array, with empty frames, and with split tags if there are \
                    several documents";
        warn_once(warnings, what, unsettled);
        warn_once(
            warnings,
            "tags whose frames are not in the sheet are left out",
            absent,
        );
        warn_once(
            warnings,
            "tags play without those of their frames that are not in the sheet",
            partial,
        );
        Ok(())
    }

    /// Makes an animation of each document, whose timing would otherwise be lost. If there is
    /// only one, it is named after the image.
    fn add_untagged(&mut self, matching: &Matching<'_>) -> Result<(), FormatError> {
        let image = self
            .descriptor
            .pages
            .first()
            .and_then(|page| page.image.clone());
        let image = split_extension(last_component(image.as_deref().unwrap_or("default"))).0;
        if matching.unnumbered.len() > 1 {
            let what = "the frames make no animation, since their names do not show their order; \
                        export with tags, or with `{frame}` in the names";
            warn_once(&mut self.descriptor.warnings, what, [image]);
        }
        for section in &matching.sections {
            let is_alone = matching.sections.len() == 1 || section.title.is_empty();
            let name = if is_alone { image } else { section.title };
            for timeline in section
                .timelines
                .iter()
                .filter(|each| each.frames.len() > 1)
            {
                let layer = timeline.layer.filter(|_| section.timelines.len() > 1);
                let animation = self.animation(name, layer, &timeline.frames)?;
                self.descriptor.animations.push(animation);
            }
        }
        Ok(())
    }

    fn animation(
        &mut self,
        name: &str,
        layer: Option<&str>,
        frames: &[NumberedFrame],
    ) -> Result<AnimationEntry, FormatError> {
        let name = layer.map_or_else(|| name.to_owned(), |layer| format!("{name} ({layer})"));
        self.tally.add_entries(frames.len())?;
        self.tally.add_name(name.len())?;
        Ok(AnimationEntry {
            durations: frames
                .iter()
                .map(|frame| self.durations[frame.index])
                .collect_vec(),
            ..AnimationEntry::new(name, frames.iter().map(|frame| frame.index).collect_vec())
        })
    }
}

/// How a slice looks from its `first` frame until the next key.
struct SliceKey<'a> {
    first: usize,
    node: Node<'a>,
}

/// Gives a box to those of `frames` that are in the slice's `document`. `keys` are in order.
fn add_boxes(
    frames: &mut [FrameEntry],
    document: &[NumberedFrame],
    name: &str,
    keys: &[SliceKey<'_>],
    tally: &mut Tally,
) -> Result<(), FormatError> {
    let mut end = usize::MAX;
    for &SliceKey { first, node: key } in keys.iter().rev() {
        let held = &document[with_numbers(document, &(first..end))];
        end = first;
        let bounds = values::region(key.required("bounds")?)?;
        if bounds.width == 0.0 || bounds.height == 0.0 {
            continue;
        }
        let on_canvas = |x, y| Position::new(bounds.x + x, bounds.y + y);
        let pivot = key.optional("pivot", |pivot| pivot.numbers(["x", "y"]))?;
        let pivot = pivot.map(|[x, y]| on_canvas(x, y));
        let is_one_pixel = bounds.width == 1.0 && bounds.height == 1.0;
        let point = pivot.or(is_one_pixel.then(|| on_canvas(0.5, 0.5)));
        let middle = key.optional("center", values::region)?;
        let count = held.len() * (1 + usize::from(point.is_some()));
        tally.add_entries(count)?;
        tally.add_name(count.saturating_mul(name.len()))?;
        for held in held {
            let frame = &mut frames[held.index];
            frame.boxes.push(BoxEntry::new(name, bounds));
            frame
                .points
                .extend(point.map(|it| PointEntry::new(name, it)));
            frame.pivot = match names_the_pivot(name) {
                true => pivot.or(frame.pivot),
                false => frame.pivot.or(pivot),
            };
            if let (Some(middle), None) = (middle, frame.nine_slice) {
                frame.slice_around(Region::at(on_canvas(middle.x, middle.y), middle.size()));
            }
        }
    }
    Ok(())
}
