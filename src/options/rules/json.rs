//! How `spritebake.json` spells a rule and its values.

use std::time::Duration;

use super::anchor::Anchor;
use super::field::{Field, FromField, Parsed};
use super::grid::{Grid, GridRule};
use super::rule::Rule;
use super::values::{AnimationRules, Colour, FileRules, RuleValues, SpriteRules};
use crate::atlas::{BoxData, CueData, Scale};
use crate::format::syntax::tree::Value;
use crate::runtime::{Direction, Insets, NineSlice, Repeat, Size};

impl FromField for Rule {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let (rule, fps, durations) = field.object(|keys| {
            let rule = Self {
                pattern: keys.get("match")?.unwrap_or_default(),
                values: RuleValues {
                    file: FileRules::read(keys)?,
                    sprite: SpriteRules::read(keys)?,
                    animation: AnimationRules::read(keys)?,
                },
                boxes: keys.get("boxes")?.map_or_else(Vec::new, |Boxes(all)| all),
                cues: keys.get("cues")?.map_or_else(Vec::new, |Cues(all)| all),
                timing: None,
                frames: keys.get("frames")?,
            };
            Ok((
                rule,
                keys.get("fps")?,
                keys.get::<Vec<Duration>>("durations")?,
            ))
        })?;
        match (fps, durations) {
            _ if rule.pattern.is_empty() => field.expected("an object with a `match` pattern"),
            (None, None) => Ok(rule),
            (Some(fps), None) => Ok(rule.fps(fps)),
            (None, Some(durations)) => Ok(rule.durations(durations)),
            (Some(_), Some(_)) => {
                field.expected("split in two, since `fps` and `durations` exclude each other")
            }
        }
    }
}

impl FromField for Duration {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        Self::try_from_secs_f64(field.read::<f64>()? / 1000.0)
            .or_else(|_| field.expected("milliseconds above 0"))
    }
}

impl FromField for Scale {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        field.read().map(Self)
    }
}

impl FromField for Direction {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        field.choice(&[
            ("forward", Self::Forward),
            ("reverse", Self::Reverse),
            ("ping-pong", Self::PingPong),
            ("ping-pong-reverse", Self::PingPongReverse),
        ])
    }
}

impl FromField for Repeat {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        (field.choice(&[("forever", Self::Forever)]))
            .or_else(|_| field.read().map(Self::Times))
            .or_else(|_| field.expected("a count or \"forever\""))
    }
}

impl FromField for Colour {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let text: String = field.read().unwrap_or_default();
        let digits = text.strip_prefix('#').unwrap_or(&text);
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, rgb @ ..]) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self(rgb)),
            _ => field.expected("a colour such as \"#ff00ff\""),
        }
    }
}

impl FromField for Anchor {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let forms: (Option<[f64; 2]>, Option<[f64; 2]>) = match field.value {
            Value::String(_) => return field.choice(Self::NAMED),
            Value::Object(_) => {
                field.object(|keys| Ok((keys.get("fraction")?, keys.get("pixels")?)))?
            }
            _ => (None, None),
        };
        match forms {
            (Some([x, y]), None) => Ok(Self::Fraction { x, y }),
            (None, Some([x, y])) => Ok(Self::Pixels { x, y }),
            _ => field
                .expected(r#"a name such as "bottom", {"fraction": [x, y]} or {"pixels": [x, y]}"#),
        }
    }
}

impl FromField for NineSlice {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        if !matches!(field.value, Value::Object(_)) {
            return field.read().map(Self::new);
        }
        match field.object(|keys| Ok((keys.get("borders")?, keys.get("padding")?)))? {
            (Some(borders), None) => Ok(Self::new(borders)),
            (Some(borders), Some(padding)) => Ok(Self::new(borders).with_padding(padding)),
            (None, _) => field.expected("an object with `borders`"),
        }
    }
}

/// An object with a member for each box.
struct Boxes(Vec<BoxData>);

impl FromField for Boxes {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let boxes = field.entries(|name, field| match field.read::<Vec<i32>>()?[..] {
            [x, y, width @ 0..=i32::MAX, height @ 0..=i32::MAX] => Ok(BoxData {
                name: name.to_owned(),
                x,
                y,
                size: Size::new(width.unsigned_abs(), height.unsigned_abs()),
            }),
            _ => field.expected("[x, y, width, height], with no negative size"),
        });
        boxes.map(Self)
    }
}

/// An object with a member for each frame that has cues.
struct Cues(Vec<CueData>);

impl FromField for Cues {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let by_frame = field.entries(|frame, names| {
            let Ok(index) = frame.trim().parse() else {
                return field.expected(&format!(
                    r#"an object such as {{"1": "step"}}, but its key {frame:?} is no frame number"#
                ));
            };
            let names = names.read::<Vec<String>>()?.into_iter();
            Ok(Vec::from_iter(names.map(|name| CueData { index, name })))
        })?;
        Ok(Self(by_frame.concat()))
    }
}

impl FromField for Insets {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let [left, top, right, bottom] = field.read::<[u32; 4]>()?;
        Ok(Self::new(left, top, right, bottom))
    }
}

impl FromField for GridRule {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let rule = field.object(|keys| {
            let grid = match (
                keys.get::<Size>("cell_size")?,
                keys.get::<[u32; 2]>("count")?,
            ) {
                (Some(cell), None) => Some(Grid::cell_size(cell.width, cell.height)),
                (None, Some([columns, rows])) => Some(Grid::count(columns, rows)),
                _ => None,
            };
            let margin = keys.get("margin")?.unwrap_or(0);
            let spacing = keys.get("spacing")?.unwrap_or(0);
            let skip_empty = keys.get("skip_empty")?.unwrap_or(false);
            let allow_spare = keys.get("allow_spare")?.unwrap_or(false);
            let rows = keys.get("rows")?;
            Ok(grid.map(|grid| Self {
                grid: grid
                    .margin(margin)
                    .spacing(spacing)
                    .skip_empty(skip_empty)
                    .allow_spare(allow_spare),
                rows,
            }))
        })?;
        rule.map_or_else(
            || field.expected("an object with either `cell_size` or `count`"),
            Ok,
        )
    }
}
