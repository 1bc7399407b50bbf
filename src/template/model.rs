//! An atlas as the values that a template sees. `docs/templates.md` lists them, and a test keeps
//! that list whole.

use std::time::Duration;

use minijinja::{Value, context};

use super::escape::{distinct_identifiers, identifier};
use super::steps::Steps;
use crate::runtime::{
    AlphaMode, Animation, Atlas, Direction, Frame, Insets, NineSlice, Pivot, Repeat, Rotation,
};

/// `name` is the stem of the atlas's files.
pub(super) fn model(atlas: Atlas<'_>, name: &str) -> Value {
    let mut is_animated = vec![false; atlas.frames().len()];
    for frame in atlas.animations().iter().flat_map(Animation::frames) {
        is_animated[frame.index()] = true;
    }
    let ids = distinct_identifiers(&Vec::from_iter(atlas.frames().iter().map(Frame::name)));
    let frames: Vec<_> = (atlas.frames().iter().zip(ids))
        .map(|(each, id)| frame(each, id, is_animated[each.index()]))
        .collect();
    let ids = distinct_identifiers(&Vec::from_iter(
        atlas.animations().iter().map(Animation::name),
    ));
    let animations = (atlas.animations().iter().zip(ids).enumerate())
        .map(|(index, (each, id))| animation(each, index, id, &frames));
    let pages = atlas.pages().iter().enumerate().map(|(index, page)| {
        context! {
            index,
            image => page.file_name(),
            width => page.size().width,
            height => page.size().height,
            frames => pick(&frames, page.frames()),
        }
    });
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
        texture_array => is_array,
        pages => Value::from_iter(pages),
        animations => Value::from_iter(animations),
        frames => frames.clone(),
    }
}

/// The values of some of the atlas's frames.
fn pick(all: &[Value], some: &[Frame<'_>]) -> Vec<Value> {
    some.iter()
        .map(|frame| all[frame.index()].clone())
        .collect()
}

fn frame(frame: &Frame<'_>, id: String, animated: bool) -> Value {
    let (rect, uv, pivot) = (frame.rect(), frame.uv(), frame.exact_pivot());
    let pixels = |units: i64| number(units as f64 / Pivot::UNITS_PER_PIXEL as f64);
    let boxes = frame.boxes().iter().map(|named| {
        context! {
            name => named.name(),
            x => named.x(),
            y => named.y(),
            width => named.size().width,
            height => named.size().height,
        }
    });
    context! {
        index => frame.index(),
        name => frame.name(),
        id,
        page => frame.page(),
        x => rect.x,
        y => rect.y,
        width => rect.width,
        height => rect.height,
        u0 => number(uv.x.into()),
        v0 => number(uv.y.into()),
        u1 => number((uv.x + uv.width).into()),
        v1 => number((uv.y + uv.height).into()),
        rotated => frame.is_rotated(),
        rotation => rotation(frame.rotation()),
        trimmed => frame.is_trimmed(),
        trimmed_width => frame.size().width,
        trimmed_height => frame.size().height,
        offset_x => frame.offset().x,
        offset_y => frame.offset().y,
        source_width => frame.source_size().width,
        source_height => frame.source_size().height,
        pivot_x => pixels(pivot.x),
        pivot_y => pixels(pivot.y),
        nine_slice => frame.nine_slice().map(|slice| insets(slice.borders())),
        padding => frame.nine_slice().as_ref().and_then(NineSlice::padding).map(insets),
        boxes => Value::from_iter(boxes),
        animated,
    }
}

fn rotation(rotation: Rotation) -> &'static str {
    match rotation {
        Rotation::None => "none",
        Rotation::Clockwise => "clockwise",
        Rotation::CounterClockwise => "counter-clockwise",
    }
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

fn animation(animation: &Animation<'_>, index: usize, id: String, all: &[Value]) -> Value {
    let frames = pick(all, animation.frames());
    let durations: Vec<_> = animation.durations().iter().map(milliseconds).collect();
    let shown: Vec<_> = (frames.iter().zip(&durations))
        .map(|(frame, duration)| context! { frame, duration })
        .collect();
    let steps = Steps::of(animation);
    context! {
        index,
        name => animation.name(),
        id,
        frames,
        durations,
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
        steps => Value::make_object_iterable(shown, move |shown| {
            Box::new((0..steps.count).map(move |step| shown[steps.frame_of(step)].clone()))
        }),
    }
}

fn milliseconds(duration: &Duration) -> Value {
    number(duration.as_nanos() as f64 / 1e6)
}

/// A whole number is an integer, so that it prints without `.0`.
fn number(number: f64) -> Value {
    match number.fract() == 0.0 {
        true => Value::from(number as i64),
        false => Value::from(number),
    }
}
