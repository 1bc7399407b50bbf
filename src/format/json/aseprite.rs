//! What Aseprite adds to TexturePacker's JSON: durations, tags, slices and inner padding.

use std::time::Duration;

use super::values;
use crate::atlas::{AnimationData, DEFAULT_DURATION};
use crate::format::error::{FormatError, warn_once};
use crate::format::files::last_component;
use crate::format::limits::Tally;
use crate::format::model::{BoxEntry, Descriptor, Extent, FrameEntry, Position, Region};
use crate::format::tree::Node;
use crate::name::split_extension;
use crate::runtime::natural_order;

pub(super) fn recognises(meta: Option<Node<'_>>) -> bool {
    meta.is_some_and(|meta| {
        let app = meta.get("app").and_then(|app| app.text().ok());
        let app = app.unwrap_or_default().to_ascii_lowercase();
        app.contains("aseprite") || app.contains("libresprite") || meta.get("frameTags").is_some()
    })
}

/// The entries of `frames`, in the document's order. Tags count on the order of a hash's keys,
/// which tools that sort keys destroy, so keys that differ only in one number go by that.
pub(super) fn in_document_order(frames: Node<'_>) -> Vec<Node<'_>> {
    let mut nodes: Vec<_> = frames.children().collect();
    fn around_last_number(key: &str) -> (&str, &str) {
        let is_digit = |character: char| character.is_ascii_digit();
        let (before, after) = key.split_at(key.rfind(is_digit).map_or(0, |last| last + 1));
        (before.trim_end_matches(is_digit), after)
    }
    if nodes
        .windows(2)
        .all(|pair| around_last_number(pair[0].key) == around_last_number(pair[1].key))
    {
        nodes.sort_by(|a, b| natural_order(a.key, b.key));
    }
    nodes
}

/// Inner padding is counted in a frame's rectangle but not in the `kept` size.
pub(super) fn without_inner_padding(rect: Region, kept: Extent) -> Region {
    let padding = (rect.width - kept.width) / 2.0;
    if padding > 0.0 && padding == (rect.height - kept.height) / 2.0 {
        Region::at(Position::new(rect.x + padding, rect.y + padding), kept)
    } else {
        rect
    }
}

/// Completes a descriptor that already has the file's frames.
pub(super) fn read_tags_and_slices(
    descriptor: &mut Descriptor,
    root: Node<'_>,
    tally: &mut Tally,
) -> Result<(), FormatError> {
    let meta = root.required("meta")?;
    let durations = in_document_order(root.required("frames")?)
        .into_iter()
        .map(|frame| {
            let duration = frame.optional("duration", values::duration)?;
            Ok(duration.unwrap_or(DEFAULT_DURATION))
        });
    read_tags(
        descriptor,
        meta,
        &durations.collect::<Result<Vec<_>, _>>()?,
        tally,
    )?;
    for slice in meta.children_of("slices") {
        read_slice(&mut descriptor.frames, slice, tally)?;
    }
    Ok(())
}

fn read_tags(
    descriptor: &mut Descriptor,
    meta: Node<'_>,
    durations: &[Duration],
    tally: &mut Tally,
) -> Result<(), FormatError> {
    let mut out_of_range = Vec::new();
    for tag in meta.children_of("frameTags") {
        let name = tag.required("name")?.text()?;
        let [from, to] = tag.numbers(["from", "to"])?;
        if from < 0.0 || from > to || to >= durations.len() as f64 {
            out_of_range.push(name);
            continue;
        }
        let frames = from as usize..to as usize + 1;
        tally.add_entries(frames.len())?;
        descriptor.animations.push(AnimationData {
            name,
            durations: durations[frames.clone()].to_vec(),
            frames: frames.collect(),
            direction: values::direction(tag)?,
            repeat: values::repeat(tag)?,
            cues: Vec::new(),
        });
    }
    // An untagged document is one animation, whose timing would otherwise be lost.
    if meta.children_of("frameTags").next().is_none() && durations.len() > 1 {
        tally.add_entries(durations.len())?;
        let image = descriptor
            .pages
            .first()
            .and_then(|page| page.image.as_deref());
        let name = split_extension(last_component(image.unwrap_or("default"))).0;
        let mut whole = AnimationData::new(name, (0..durations.len()).collect());
        whole.durations = durations.to_vec();
        descriptor.animations.push(whole);
    }
    let what = "tags whose frames are not all in the sheet are left out";
    warn_once(
        &mut descriptor.warnings,
        what,
        out_of_range.iter().map(String::as_str),
    );
    Ok(())
}

fn read_slice(
    frames: &mut [FrameEntry],
    slice: Node<'_>,
    tally: &mut Tally,
) -> Result<(), FormatError> {
    let name = slice.required("name")?.text()?;
    let mut keys = Vec::new();
    for key in slice.children_of("keys") {
        let first = key.required("frame")?.number()? as usize;
        keys.push((first.min(frames.len()), key));
    }
    keys.sort_by_key(|&(first, _)| first);

    // A key holds until the next one.
    let mut end = frames.len();
    for (first, key) in keys.into_iter().rev() {
        let held = &mut frames[first..end];
        end = first;
        let bounds = values::region(key.required("bounds")?)?;
        if bounds.width == 0.0 || bounds.height == 0.0 {
            continue;
        }
        let on_canvas = |x, y| Position::new(bounds.x + x, bounds.y + y);
        let pivot = key.optional("pivot", |pivot| pivot.numbers(["x", "y"]))?;
        let middle = key.optional("center", values::region)?;
        tally.add_entries(held.len())?;
        tally.add_name(held.len().saturating_mul(name.len()))?;
        for frame in held {
            frame.boxes.push(BoxEntry {
                name: name.clone(),
                rect: bounds,
            });
            frame.pivot = frame.pivot.or(pivot.map(|[x, y]| on_canvas(x, y)));
            if let (Some(middle), None) = (middle, frame.nine_slice) {
                frame.slice_around(Region::at(on_canvas(middle.x, middle.y), middle.size()));
            }
        }
    }
    Ok(())
}
