//! The small values that the JSON formats share, such as rectangles, durations and directions.

use std::time::Duration;

use crate::format::error::FormatError;
use crate::format::geometry::{Extent, Position, Region};
use crate::format::model::{PageEntry, insets};
use crate::format::syntax::tree::Node;
use crate::format::to_atlas::LONGEST_SIDE;
use crate::runtime::{Direction, Insets, Repeat};

/// Aseprite's words, which our own `playback` uses too.
pub(super) const fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Forward => "forward",
        Direction::Reverse => "reverse",
        Direction::PingPong => "pingpong",
        Direction::PingPongReverse => "pingpong_reverse",
    }
}

/// The `direction` of a tag or a playback entry.
pub(super) fn direction(parent: Node<'_>) -> Result<Direction, FormatError> {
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
pub(super) fn repeat(parent: Node<'_>) -> Result<Repeat, FormatError> {
    Ok(match parent.optional("repeat", Node::number)? {
        Some(times) if times >= 1.0 => Repeat::Times(times as u32),
        _ => Repeat::Forever,
    })
}

pub(super) fn duration(node: Node<'_>) -> Result<Duration, FormatError> {
    match node.number()? {
        milliseconds @ 0.0.. => Ok(Duration::from_nanos((milliseconds * 1e6).round() as u64)),
        _ => Err(node.expected("0 or more milliseconds")),
    }
}

/// What comes before the item at `index` of a list.
pub(super) fn separator(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}

/// A count or a length.
pub(super) fn whole(node: Node<'_>) -> Result<u32, FormatError> {
    integer(node, 0.0).map(|number| number as u32)
}

/// A distance in whole pixels, either way.
pub(super) fn signed(node: Node<'_>) -> Result<i32, FormatError> {
    integer(node, -f64::from(LONGEST_SIDE))
}

fn integer(node: Node<'_>, least: f64) -> Result<i32, FormatError> {
    let number = node.number()?;
    if number.fract() == 0.0 && (least..=f64::from(LONGEST_SIDE)).contains(&number) {
        return Ok(number as i32);
    }
    Err(node.expected(&format!("a whole number from {least} to {LONGEST_SIDE}")))
}

pub(super) fn region(node: Node<'_>) -> Result<Region, FormatError> {
    Ok(Region::at(position(node)?, extent(node)?))
}

pub(super) fn position(node: Node<'_>) -> Result<Position, FormatError> {
    node.numbers(["x", "y"]).map(|[x, y]| Position::new(x, y))
}

pub(super) fn extent(node: Node<'_>) -> Result<Extent, FormatError> {
    let is_spelled_out = node.get("w").is_none() && node.get("width").is_some();
    let keys = if is_spelled_out {
        ["width", "height"]
    } else {
        ["w", "h"]
    };
    node.numbers(keys)
        .map(|[width, height]| Extent::new(width, height))
}

pub(super) fn sides(node: Node<'_>) -> Result<Insets, FormatError> {
    node.numbers(["left", "top", "right", "bottom"]).map(insets)
}

/// A page whose resolution is under `scale_key`.
pub(super) fn page(node: Node<'_>, scale_key: &str) -> Result<PageEntry, FormatError> {
    Ok(PageEntry {
        image: node.optional("image", Node::text)?,
        size: node
            .optional("size", extent)?
            .and_then(Extent::to_page_size),
        normal_map: node.get("normalMap").and_then(|name| name.text().ok()),
        scale: (node.optional(scale_key, Node::number)?)
            .filter(|&scale| scale > 0.0 && scale != 1.0),
        ..PageEntry::default()
    })
}
