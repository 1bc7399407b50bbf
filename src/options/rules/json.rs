//! How `spritebake.json` spells a rule and its values.

use std::time::Duration;

use super::anchor::Anchor;
use super::from_json::{FromJson, Parsed};
use super::grid::{Grid, GridRule};
use super::rule::Rule;
use super::values::{AnimationRules, Colour, FileRules, RuleValues, SpriteRules};
use crate::atlas::{BoxData, CueData, Scale};
use crate::format::syntax::tree::{Node, Value};
use crate::runtime::{Direction, Insets, NineSlice, Repeat, Size};

impl FromJson for Rule {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let (rule, fps, durations) = node.object(|keys| {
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
            _ if rule.pattern.is_empty() => Err(node.error("needs a `match` pattern")),
            (None, None) => Ok(rule),
            (Some(fps), None) => Ok(rule.fps(fps)),
            (None, Some(durations)) => Ok(rule.durations(durations)),
            (Some(_), Some(_)) => {
                Err(node
                    .error("must be split in two, since `fps` and `durations` exclude each other"))
            }
        }
    }
}

impl FromJson for Duration {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        Self::try_from_secs_f64(node.read::<f64>()? / 1000.0)
            .map_err(|_| node.expected("milliseconds above 0"))
    }
}

impl FromJson for Scale {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        node.read().map(Self)
    }
}

impl FromJson for Direction {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        node.choice(&[
            ("forward", Self::Forward),
            ("reverse", Self::Reverse),
            ("ping-pong", Self::PingPong),
            ("ping-pong-reverse", Self::PingPongReverse),
        ])
    }
}

impl FromJson for Repeat {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        (node.choice(&[("forever", Self::Forever)]))
            .or_else(|_| node.read().map(Self::Times))
            .map_err(|_| node.expected("a count or \"forever\""))
    }
}

impl FromJson for Colour {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let text: String = node.read().unwrap_or_default();
        let digits = text.strip_prefix('#').unwrap_or(&text);
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, rgb @ ..]) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self(rgb)),
            _ => Err(node.expected("a colour such as \"#ff00ff\"")),
        }
    }
}

impl FromJson for Anchor {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let forms: (Option<[f64; 2]>, Option<[f64; 2]>) = match node.value {
            Value::String(_) => return node.choice(Self::NAMED),
            Value::Object(_) => {
                node.object(|keys| Ok((keys.get("fraction")?, keys.get("pixels")?)))?
            }
            _ => (None, None),
        };
        match forms {
            (Some([x, y]), None) => Ok(Self::Fraction { x, y }),
            (None, Some([x, y])) => Ok(Self::Pixels { x, y }),
            _ => Err(node.expected(
                r#"a name such as "bottom", {"fraction": [x, y]} or {"pixels": [x, y]}"#,
            )),
        }
    }
}

impl FromJson for NineSlice {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        if !matches!(node.value, Value::Object(_)) {
            return node.read().map(Self::new);
        }
        match node.object(|keys| Ok((keys.get("borders")?, keys.get("padding")?)))? {
            (Some(borders), None) => Ok(Self::new(borders)),
            (Some(borders), Some(padding)) => Ok(Self::new(borders).with_padding(padding)),
            (None, _) => Err(node.error("needs `borders`")),
        }
    }
}

/// An object with a member for each box.
struct Boxes(Vec<BoxData>);

impl FromJson for Boxes {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let boxes = node
            .members()?
            .into_iter()
            .map(|node| match node.read::<Vec<i32>>()?[..] {
                [x, y, width @ 0..=i32::MAX, height @ 0..=i32::MAX] => Ok(BoxData {
                    name: node.key.to_owned(),
                    x,
                    y,
                    size: Size::new(width.unsigned_abs(), height.unsigned_abs()),
                }),
                _ => Err(node.error("must be [x, y, width, height], with no negative size")),
            });
        boxes.collect::<Parsed<_>>().map(Self)
    }
}

/// An object with a member for each frame that has cues.
struct Cues(Vec<CueData>);

impl FromJson for Cues {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let mut cues = Vec::new();
        for names in node.members()? {
            let no_number = |_| names.error(r#"is no frame number; write cues as {"1": "step"}"#);
            let index = names.key.trim().parse().map_err(no_number)?;
            let names = names.read::<Vec<String>>()?.into_iter();
            cues.extend(names.map(|name| CueData { index, name }));
        }
        Ok(Self(cues))
    }
}

impl FromJson for Insets {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let [left, top, right, bottom] = node.read::<[u32; 4]>()?;
        Ok(Self::new(left, top, right, bottom))
    }
}

impl FromJson for GridRule {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let rule = node.object(|keys| {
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
        rule.ok_or_else(|| node.error("needs either `cell_size` or `count`"))
    }
}
