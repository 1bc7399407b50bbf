//! Reads all three layouts, with what PixiJS, Phaser and our own writer add to them.

use std::collections::BTreeMap;
use std::time::Duration;

use super::direction_name;
use crate::atlas::DEFAULT_DURATION;
use crate::format::aseprite;
use crate::format::error::{FormatError, warn_once};
use crate::format::kind::Format;
use crate::format::limits::Budget;
use crate::format::model::{
    AnimationEntry, BoxEntry, Descriptor, Extent, FrameEntry, PageEntry, Position, Region,
    WaitingAnimation, clockwise_if, insets,
};
use crate::format::tree::Node;
use crate::format::tree::Value;
use crate::runtime::{AlphaMode, Direction, Insets, NineSlice, Repeat};

pub(in crate::format) fn read(
    root: Node<'_>,
    budget: &mut Budget,
) -> Result<Descriptor, FormatError> {
    let meta = root.get("meta");
    let is_aseprite = aseprite::recognises(meta);
    let mut descriptor = Descriptor::default();
    let mut polygons = Vec::new();
    let mut add_page = |page: Option<Node<'_>>, frames: Node<'_>| {
        if !matches!(frames.value, Value::Array(_) | Value::Object(_)) {
            return Err(frames.expected("a list or a set of keys"));
        }
        budget.spend_entries(1 + frames.children().count())?;
        let nodes = if is_aseprite {
            aseprite::in_document_order(frames)
        } else {
            frames.children().collect()
        };
        for node in nodes {
            let name = match frames.value {
                Value::Array(_) => filename(node)?,
                _ => node.key.to_owned(),
            };
            let mut frame = read_frame(name, node, is_aseprite, budget)?;
            frame.page = descriptor.pages.len();
            polygons.extend(node.get("vertices").map(|_| frame.name.clone()));
            descriptor.frames.push(frame);
        }
        descriptor
            .pages
            .push(page.map(read_page).transpose()?.unwrap_or_default());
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
    descriptor.warn_of_polygons(polygons.iter().map(String::as_str));
    read_animations(&mut descriptor, root, budget)?;
    if let Some(meta) = meta {
        descriptor.alpha_mode = alpha_mode(meta)?;
        descriptor.related =
            (meta.children_of("related_multi_packs").map(Node::text)).collect::<Result<_, _>>()?;
    }
    if format == Format::Aseprite {
        aseprite::read_tags_and_slices(&mut descriptor, root, budget)?;
    }
    Ok(descriptor)
}

fn filename(frame: Node<'_>) -> Result<String, FormatError> {
    frame
        .get("name")
        .filter(|_| frame.get("filename").is_none())
        .map_or_else(|| frame.required("filename"), Ok)?
        .text()
}

fn read_page(node: Node<'_>) -> Result<PageEntry, FormatError> {
    Ok(PageEntry {
        image: node.optional("image", Node::text)?,
        size: node
            .optional("size", extent)?
            .and_then(Extent::to_page_size),
        scale: (node.optional("scale", Node::number)?).filter(|&scale| scale > 0.0 && scale != 1.0),
        ..PageEntry::default()
    })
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
    budget: &mut Budget,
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
    if let Some(borders) = node.optional("borders", sides)? {
        frame.nine_slice = Some(NineSlice::new(borders));
    } else if let Some(middle) = node.optional("scale9Borders", region)? {
        frame.slice_around(middle);
    }
    if let Some(padding) = node.optional("contentPadding", sides)? {
        frame.nine_slice = frame.nine_slice.map(|slice| slice.with_padding(padding));
    }
    // Other tools may have a key of this name too, so only our own shape is taken.
    for named in node.children_of("boxes") {
        if let (Ok(Some(name)), Ok(rect)) = (named.optional("name", Node::text), region(named)) {
            budget.spend_entries(1)?;
            frame.boxes.push(BoxEntry { name, rect });
        }
    }
    Ok(frame)
}

fn read_animations(
    descriptor: &mut Descriptor,
    root: Node<'_>,
    budget: &mut Budget,
) -> Result<(), FormatError> {
    let playbacks = root
        .get("meta")
        .into_iter()
        .flat_map(|meta| meta.children_of("playback"));
    let mut playbacks: BTreeMap<_, _> = playbacks.map(|node| (node.key, node)).collect();
    let mut unusable = Vec::new();
    for list in root.children_of("animations") {
        let frame_names = match (list.value, list.children().map(Node::text).collect()) {
            (Value::Array(items), Ok::<Vec<_>, _>(names)) if !items.is_empty() => names,
            _ => {
                unusable.push(list.key);
                continue;
            }
        };
        budget.spend_entries(frame_names.len())?;
        let mut animation = AnimationEntry::new(list.key, Vec::new());
        animation.durations = vec![DEFAULT_DURATION; frame_names.len()];
        if let Some(playback) = playbacks.remove(list.key) {
            read_playback(&mut animation, playback)?;
        }
        descriptor.waiting.push(WaitingAnimation {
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
    if let Some(list) = playback.get("durations") {
        let frames = animation.durations.len();
        animation.durations = list.children().map(duration).collect::<Result<_, _>>()?;
        if animation.durations.len() != frames {
            return Err(list.error(format!("must have one number for each of {frames} frames")));
        }
    }
    Ok(())
}

/// The `direction` of a tag or a playback entry.
pub(in crate::format) fn direction(parent: Node<'_>) -> Result<Direction, FormatError> {
    let Some(node) = parent.get("direction") else {
        return Ok(Direction::Forward);
    };
    let word = node.text()?;
    [
        Direction::Forward,
        Direction::Reverse,
        Direction::PingPong,
        Direction::PingPongReverse,
    ]
    .into_iter()
    .find(|&direction| direction_name(direction).eq_ignore_ascii_case(word.trim()))
    .ok_or_else(|| node.expected("forward, reverse, pingpong or pingpong_reverse"))
}

/// The `repeat` of a tag or a playback entry.
pub(in crate::format) fn repeat(parent: Node<'_>) -> Result<Repeat, FormatError> {
    Ok(match parent.optional("repeat", Node::number)? {
        Some(times) if times >= 1.0 => Repeat::Times(times as u32),
        _ => Repeat::Forever,
    })
}

pub(in crate::format) fn duration(node: Node<'_>) -> Result<Duration, FormatError> {
    match node.number()? {
        milliseconds @ 0.0.. => Ok(Duration::from_nanos((milliseconds * 1e6).round() as u64)),
        _ => Err(node.expected("0 or more milliseconds")),
    }
}

pub(in crate::format) fn region(node: Node<'_>) -> Result<Region, FormatError> {
    Ok(Region::at(position(node)?, extent(node)?))
}

fn position(node: Node<'_>) -> Result<Position, FormatError> {
    node.numbers(["x", "y"]).map(|[x, y]| Position::new(x, y))
}

fn extent(node: Node<'_>) -> Result<Extent, FormatError> {
    let is_spelled_out = node.get("w").is_none() && node.get("width").is_some();
    let keys = if is_spelled_out {
        ["width", "height"]
    } else {
        ["w", "h"]
    };
    node.numbers(keys)
        .map(|[width, height]| Extent::new(width, height))
}

fn sides(node: Node<'_>) -> Result<Insets, FormatError> {
    node.numbers(["left", "top", "right", "bottom"]).map(insets)
}
