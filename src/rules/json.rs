//! A rule as `spritebake.json` spells it.

use std::time::Duration;

use super::field::{Field, Key, Parsed, set};
use super::{Anchor, Grid, Rule, Timing};
use crate::format::tree::Value;
use crate::runtime::{Direction, Insets, NineSlice, Repeat};

const RULE_KEYS: &[Key<Rule>] = &[
    ("match", |rule, field| set(&mut rule.pattern, field.text())),
    ("exclude", |rule, field| {
        set(&mut rule.effects.exclude, field.boolean())
    }),
    ("name", |rule, field| {
        set(&mut rule.effects.name, field.text())
    }),
    ("grid", |rule, field| {
        set(&mut rule.effects.grid, grid(field))
    }),
    ("colour_key", |rule, field| {
        set(&mut rule.effects.colour_key, colour(field))
    }),
    ("data", |rule, field| {
        set(&mut rule.effects.data, field.boolean())
    }),
    ("trim", |rule, field| {
        set(&mut rule.effects.trim, field.boolean())
    }),
    ("shared_trim", |rule, field| {
        set(&mut rule.effects.shared_trim, field.boolean())
    }),
    ("rotate", |rule, field| {
        set(&mut rule.effects.rotate, field.boolean())
    }),
    ("pivot", |rule, field| {
        set(&mut rule.effects.pivot, anchor(field))
    }),
    ("nine_slice", |rule, field| {
        set(&mut rule.effects.nine_slice, nine_slice(field))
    }),
    ("group", |rule, field| {
        set(&mut rule.effects.group, field.text())
    }),
    ("animate", |rule, field| {
        set(&mut rule.effects.animate, field.boolean())
    }),
    ("fps", |rule, field| {
        timing(rule, field, Timing::FramesPerSecond(field.decimal()?))
    }),
    ("durations", |rule, field| {
        timing(rule, field, Timing::Durations(field.list(milliseconds)?))
    }),
    ("direction", |rule, field| {
        set(&mut rule.effects.direction, field.choice(DIRECTIONS))
    }),
    ("repeat", |rule, field| {
        set(&mut rule.effects.repeat, repeat(field))
    }),
    ("frames", |rule, field| {
        set(&mut rule.effects.frames, field.list(|item| item.text()))
    }),
];

const DIRECTIONS: &[(&str, Direction)] = &[
    ("forward", Direction::Forward),
    ("reverse", Direction::Reverse),
    ("ping-pong", Direction::PingPong),
    ("ping-pong-reverse", Direction::PingPongReverse),
];

pub(crate) fn rule(field: &Field<'_>) -> Parsed<Rule> {
    let mut rule = Rule::new("");
    field.object(&mut rule, RULE_KEYS)?;
    if rule.pattern.is_empty() {
        return field.expected("an object with a `match` pattern");
    }
    Ok(rule)
}

fn timing(rule: &mut Rule, field: &Field<'_>, timing: Timing) -> Parsed<()> {
    match rule.effects.timing.replace(timing) {
        None => Ok(()),
        Some(_) => field.expected("left out, since `fps` and `durations` exclude each other"),
    }
}

fn milliseconds(field: &Field<'_>) -> Parsed<Duration> {
    Duration::try_from_secs_f64(field.decimal()? / 1000.0)
        .or_else(|_| field.expected("milliseconds above 0"))
}

fn repeat(field: &Field<'_>) -> Parsed<Repeat> {
    let forever = field.choice(&[("forever", Repeat::Forever)]);
    forever
        .or_else(|_| field.whole().map(Repeat::Times))
        .or_else(|_| field.expected("a count or \"forever\""))
}

fn colour(field: &Field<'_>) -> Parsed<[u8; 3]> {
    let text = field.text().unwrap_or_default();
    let digits = text.strip_prefix('#').unwrap_or(&text);
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, rgb @ ..]) if digits.len() == 6 && !digits.starts_with('+') => Ok(rgb),
        _ => field.expected("a colour such as \"#ff00ff\""),
    }
}

fn anchor(field: &Field<'_>) -> Parsed<Anchor> {
    fn pair(field: &Field<'_>) -> Parsed<[f64; 2]> {
        field.array(|item| item.decimal())
    }
    const KEYS: &[Key<Vec<Anchor>>] = &[
        ("fraction", |found, field| {
            pair(field).map(|[x, y]| found.push(Anchor::Fraction { x, y }))
        }),
        ("pixels", |found, field| {
            pair(field).map(|[x, y]| found.push(Anchor::Pixels { x, y }))
        }),
    ];
    let mut found = Vec::new();
    match field.value {
        Value::String(_) => return field.choice(Anchor::NAMED),
        Value::Object(_) => field.object(&mut found, KEYS)?,
        _ => {}
    }
    match found[..] {
        [anchor] => Ok(anchor),
        _ => {
            field.expected(r#"a name such as "bottom", {"fraction": [x, y]} or {"pixels": [x, y]}"#)
        }
    }
}

fn nine_slice(field: &Field<'_>) -> Parsed<NineSlice> {
    #[derive(Default)]
    struct Parts {
        borders: Option<Insets>,
        padding: Option<Insets>,
    }
    const KEYS: &[Key<Parts>] = &[
        ("borders", |parts, field| {
            set(&mut parts.borders, insets(field))
        }),
        ("padding", |parts, field| {
            set(&mut parts.padding, insets(field))
        }),
    ];
    if !matches!(field.value, Value::Object(_)) {
        return insets(field).map(NineSlice::new);
    }
    let mut parts = Parts::default();
    field.object(&mut parts, KEYS)?;
    let Some(nine_slice) = parts.borders.map(NineSlice::new) else {
        return field.expected("an object with `borders`");
    };
    Ok(parts
        .padding
        .map_or(nine_slice, |padding| nine_slice.with_padding(padding)))
}

fn insets(field: &Field<'_>) -> Parsed<Insets> {
    field
        .array(|item| item.whole())
        .map(|[left, top, right, bottom]| Insets::new(left, top, right, bottom))
}

fn grid(field: &Field<'_>) -> Parsed<Grid> {
    #[derive(Default)]
    struct Parts {
        cell_size: Option<[u32; 2]>,
        count: Option<[u32; 2]>,
        margin: u32,
        spacing: u32,
        skip_empty: bool,
    }
    const KEYS: &[Key<Parts>] = &[
        ("cell_size", |parts, field| {
            set(
                &mut parts.cell_size,
                field.array(|item| item.whole::<u32>()),
            )
        }),
        ("count", |parts, field| {
            set(&mut parts.count, field.array(|item| item.whole::<u32>()))
        }),
        ("margin", |parts, field| {
            set(&mut parts.margin, field.whole::<u32>())
        }),
        ("spacing", |parts, field| {
            set(&mut parts.spacing, field.whole::<u32>())
        }),
        ("skip_empty", |parts, field| {
            set(&mut parts.skip_empty, field.boolean())
        }),
    ];
    let mut parts = Parts::default();
    field.object(&mut parts, KEYS)?;
    let grid = match (parts.cell_size, parts.count) {
        (Some([width, height]), None) => Grid::cell_size(width, height),
        (None, Some([columns, rows])) => Grid::count(columns, rows),
        _ => return field.expected("an object with either `cell_size` or `count`"),
    };
    Ok(grid
        .margin(parts.margin)
        .spacing(parts.spacing)
        .skip_empty(parts.skip_empty))
}
