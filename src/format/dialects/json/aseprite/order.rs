//! The order of an export's frames.
//!
//! Aseprite lists them as its documents have them, and tags and slices count on that. But the keys
//! of a hash have no fixed order in JSON, and tools that rewrite a file often sort them.

use std::collections::HashSet;

use crate::atlas::{CollectVec, sort};
use crate::format::model::FrameEntry;
use crate::format::syntax::tree::{Node, Value};
use crate::runtime::natural_order;

/// Whether the frames are still listed in the order in which Aseprite wrote them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListOrder {
    /// Nothing shows that they were moved, or the numbers in their names have put them back.
    Kept,
    /// They lie on the sheet in another order, which packing hardly explains: their names are in
    /// alphabetical order, or they are all of one size.
    Doubtful,
    /// They lie on the sheet in another order, and a tool has sorted every key in the file.
    Lost,
}

impl ListOrder {
    /// `frames` were read from `list`.
    pub fn of(list: Node<'_>, frames: &[FrameEntry]) -> Self {
        // Aseprite writes `duration` last, so only sorting puts it first.
        let first_key = list.children().next().and_then(|it| it.children().next());
        if matches!(list.value, Value::Array(_))
            || differ_in_one_number(list)
            || lie_in_rows_or_columns(frames)
        {
            Self::Kept
        } else if first_key.is_some_and(|first| first.key == "duration") {
            Self::Lost
        } else if frames.is_sorted_by(|a, b| a.name <= b.name)
            || frames.iter().all(|it| it.size() == frames[0].size())
        {
            Self::Doubtful
        } else {
            Self::Kept
        }
    }
}

fn lie_in_rows_or_columns(frames: &[FrameEntry]) -> bool {
    let (mut in_rows, mut in_columns) = (true, true);
    let (mut seen, mut last) = (HashSet::new(), (0, 0));
    for FrameEntry { rect, .. } in frames {
        let (x, y) = (rect.x as usize, rect.y as usize);
        // A duplicate frame may share the place of an earlier one.
        if seen.insert((x, y)) {
            in_rows &= (y, x) >= (last.1, last.0);
            in_columns &= (x, y) >= last;
            last = (x, y);
        }
    }
    in_rows || in_columns
}

/// The entries of `frames`. Keys that differ only in one number are put in the order of that.
pub(in crate::format::dialects::json) fn in_document_order(frames: Node<'_>) -> Vec<Node<'_>> {
    let mut nodes = frames.children().collect_vec();
    if differ_in_one_number(frames) {
        sort::by(&mut nodes, |a, b| natural_order(a.key, b.key));
    }
    nodes
}

fn differ_in_one_number(frames: Node<'_>) -> bool {
    let mut texts = frames.children().map(|node| around_last_number(node.key));
    let first = texts.next();
    texts.all(|text| Some(text) == first)
}

fn around_last_number(key: &str) -> (&str, &str) {
    let is_digit = |character: char| character.is_ascii_digit();
    let (before, after) = key.split_at(key.rfind(is_digit).map_or(0, |last| last + 1));
    (before.trim_end_matches(is_digit), after)
}
