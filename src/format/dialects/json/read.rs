//! Reads all three layouts, with what PixiJS, Phaser and our own writer add to them.

use std::collections::HashMap;

use super::values::{self, direction, duration, extent, position, region, repeat, sides, whole};
use super::{aseprite, fonts, hit_mask, marks, spritemap};
use crate::atlas::{AnimationEntry, CollectVec, CueData, DEFAULT_DURATION, MarkList};
use crate::format::error::{FormatError, warn_once};
use crate::format::geometry::{Extent, Region};
use crate::format::kind::Format;
use crate::format::limits::Tally;
use crate::format::mesh;
use crate::format::model::{Descriptor, FrameEntry, UnresolvedAnimation, clockwise_if};
use crate::format::syntax::tree::{Node, Value};
use crate::runtime::{AlphaMode, NineSlice};

pub(crate) fn read(root: Node<'_>, tally: &mut Tally) -> Result<Descriptor, FormatError> {
    if root.get("ATLAS").is_some() {
        return spritemap::read(root, tally);
    }
    let meta = root.get("meta");
    let is_aseprite = aseprite::recognises(meta);
    let mut descriptor = Descriptor::default();
    let mut unusable_meshes = Vec::new();
    let mut add_page = |page: Option<Node<'_>>, frames: Node<'_>| {
        if !matches!(frames.value, Value::Array(_) | Value::Object(_)) {
            return Err(frames.expected("a list or a set of keys"));
        }
        tally.add_entries(1 + frames.children().count())?;
        let nodes = if is_aseprite {
            aseprite::in_document_order(frames)
        } else {
            frames.children().collect_vec()
        };
        for node in nodes {
            let name = match frames.value {
                Value::Array(_) => filename(node)?,
                _ => node.key.to_owned(),
            };
            let mut frame = read_frame(name, node, is_aseprite, tally)?;
            frame.page = descriptor.pages.len();
            if !mesh::read(node, &mut frame, nested_numbers)? {
                unusable_meshes.push(frame.name.clone());
            }
            tally.add_entries(frame.mesh_entries())?;
            descriptor.frames.push(frame);
        }
        let page = page.map(|page| values::page(page, "scale")).transpose()?;
        let mut page = page.unwrap_or_default();
        let app = meta
            .and_then(|meta| meta.get("app"))
            .and_then(|app| app.text().ok());
        page.has_logical_borders =
            page.scale.is_some() && app.is_some_and(|app| app == "spritebake");
        descriptor.pages.push(page);
        Ok(())
    };

    let format = match (root.get("frames"), root.get("textures")) {
        (Some(frames), _) => {
            add_page(meta, frames)?;
            match frames.value {
                _ if is_aseprite => Format::Aseprite,
                Value::Array(_) => Format::JsonArray,
                _ => Format::Json,
            }
        }
        (None, Some(textures)) if matches!(textures.value, Value::Array(_)) => {
            for texture in textures.children() {
                add_page(Some(texture), texture.required("frames")?)?;
            }
            Format::Multiatlas
        }
        (None, Some(textures)) => return Err(textures.expected("a list")),
        (None, None) => {
            return Err(
                root.error("is JSON but no atlas: it has neither \"frames\" nor \"textures\"")
            );
        }
    };
    descriptor.format = Some(format);
    descriptor.warn_of_unusable_meshes(unusable_meshes.iter().map(String::as_str));
    read_animations(&mut descriptor, root, tally)?;
    if let Some(meta) = meta {
        let app = meta.get("app").and_then(|app| app.text().ok());
        descriptor.is_ours = app.as_deref() == Some("spritebake");
        descriptor.alpha_mode = alpha_mode(meta)?;
        descriptor.fonts = fonts::read(meta, tally)?;
        descriptor.related =
            (meta.children_of("related_multi_packs").map(Node::text)).try_collect_vec()?;
    }
    if format == Format::Aseprite {
        aseprite::read_tags_and_slices(&mut descriptor, root, tally)?;
    }
    Ok(descriptor)
}

/// The numbers in a list of lists, each of which has `per_item`.
fn nested_numbers(list: Node<'_>, per_item: usize) -> Result<Vec<f64>, FormatError> {
    let mut numbers = Vec::new();
    for item in list.children() {
        if item.children().count() != per_item {
            return Err(list.error(format!("must hold lists of {per_item} numbers")));
        }
        for number in item.children() {
            numbers.push(number.number()?);
        }
    }
    Ok(numbers)
}

fn filename(frame: Node<'_>) -> Result<String, FormatError> {
    frame
        .get("name")
        .filter(|_| frame.get("filename").is_none())
        .map_or_else(|| frame.required("filename"), Ok)?
        .text()
}

