//! How `spritebake.json` spells a rule and its values.

use std::time::Duration;

use super::anchor::Anchor;
use super::from_json::{FromJson, Object, Parsed};
use super::grid::{Grid, LaneKind};
use super::playback::Playback;
use super::rule::Rule;
use super::sheet_animation::SheetAnimation;
use super::values::{AnimationRules, Colour, FileRules, RuleValues, SpriteRules};
use crate::atlas::{CollectVec, Scale};
use crate::format::syntax::tree::{Node, Value};
use crate::runtime::{Direction, Insets, NineSlice, Repeat, Size};

impl FromJson for Rule {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let rule = node.object(|keys| {
            Ok(Self {
                pattern: keys.get("match")?.unwrap_or_default(),
                values: RuleValues {
                    file: FileRules::read(keys)?,
                    sprite: SpriteRules::read(keys)?,
                    animation: AnimationRules::read(keys)?,
                },
                playback: Playback::read(node, keys)?,
                frames: keys.get("frames")?,
                animations: keys.node("animations").map(entries).transpose()?,
            })
        })?;
        match rule.pattern.is_empty() {
            true => Err(node.error("needs a `match` pattern")),
            false => Ok(rule),
        }
    }
}

fn entries(animations: Node<'_>) -> Parsed<Vec<(String, SheetAnimation)>> {
    let entry = |node: Node<'_>| Ok((node.key.to_owned(), node.read()?));
    animations
        .members()?
        .into_iter()
        .map(entry)
        .try_collect_vec()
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

impl FromJson for Insets {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let [left, top, right, bottom] = node.read::<[u32; 4]>()?;
        Ok(Self::new(left, top, right, bottom))
    }
}

impl FromJson for Grid {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let (grid, lane_keys) = node.object(|keys| {
            let grid = Self::read_cells(keys)?;
            let skip_empty = keys.get("skip_empty")?.unwrap_or(false);
            let mut grid = grid.map(|grid| grid.skip_empty(skip_empty));
            let mut lane_keys = 0;
            for kind in [LaneKind::Rows, LaneKind::Columns, LaneKind::Runs] {
                if let Some(names) = keys.get(kind.key())? {
                    grid = grid.map(|grid| grid.with_lanes(kind, names));
                    lane_keys += 1;
                }
            }
            Ok((grid, lane_keys))
        })?;
        match (grid, lane_keys) {
            (None, _) => Err(node.error("needs either `cell_size` or `count`")),
            (Some(grid), 0 | 1) => Ok(grid),
            _ => Err(node.error("can have only one of `rows`, `columns` and `runs`")),
        }
    }
}

impl Grid {
    /// Reads the keys that say where the cells lie. It is `None` unless there is exactly one of
    /// `cell_size` and `count`.
    pub(super) fn read_cells(keys: &mut Object<'_>) -> Parsed<Option<Self>> {
        let grid = match (
            keys.get::<Size>("cell_size")?,
            keys.get::<[u32; 2]>("count")?,
        ) {
            (Some(cell), None) => Some(Self::cell_size(cell.width, cell.height)),
            (None, Some([columns, rows])) => Some(Self::count(columns, rows)),
            _ => None,
        };
        let margin = keys.get("margin")?.unwrap_or(0);
        let spacing = keys.get("spacing")?.unwrap_or(0);
        let allow_spare = keys.get("allow_spare")?.unwrap_or(false);
        Ok(grid.map(|grid| {
            grid.margin(margin)
                .spacing(spacing)
                .allow_spare(allow_spare)
        }))
    }
}
