//! Stops a template that does far more work than its atlas calls for.

use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, State, Value};

use super::steps::Steps;
use crate::atlas::{FrameData, OwnedAtlas};

/// The engine's instructions that any template may take. 64 bytes of data count as one.
const BASE_FUEL: u64 = 1_000_000;
/// What is added for each page, frame and animation.
const FUEL_PER_ITEM: u64 = 2_000;
/// What is added for each box, step and other part of those.
const FUEL_PER_PART: u64 = 200;

/// The engine's filters that turn a whole list or map into text.
const PRINTING_FILTERS: [&str; 4] = ["join", "pprint", "string", "tojson"];

/// Gives `engine` the fuel for `atlas`, and has its filters pay for a value before they print it.
pub(super) fn limit(engine: &mut Environment<'static>, atlas: &OwnedAtlas) {
    engine.set_fuel(Some(fuel_for(atlas)));
    let plain = engine.clone();
    for name in PRINTING_FILTERS {
        let plain = plain.clone();
        let filter = move |state: &State<'_, '_>, arguments: Rest<ValueOrKwargs>| {
            let arguments = arguments.into_values();
            // `join(attribute=..)` prints only one part of each item.
            let picks_parts = name == "join" && arguments.last().is_some_and(Value::is_kwargs);
            if let Some(value) = arguments.first().filter(|_| !picks_parts) {
                pay_to_print(value, state)?;
            }
            plain.empty_state().apply_filter(name, &arguments)
        };
        engine.add_filter(name, filter);
    }
}

/// Takes fuel for everything inside `value`, as often as it would be printed.
///
/// The engine charges for text only once it is made. But a list may hold another one twice, so a
/// few lines can make a small value whose text would never end.
pub(super) fn pay_to_print(value: &Value, state: &State<'_, '_>) -> Result<(), minijinja::Error> {
    let mut pending = vec![value.clone()];
    while let Some(value) = pending.pop() {
        match value.kind() {
            ValueKind::Seq | ValueKind::Iterable | ValueKind::Map => {
                for item in value.try_iter().into_iter().flatten() {
                    state.consume_fuel(1)?;
                    if value.kind() == ValueKind::Map {
                        pending.extend(value.get_item(&item));
                    }
                    pending.push(item);
                }
            }
            _ => state.consume_fuel(value.as_str().map_or(0, str::len) as u64 / 64)?,
        }
    }
    Ok(())
}

/// How much work a template may do before it is taken never to end.
fn fuel_for(atlas: &OwnedAtlas) -> u64 {
    let data = atlas.data();
    let items = data.pages.len() + data.frames.len() + data.animations.len();
    let of_frame = |FrameData {
                        meta,
                        pieces,
                        outline,
                        ..
                    }: &FrameData| {
        let mask = meta.hit_mask.as_ref().map_or(0, |mask| mask.bits.len() / 8);
        let corners = outline.as_ref().map_or(0, |outline| outline.vertices.len());
        meta.boxes.len() + pieces.len() + corners + mask
    };
    let animations = atlas.atlas().animations().iter();
    let parts: usize = (data.frames.iter().map(of_frame))
        .chain(animations.map(|each| Steps::of(each).count + each.cues().len()))
        .chain(
            data.fonts
                .iter()
                .map(|font| font.glyphs.len() + font.kerning.len()),
        )
        .sum();
    BASE_FUEL + FUEL_PER_ITEM * items as u64 + FUEL_PER_PART * parts as u64
}