fn alpha_mode(meta: Node<'_>) -> Result<AlphaMode, FormatError> {
    let is_set = |key| {
        meta.optional(key, Node::flag)
            .map(Option::unwrap_or_default)
    };
    Ok(if is_set("premultipliedInLinearLight")? {
        AlphaMode::PremultipliedLinear
    } else if is_set("premultipliedAlpha")? || is_set("premultiplyAlpha")? {
        AlphaMode::Premultiplied
    } else {
        AlphaMode::Straight
    })
}

fn read_frame(
    name: String,
    node: Node<'_>,
    has_inner_padding: bool,
    tally: &mut Tally,
) -> Result<FrameEntry, FormatError> {
    let mut upright = region(node.required("frame")?)?;
    let kept = node.get("spriteSourceSize");
    if let Some(kept) = kept.filter(|_| has_inner_padding) {
        upright = aseprite::without_inner_padding(upright, extent(kept)?);
    }
    let rotation = clockwise_if(node.optional("rotated", Node::flag)?.unwrap_or(false));
    let rect = Region::at(upright.position(), upright.size().turned_by(rotation));
    let mut frame = FrameEntry {
        rotation,
        line: node.line(),
        ..FrameEntry::new(name, rect)
    };

    let source_size = node.optional("sourceSize", extent)?;
    let source_size = source_size.filter(|&size| size != Extent::default());
    if let (Some(source_size), None | Some(true)) =
        (source_size, node.optional("trimmed", Node::flag)?)
    {
        frame.set_trim(
            kept.map(position).transpose()?.unwrap_or_default(),
            source_size,
        );
    }
    if let Some(anchor) = node.get("anchor").or(node.get("pivot")) {
        frame.pivot = Some(frame.source_size().point_at(position(anchor)?));
    }
    // PixiJS takes `borders` in logical pixels, so the other key comes first.
    if let Some(middle) = node.optional("scale9Borders", region)? {
        frame.slice_around(middle);
    } else if let Some(borders) = node.optional("borders", sides)? {
        frame.nine_slice = Some(NineSlice::new(borders));
    }
    if let Some(padding) = node.optional("contentPadding", sides)? {
        frame.nine_slice = frame.nine_slice.map(|slice| slice.with_padding(padding));
    }
    (frame.boxes, frame.points) = marks::read(node, tally)?;
    frame.hit_mask = hit_mask::read(node, &frame)?;
    Ok(frame)
}

fn read_animations(
    descriptor: &mut Descriptor,
    root: Node<'_>,
    tally: &mut Tally,
) -> Result<(), FormatError> {
    let playbacks = root
        .get("meta")
        .into_iter()
        .flat_map(|meta| meta.children_of("playback"));
    let mut playbacks: HashMap<_, _> = playbacks.map(|node| (node.key, node)).collect();
    let mut unusable = Vec::new();
    for list in root.children_of("animations") {
        let frame_names = match (
            list.value,
            list.children().map(Node::text).try_collect_vec(),
        ) {
            (Value::Array(items), Ok::<Vec<_>, _>(names)) if !items.is_empty() => names,
            _ => {
                unusable.push(list.key);
                continue;
            }
        };
        tally.add_entries(frame_names.len())?;
        let mut animation = AnimationEntry::new(list.key, Vec::new());
        animation.durations = vec![DEFAULT_DURATION; frame_names.len()];
        if let Some(playback) = playbacks.remove(list.key) {
            read_playback(&mut animation, playback)?;
            tally.add_entries(animation.cues.len())?;
            for step in playback.children_of("steps").take(frame_names.len()) {
                let (boxes, points) = marks::read(step, tally)?;
                animation
                    .marks
                    .push(MarkList::from_entries(&boxes, &points));
            }
        }
        descriptor.unresolved.push(UnresolvedAnimation {
            animation,
            frame_names,
        });
    }
    let what = "animations that are not a list of frame names are left out";
    warn_once(&mut descriptor.warnings, what, unusable);
    Ok(())
}

fn read_playback(animation: &mut AnimationEntry, playback: Node<'_>) -> Result<(), FormatError> {
    animation.direction = direction(playback)?;
    animation.repeat = repeat(playback)?;
    let frames = animation.durations.len();
    for cue in playback.children_of("cues") {
        let node = cue.required("index")?;
        let index = whole(node)? as usize;
        if index >= frames {
            return Err(node.expected(&format!(
                "a frame of its animation, from 0 to {}",
                frames - 1
            )));
        }
        let name = cue.required("name")?.text()?;
        if name.is_empty() {
            return Err(cue.error("has an empty name"));
        }
        animation.cues.push(CueData::new(index, name));
    }
    if let Some(list) = playback.get("durations") {
        animation.durations = list.children().map(duration).try_collect_vec()?;
        if animation.durations.len() != frames {
            return Err(list.error(format!(
                "must have one number for each frame, which makes {frames}"
            )));
        }
    }
    Ok(())
}
