//! The cells of a layer.

use ::core::convert::TryFrom;
use ::core::ops::Range;

use super::frame::Frame;
use super::geometry::{RectF, Vec2};
use super::map_lattice::{GridPoint, Lattice, MapOrientation};
use super::map_layer::MapLayer;
use super::map_object::MapTile;
use super::map_records::{CellNumbers, Word};

/// What lies in one cell of a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapCell<'a> {
    tile: Option<MapTile<'a>>,
    value: u32,
    class: &'a str,
}

impl<'a> MapCell<'a> {
    /// Its tile. If `LDtk` stacks several, this is the lowest.
    #[must_use]
    pub const fn tile(&self) -> Option<MapTile<'a>> {
        self.tile
    }

    /// The frame of its tile.
    #[must_use]
    pub fn frame(&self) -> Option<Frame<'a>> {
        self.tile?.frame()
    }

    /// Its number in an integer layer of `LDtk`. In any other it is 0.
    #[must_use]
    pub const fn value(&self) -> u32 {
        self.value
    }

    /// The name of its value in an integer layer, and otherwise the class of its tile.
    #[must_use]
    pub const fn class(&self) -> &'a str {
        self.class
    }
}

/// A layer's record of its cells.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub lattice: Lattice,
    pub first: GridPoint,
    /// Just past the last column and the last row.
    pub end: GridPoint,
    /// For each cell, 1 more than the index of its look, or 0.
    pub looks: CellNumbers<'a>,
    /// How far any look reaches from the corner of its cell.
    pub reach: Vec2,
    values: CellNumbers<'a>,
    value_names: Word,
}

impl Cells<'_> {
    #[inline]
    #[allow(clippy::cast_sign_loss)] // Each difference has been checked.
    pub(super) const fn index_of(&self, cell: GridPoint) -> Option<usize> {
        let Self { first, end, .. } = self;
        if cell.x < first.x || cell.x >= end.x || cell.y < first.y || cell.y >= end.y {
            return None;
        }
        let (row, columns) = ((cell.y - first.y) as usize, (end.x - first.x) as usize);
        Some(row * columns + (cell.x - first.x) as usize)
    }
}

impl<'a> MapLayer<'a> {
    pub(super) fn read_cells(&self) -> Cells<'a> {
        /// Keeps the sums of places in range.
        const FARTHEST: i32 = 1 << 28;

