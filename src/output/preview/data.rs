//! The atlas as the JSON that the page's script reads.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::tile_map::tile_map;
use crate::atlas::CollectVec;
use crate::runtime::timeline::Timeline;
use crate::runtime::{
    AlphaMode, Animation, Atlas, BitmapFont, Direction, Facing, Frame, Insets, Repeat, Rotation,
    Size,
};

/// What the page shows.
pub(crate) struct Preview<'a> {
    pub name: &'a str,
    pub atlas: Atlas<'a>,
    /// At least one. The page opens on the first.
    pub page_sets: &'a [PageSet<'a>],
    /// The file that each frame came from, in the atlas's order.
    pub frame_files: &'a [&'a str],
    /// Rust paths such as `hero::IDLE`, in the atlas's order.
    pub frame_constants: &'a [String],
    /// Likewise for the animations.
    pub animation_constants: &'a [String],
    /// Likewise for the fonts.
    pub font_constants: &'a [String],
    /// Likewise for the tile maps.
    pub tile_map_constants: &'a [String],
    pub facings: &'a [FacingsGroup<'a>],
}

/// What one `_FACINGS` constant holds.
pub(crate) struct FacingsGroup<'a> {
    pub constant: &'a str,
    pub is_animated: bool,
    /// Each with its index among the atlas's animations, or else among its frames.
    pub members: &'a [(Facing, usize)],
}

/// Every page of the atlas at one scale, in colour or as one map.
pub(crate) struct PageSet<'a> {
    pub scale: f64,
    /// The map's suffix, which is empty for the colour pages.
    pub map: &'a str,
    pub files: Vec<PageFile<'a>>,
}

pub(crate) struct PageFile<'a> {
    pub name: String,
    pub size: Size,
    /// The size of the real texture file, which may be no PNG.
    pub bytes: usize,
    pub png: Cow<'a, [u8]>,
}

/// JSON that is safe inside a `<script>` element, since it holds no `<`.
pub(super) fn json(input: &Preview<'_>) -> String {
    let atlas = input.atlas;
    let sizes = atlas.pages().iter().map(|page| page.size());
    let pages = sizes.map(|Size { width, height }| json!({"width": width, "height": height}));
    let frames = atlas.frames().iter().zip(input.frame_constants);
    let frames =
        (frames.zip(input.frame_files)).map(|((each, constant), file)| frame(each, constant, file));
    let animations = atlas.animations().iter().zip(input.animation_constants);
    let animations = animations.map(|(each, constant)| animation(each, constant, atlas.frames()));

    let mut data = json!({
        "name": input.name,
        "premultiplied": atlas.alpha_mode() != AlphaMode::Straight,
    });
    // Assigned, because `json!` would copy each list.
    data["pages"] = pages.collect();
    data["pageSets"] = input.page_sets.iter().map(page_set).collect();
    data["frames"] = frames.collect();
    data["animations"] = animations.collect();
    let fonts = atlas.fonts().iter().zip(input.font_constants);
    data["fonts"] = fonts.map(|(each, constant)| font(each, constant)).collect();
    let maps = atlas.tile_maps().iter().zip(input.tile_map_constants);
    data["tileMaps"] = maps
        .map(|(&each, constant)| tile_map(each, constant))
        .collect();
    data["facings"] = input.facings.iter().map(facings).collect();
    data.to_string().replace('<', "\\u003c")
}

fn page_set(set: &PageSet<'_>) -> Value {
    let files = set.files.iter().map(|file| {
        json!({
            "name": file.name,
            "width": file.size.width,
            "height": file.size.height,
            "bytes": file.bytes,
        })
    });
    json!({"scale": set.scale, "map": set.map, "files": files.collect::<Value>()})
}

/// Where a frame, or one piece of it, lies on its page and in its sprite.
fn place(frame: &Frame<'_>) -> Value {
    let (rect, offset) = (frame.rect(), frame.offset());
    json!({
        "page": frame.page(),
        "rect": [rect.x, rect.y, rect.width, rect.height],
        "offset": [offset.x, offset.y],
        "turns": match frame.rotation() {
            Rotation::None => 0,
            Rotation::Clockwise => 1,
            Rotation::CounterClockwise => -1,
        },
    })
}

