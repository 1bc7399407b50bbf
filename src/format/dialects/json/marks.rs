//! Our own keys `boxes` and `points`, which a frame or a step of an animation can have.

use super::values::{position, region};
use crate::atlas::CollectVec;
use crate::format::error::FormatError;
use crate::format::geometry::{Position, Region};
use crate::format::limits::Tally;
use crate::format::model::{BoxEntry, PointEntry};
use crate::format::syntax::json_tree::quote;
use crate::format::syntax::tree::Node;

/// The keys, with commas between them. It is empty if there are no boxes and no points.
pub(super) fn keys(boxes: &[BoxEntry], points: &[PointEntry]) -> String {
    let named_box = |BoxEntry { name, rect }: &BoxEntry| {
        let (
            name,
            Region {
                x,
                y,
                width,
                height,
            },
        ) = (quote(name), rect);
        format!(r#"{{"name":{name},"x":{x},"y":{y},"w":{width},"h":{height}}}"#)
    };
    let point = |PointEntry { name, position }: &PointEntry| {
        let (name, Position { x, y }) = (quote(name), position);
        format!(r#"{{"name":{name},"x":{x},"y":{y}}}"#)
    };
    let lists = [
        ("boxes", boxes.iter().map(named_box).collect_vec()),
        ("points", points.iter().map(point).collect_vec()),
    ];
    let lists = lists.iter().filter(|(_, items)| !items.is_empty());
    lists
        .map(|(key, items)| format!("\"{key}\":[{}]", items.join(",")))
        .collect_vec()
        .join(",")
}

/// Other tools may have keys of these names too, so only our own shape is taken.
pub(super) fn read(
    parent: Node<'_>,
    tally: &mut Tally,
) -> Result<(Vec<BoxEntry>, Vec<PointEntry>), FormatError> {
    let name = |node: Node<'_>| node.optional("name", Node::text).ok().flatten();
    let named_box = |node| Some(BoxEntry::new(name(node)?, region(node).ok()?));
    let point = |node| Some(PointEntry::new(name(node)?, position(node).ok()?));
    let boxes = parent
        .children_of("boxes")
        .filter_map(named_box)
        .collect_vec();
    let points = parent.children_of("points").filter_map(point).collect_vec();
    tally.add_entries(boxes.len() + points.len())?;
    Ok((boxes, points))
}