        let (map, header) = (&self.map, self.map.header());
        let record: [Word; 15] = if self.cells.index() == 0 {
            Default::default()
        } else {
            map.record(self.cells.index())
        };
        let [x, y, columns, rows, looks, values, value_names, rest @ ..] = record;
        let [
            origin_x,
            origin_y,
            step_x,
            step_y,
            width,
            height,
            reach_x,
            reach_y,
        ] = rest;
        let count = u64::from(columns.number()) * u64::from(rows.number());
        let [looks, values] =
            [looks, values].map(|block| CellNumbers::new(map.block(block), count));
        let first = [x, y].map(|word| word.signed().clamp(-FARTHEST, FARTHEST));
        // Without data, a damaged map could claim any number of cells, so it gets none.
        let longest = if looks.is_empty() && values.is_empty() {
            0
        } else {
            FARTHEST
        };
        let [columns, rows] = [columns, rows].map(|word| word.signed().max(0).min(longest));
        let [_, shift, ..] = header.arrangement;
        Cells {
            lattice: Lattice {
                orientation: header.orientation(),
                shifts_columns: shift & 1 != 0,
                shifts_even: shift & 2 != 0,
                origin: origin_x.with_y(origin_y),
                step: step_x.with_y(step_y),
                cell_size: width.with_y(height),
            },
            first: GridPoint {
                x: first[0],
                y: first[1],
            },
            end: GridPoint {
                x: first[0] + columns,
                y: first[1] + rows,
            },
            looks,
            reach: reach_x.with_y(reach_y),
            values,
            value_names,
        }
    }

    /// The numbers of its columns of cells. In an infinite map they can be negative.
    #[must_use]
    pub fn columns(&self) -> Range<i32> {
        let cells = self.read_cells();
        cells.first.x..cells.end.x
    }

    /// The numbers of its rows of cells.
    #[must_use]
    pub fn rows(&self) -> Range<i32> {
        let cells = self.read_cells();
        cells.first.y..cells.end.y
    }

    /// What is in column `x` of row `y`. It is `None` if there is no tile, or in an integer layer
    /// if there is no value.
    #[must_use]
    pub fn cell(&self, x: i32, y: i32) -> Option<MapCell<'a>> {
        self.cell_in(&self.read_cells(), GridPoint { x, y })
    }

    /// The column and the row of the cell that covers `point`.
    #[must_use]
    pub fn cell_at(&self, point: Vec2) -> (i32, i32) {
        let GridPoint { x, y } = self.read_cells().lattice.cell_at(point);
        (x, y)
    }

    /// The box round the cell in column `x` of row `y`.
    #[must_use]
    pub fn cell_area(&self, x: i32, y: i32) -> RectF {
        self.read_cells().lattice.area_of(GridPoint { x, y })
    }

    fn cell_in(&self, cells: &Cells<'a>, place: GridPoint) -> Option<MapCell<'a>> {
        let (map, index) = (self.map, cells.index_of(place)?);
        let (look, value) = (cells.looks.get(index), cells.values.get(index));
        if value == 0 && (look == 0 || !cells.values.is_empty()) {
            return None;
        }
        let tile = usize::try_from(look)
            .ok()
            .and_then(|look| map.tile_of_look(look.checked_sub(1)?));
        let class = match value {
            0 => tile.map(|tile| tile.class()),
            _ => map
                .list(cells.value_names)
                .find(|[number, _]| number.number() == value)
                .map(|[_, name]| map.text(name)),
        };
        Some(MapCell {
            tile,
            value,
            class: class.unwrap_or_default(),
        })
    }

    /// Few rectangles that together cover every [`cell`](Self::cell), for a physics library. Cells
    /// are merged only in an orthogonal map; in any other, each gives the box round it.
    pub fn solids(self) -> impl Iterator<Item = RectF> + 'a {
        self.solids_where(|_| true)
    }

    /// Like [`solids`](Self::solids), for the cells that pass a test, such as `cell.class() == "wall"`.
    pub fn solids_where<F>(self, is_solid: F) -> impl Iterator<Item = RectF> + use<'a, F>
    where
        F: Fn(MapCell<'a>) -> bool,
    {
        let cells = self.read_cells();
        let merges = cells.lattice.orientation == MapOrientation::Orthogonal;
        let is_solid = move |x, y| {
            self.cell_in(&cells, GridPoint { x, y })
                .is_some_and(&is_solid)
        };
        let mut places = self
            .rows()
            .flat_map(move |y| (cells.first.x..cells.end.x).map(move |x| GridPoint { x, y }));
        // A run of solid cells begins a rectangle unless the row above has the very same run.
        ::core::iter::from_fn(move || {
            loop {
                let GridPoint { x, y } = places.find(|it| is_solid(it.x, it.y))?;
                let mut area = cells.lattice.area_of(GridPoint { x, y });
                if !merges {
                    return Some(area);
                }
                let mut end = x + 1;
                while is_solid(end, y) {
                    end += 1;
                    places.next();
                }
                let has_run = |y| {
                    (x..end).all(|x| is_solid(x, y)) && !is_solid(x - 1, y) && !is_solid(end, y)
                };
                if !has_run(y - 1) {
                    let bottom = (y + 1..cells.end.y)
                        .find(|&y| !has_run(y))
                        .unwrap_or(cells.end.y);
                    let corner = cells.lattice.corner_of(GridPoint { x: end, y: bottom });
                    (area.width, area.height) = (corner.x - area.x, corner.y - area.y);
                    return Some(area);
                }
            }
        })
    }
}