fn frame(frame: &Frame<'_>, constant: &str, file: &str) -> Value {
    let (mut data, source) = (place(frame), frame.source_size());
    data["name"] = frame.name().into();
    data["constant"] = constant.into();
    data["file"] = file.into();
    data["source"] = json!([source.width, source.height]);
    data["pivot"] = json!([frame.pivot().x, frame.pivot().y]);
    if let Some(mask) = frame.hit_mask() {
        let (area, bits) = (mask.area(), BASE64_STANDARD.encode(mask.bits()));
        data["mask"] = json!({"rect": [area.x, area.y, area.width, area.height], "bits": bits});
    }
    if frame.is_diced() && frame.stored_pieces().next().is_some() {
        data["pieces"] = frame.stored_pieces().map(|piece| place(&piece)).collect();
    }
    if let Some(outline) = frame.outline() {
        data["vertices"] = json!(outline.vertices());
        data["triangles"] = json!(outline.triangles());
    }
    if let Some(nine_slice) = frame.nine_slice() {
        data["borders"] = insets(nine_slice.borders());
        data["padding"] = nine_slice.padding().map(insets).into();
    }
    if !frame.boxes().is_empty() || !frame.points().is_empty() {
        data["boxes"] = marks(frame);
    }
    data
}

/// The page draws a point as a box of no size.
fn marks(frame: &Frame<'_>) -> Value {
    let boxes = frame.boxes().iter().map(|named| {
        let (name, Size { width, height }) = (named.name(), named.size());
        json!({"name": name, "rect": [named.x(), named.y(), width, height]})
    });
    let points = frame.points().iter().map(|named| {
        let (name, at) = (named.name(), named.position());
        json!({"name": name, "rect": [at.x, at.y, 0, 0], "isPoint": true})
    });
    boxes.chain(points).collect()
}

fn facings(facings: &FacingsGroup<'_>) -> Value {
    let member = |(facing, index)| json!({"facing": format!("{facing:?}"), "index": index});
    json!({
        "constant": facings.constant,
        "isAnimated": facings.is_animated,
        "members": facings.members.iter().copied().map(member).collect::<Value>(),
    })
}

fn font(font: &BitmapFont<'_>, constant: &str) -> Value {
    let glyphs = font.glyphs().iter().map(|glyph| {
        json!({
            "character": glyph.character,
            "frame": glyph.frame.map(|frame| frame.index()),
            "x": glyph.x,
            "y": glyph.y,
            "advance": glyph.advance,
        })
    });
    let pairs = font.kerning_pairs().iter();
    let pairs = pairs.map(|pair| json!([format!("{}{}", pair.first, pair.second), pair.amount]));
    json!({
        "name": font.name(),
        "constant": constant,
        "lineHeight": font.line_height(),
        "glyphs": glyphs.collect::<Value>(),
        "kerning": pairs.collect::<Value>(),
    })
}

fn insets(insets: Insets) -> Value {
    json!([insets.left, insets.top, insets.right, insets.bottom])
}

fn animation(animation: &Animation<'_>, constant: &str, frames: &[Frame<'_>]) -> Value {
    let own_marks =
        |step: &Frame<'_>| (step.marks != frames[step.index()].marks).then(|| marks(step));
    let durations = animation.durations().iter();
    let milliseconds = durations.map(|duration| duration.as_secs_f64() * 1000.0);
    let cues = animation.cues().iter();
    let cues = cues.map(|cue| json!({"index": cue.index(), "name": cue.name()}));
    json!({
        "name": animation.name(),
        "constant": constant,
        "frames": animation.frames().iter().map(Frame::index).collect::<Value>(),
        "milliseconds": milliseconds.collect::<Value>(),
        "cues": cues.collect::<Value>(),
        "stepBoxes": animation.frames().iter().map(own_marks).collect::<Value>(),
        "direction": match animation.direction() {
            Direction::Forward => "forward",
            Direction::Reverse => "reverse",
            Direction::PingPong => "ping-pong",
            Direction::PingPongReverse => "ping-pong reverse",
        },
        "cycle": Timeline::of(animation).indexes().collect_vec(),
        "finish": Timeline::of(animation).finish.map(|steps| steps as f64),
        "passes": match animation.repeat() {
            Repeat::Forever => None,
            Repeat::Times(times) => Some(times.max(1)),
        },
    })
}
