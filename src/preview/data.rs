//! The atlas as the JSON that the page's script reads.

use serde_json::{Value, json};

use crate::runtime::Atlas;
use crate::runtime::{AlphaMode, Animation, Direction, Frame, Insets, Repeat, Rotation};

/// What the page shows.
pub(crate) struct Preview<'a> {
    pub name: &'a str,
    pub atlas: Atlas<'a>,
    /// Each page as a PNG, to embed.
    pub page_pngs: &'a [&'a [u8]],
    /// The size of each page's real texture file.
    pub page_bytes: &'a [usize],
    /// Rust paths such as `hero::IDLE`, in atlas order. Empty if there are none.
    pub frame_constants: &'a [String],
    /// Likewise for the animations.
    pub animation_constants: &'a [String],
}

/// JSON that is safe inside a `<script>` element, since it holds no `<`.
pub(super) fn json(input: &Preview<'_>) -> String {
    let atlas = input.atlas;
    let pages = atlas.pages().iter().zip(input.page_bytes);
    let pages = pages.map(|(page, bytes)| {
        json!({
            "file": page.file_name(),
            "width": page.size().width,
            "height": page.size().height,
            "bytes": bytes,
        })
    });
    let frames = atlas.frames().iter().enumerate();
    let frames = frames.map(|(index, each)| frame(each, input.frame_constants.get(index)));
    let animations = atlas.animations().iter().enumerate();
    let animations =
        animations.map(|(index, each)| animation(each, input.animation_constants.get(index)));

    let mut data = json!({
        "name": input.name,
        "premultiplied": atlas.alpha_mode() != AlphaMode::Straight,
    });
    // Assigned, because `json!` would copy each list.
    data["pages"] = pages.collect();
    data["frames"] = frames.collect();
    data["animations"] = animations.collect();
    data.to_string().replace('<', "\\u003c")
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

fn frame(frame: &Frame<'_>, constant: Option<&String>) -> Value {
    let (mut data, source) = (place(frame), frame.source_size());
    data["name"] = frame.name().into();
    data["constant"] = json!(constant);
    data["source"] = json!([source.width, source.height]);
    data["pivot"] = json!([frame.pivot().x, frame.pivot().y]);
    if frame.is_diced() {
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
    if !frame.boxes().is_empty() {
        let boxes = frame.boxes().iter().map(|named| {
            json!({
                "name": named.name(),
                "rect": [named.x(), named.y(), named.size().width, named.size().height],
            })
        });
        data["boxes"] = boxes.collect();
    }
    data
}

fn insets(insets: Insets) -> Value {
    json!([insets.left, insets.top, insets.right, insets.bottom])
}

fn animation(animation: &Animation<'_>, constant: Option<&String>) -> Value {
    let durations = animation.durations().iter();
    let milliseconds = durations.map(|duration| duration.as_secs_f64() * 1000.0);
    json!({
        "name": animation.name(),
        "constant": constant,
        "frames": animation.frames().iter().map(Frame::index).collect::<Value>(),
        "milliseconds": milliseconds.collect::<Value>(),
        "direction": match animation.direction() {
            Direction::Forward => "forward",
            Direction::Reverse => "reverse",
            Direction::PingPong => "ping-pong",
            Direction::PingPongReverse => "ping-pong reverse",
        },
        "passes": match animation.repeat() {
            Repeat::Forever => None,
            Repeat::Times(times) => Some(times.max(1)),
        },
    })
}
