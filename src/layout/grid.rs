//! The `grid` strategy: equal cells in input order, each as wide as the widest item and as tall as
//! the tallest.

use super::cluster::{Oversized, in_order};
use super::constraints::{Constraints, Draft, PlacedItem, enclosing};
use crate::runtime::{Point, Size};

/// Items without area keep their cells, so that a tile's index still gives its position.
pub(super) fn arrange(
    constraints: &Constraints,
    members: &[usize],
) -> Result<Vec<Draft>, Oversized> {
    let least = Size::new(
        constraints.options.padding + 1,
        constraints.options.padding + 1,
    );
    let cell = members
        .iter()
        .map(|&item| constraints.padded_size(item, false))
        .fold(least, enclosing);
    let pitch = constraints.aligned(cell);
    let room = constraints.room(constraints.limit);
    let most_columns = ((room.width - cell.width) / pitch.width + 1) as usize;
    let most_rows = ((room.height - cell.height) / pitch.height + 1) as usize;
    let corner = |column: usize, row: usize| {
        Point::new(column as u32 * pitch.width, row as u32 * pitch.height)
    };

    let count = members.len();
    let cost = |&columns: &usize| {
        let last = corner(columns - 1, count.div_ceil(columns) - 1);
        constraints.cost_of_room(Size::new(last.x + cell.width, last.y + cell.height))
    };
    let one_page = count.div_ceil(most_rows)..=most_columns.min(count);
    let columns = one_page.rev().min_by_key(cost).unwrap_or(most_columns);
    let cells = columns.saturating_mul(most_rows);

    in_order(constraints.items, members, |runs| {
        let mut drafts = Vec::new();
        let mut draft = Draft::new();
        for &run in runs {
            if run.len() > cells {
                return Err(Oversized(run.to_vec()));
            }
            if draft.len() + run.len() > cells {
                drafts.push(std::mem::take(&mut draft));
            }
            for &item in run {
                let position = corner(draft.len() % columns, draft.len() / columns);
                draft.push(PlacedItem {
                    item,
                    position,
                    padded_size: cell,
                    rotated: false,
                });
            }
        }
        drafts.push(draft);
        Ok(drafts)
    })
}
