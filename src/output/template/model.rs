//! An atlas as the values that a template sees. `docs/templates.md` lists them, and a test keeps
//! that list whole.

use std::time::Duration;

use minijinja::{Value, context};

use super::escape::{distinct_identifiers, identifier};
use super::parts::{self, number};
use super::steps::Steps;
use crate::atlas::{AnimationEntry, FrameData, OwnedAtlas, PageSetFiles};
use crate::output::texture::{Texture, mask_file, palette_file};
use crate::runtime::{AlphaMode, Animation, Direction, Frame, Insets, NineSlice, Page, Repeat};

/// `name` is the stem of the atlas's files, and `texture` the format of its pages.
pub(super) fn model(
    owned: &OwnedAtlas,
    name: &str,
    page_sets: &[PageSetFiles<'_>],
    texture: Texture,
) -> Value {
    let (atlas, data) = (owned.atlas(), owned.data());
    let is_animated = data.is_animated();
    let ids = distinct_identifiers(atlas.frames().iter().map(Frame::name));
    let frames: Vec<_> = (atlas.frames().iter().zip(&data.frames).zip(ids))
        .map(|((each, data), id)| frame(each, data, id, is_animated[each.index()]))
        .collect();
    let ids = distinct_identifiers(atlas.animations().iter().map(Animation::name));
    let animations = (atlas.animations().iter().zip(ids).enumerate())
        .map(|(index, (each, id))| animation(each, &data.animations[index], index, id, &frames));
    let ids = distinct_identifiers(data.fonts.iter().map(|font| font.name.as_str()));
    let fonts = (data.fonts.iter().zip(ids)).map(|(font, id)| parts::font(font, id, &frames));
    let pages =
        (atlas.pages().iter().enumerate()).map(|(index, each)| page(each, index, texture, &frames));
    let is_array =
        matches!(atlas.pages(), [first, second, ..] if first.file_name() == second.file_name());
    context! {
        name,
        id => identifier(name),
        alpha_mode => match atlas.alpha_mode() {
            AlphaMode::Straight => "straight",
            AlphaMode::Premultiplied => "premultiplied",
            AlphaMode::PremultipliedLinear => "premultiplied-linear",
        },
        scale => data.scale.0,
        page_sets => Value::from_iter(page_sets.iter().map(page_set)),
        texture => texture.name(),
        texture_array => is_array,
        pages => Value::from_iter(pages),
        animations => Value::from_iter(animations),
        fonts => Value::from_iter(fonts),
        frames => frames.clone(),
    }
}

fn page_set(set: &PageSetFiles<'_>) -> Value {
    context! {
        scale => set.scale.0,
        map => set.map,
        images => Value::from_iter(set.file_names.iter().copied()),
    }
}

fn page(page: &Page<'_>, index: usize, texture: Texture, all: &[Value]) -> Value {
    let (image, size) = (page.file_name(), page.size());
    let raw = texture.raw_format().map(|format| {
        context! {
            bits => format.bits(),
            stride => format.stride(size.width),
            mask => (!format.has_alpha()).then(|| mask_file(image)),
            palette => format.is_indexed().then(|| palette_file(image)),
        }
    });
    context! {
        index,
        image,
        width => size.width,
        height => size.height,
        frames => pick(all, page.frames()),
        raw,
    }
}

/// The values of some of the atlas's frames.
fn pick(all: &[Value], some: &[Frame<'_>]) -> Vec<Value> {
    some.iter()
        .map(|frame| all[frame.index()].clone())
        .collect()
}

fn frame(frame: &Frame<'_>, data: &FrameData, id: String, is_animated: bool) -> Value {
    let [pivot_x, pivot_y] = frame.exact_pivot().to_exact_pixels().map(number);
    let nine_slice = frame.nine_slice();
    let mut entries = parts::placement(frame);
    entries.extend([
        ("index", frame.index().into()),
        ("name", frame.name().into()),
        ("id", id.into()),
        ("trimmed", frame.is_trimmed().into()),
        ("trimmed_width", frame.size().width.into()),
        ("trimmed_height", frame.size().height.into()),
        ("source_width", frame.source_size().width.into()),
        ("source_height", frame.source_size().height.into()),
        ("has_pivot", data.meta.pivot.is_some().into()),
        ("pivot_x", pivot_x),
        ("pivot_y", pivot_y),
        (
            "nine_slice",
            nine_slice.map(|slice| insets(slice.borders())).into(),
        ),
        (
            "content_padding",
            nine_slice
                .as_ref()
                .and_then(NineSlice::padding)
                .map(insets)
                .into(),
        ),
        ("boxes", parts::boxes(frame)),
        ("points", parts::points(frame)),
        ("animated", is_animated.into()),
        ("diced", frame.is_diced().into()),
        ("pieces", parts::pieces(frame)),
        ("outline", data.outline.as_ref().map(parts::outline).into()),
        (
            "hit_mask",
            data.meta.hit_mask.as_ref().map(parts::hit_mask).into(),
        ),
    ]);
    Value::from_pairs(entries)
}

fn insets(
    Insets {
        left,
        top,
        right,
        bottom,
    }: Insets,
) -> Value {
    context! { left, top, right, bottom }
}

fn animation(
    animation: &Animation<'_>,
    data: &AnimationEntry,
    index: usize,
    id: String,
    all: &[Value],
) -> Value {
    let frames = pick(all, animation.frames());
    let durations: Vec<_> = animation.durations().iter().map(milliseconds).collect();
    let mut cues = vec![Vec::new(); frames.len()];
    for cue in animation.cues() {
        cues[cue.index()].push(Value::from(cue.name()));
    }
    let shown = Vec::from_iter(animation.frames().iter().enumerate().map(|(at, step)| {
        let (boxes, points) = (parts::boxes(step), parts::points(step));
        [
            frames[at].clone(),
            durations[at].clone(),
            cues[at].clone().into(),
            boxes,
            points,
        ]
    }));
    let steps = Steps::of(animation);
    context! {
        index,
        name => animation.name(),
        id,
        frames,
        durations,
        has_step_marks => !data.marks.is_empty(),
        has_cues => !animation.cues().is_empty(),
        cues,
        direction => match animation.direction() {
            Direction::Forward => "forward",
            Direction::Reverse => "reverse",
            Direction::PingPong => "ping-pong",
            Direction::PingPongReverse => "ping-pong-reverse",
        },
        repeat => match animation.repeat() {
            Repeat::Forever => None,
            Repeat::Times(times) => Some(times.max(1)),
        },
        loops => steps.loops,
        // Made only when they are asked for, since repeats can make them many.
        steps => Value::make_object_iterable((shown, steps), |(shown, steps)| {
            Box::new((0..steps.count).map(|step| {
                let [frame, duration, cues, boxes, points] = shown[steps.frame_of(step)].clone();
                context! { frame, duration, cues, boxes, points, whole_duration => steps.whole_duration(step) }
            }))
        }),
    }
}

fn milliseconds(duration: &Duration) -> Value {
    number(duration.as_nanos() as f64 / 1e6)
}
