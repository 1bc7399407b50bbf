//! Cuts a still image into the cells of a grid.

use super::sprite_image::visible_box;
use crate::atlas::{AnimationEntry, name};
use crate::host::{Limits, Result, counted};
use crate::input::decode::Cel;
use crate::input::gather::NamedSource;
use crate::options::rules::GridRule;

pub(super) struct GridCells {
    /// Each with its number in the grid.
    pub cels: Vec<(u32, Cel)>,
    /// One for each named row that has cells. Their frames are indexes into `cels`.
    pub animations: Vec<AnimationEntry>,
}

pub(super) fn cut_grid(
    source: &NamedSource,
    cels: &[Cel],
    rule: &GridRule,
    limits: &Limits,
) -> Result<GridCells> {
    let [Cel { image, .. }] = cels else {
        let count = cels.len();
        let message = format!("has {count} frames, but a `grid` rule needs a still image");
        return Err(source.bad_input(message));
    };
    let cells = rule
        .grid
        .cells(image.size())
        .map_err(|cause| source.bad_input(cause))?;
    let count = cells.columns() * cells.rows();
    limits.check_sprites(&source.source.path, count)?;
    let rows = rule.rows.as_deref().map(Vec::as_slice);
    if let Some(names) = rows.filter(|names| names.len() != cells.rows()) {
        return Err(source.bad_input(format_args!(
            "has {} of cells, but its `rows` give {}; give one for each, or \"\" for a row that is no animation",
            counted(cells.rows(), "row"),
            counted(names.len(), "name"),
        )));
    }

    let all = (0..count).map(|number| (number as u32, Cel::from(image.crop(cells.rect(number)))));
    let is_kept =
        |(_, cel): &(u32, Cel)| !rule.grid.skips_empty() || visible_box(&cel.image, 0).is_some();
    let cels: Vec<_> = all.filter(is_kept).collect();
    let start_of =
        |row: usize| cels.partition_point(|&(number, _)| (number as usize) < row * cells.columns());
    let rows = rows.unwrap_or_default().iter().enumerate();
    let animations = rows.map(|(row, name)| {
        AnimationEntry::new(
            name::normalise(name),
            (start_of(row)..start_of(row + 1)).collect(),
        )
    });
    let animations = animations
        .filter(|row| !row.name.is_empty() && !row.frames.is_empty())
        .collect();
    Ok(GridCells { cels, animations })
}
