//! Finds the tiles of a layer that are in view.
//!
//! A **look** says how a tile is shown: where its middle is, its size, its angle and its flips. A
//! cell refers to a look that is measured from the cell's corner, and a tile in no cell has its own.

use ::core::time::Duration;

use super::frame::Frame;
use super::geometry::{Rect, RectF, Vec2, signed_float};
use super::map_cells::Cells;
use super::map_lattice::{GridPoint, Lattice};
use super::map_layer::MapLayer;
use super::map_object::{MapTile, TILE_WORDS};
use super::map_records::{Records, Word};
use super::tile_map::TileMap;
use super::transform::Transform;

const LOOK_WORDS: usize = 9;
/// How often an image repeats along one axis at most, however large the view is.
const MOST_COPIES: i32 = 1024;

/// One thing to draw of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedTile<'a> {
    /// What it shows at the moment.
    pub frame: Frame<'a>,
    /// Where it goes.
    pub transform: Transform,
    /// The RGBA colour to multiply it by, which has its layer's tint and opacity.
    pub colour: [u8; 4],
    /// Whether it may show another frame at another time.
    pub is_animated: bool,
}

impl<'a> TileMap<'a> {
    pub(super) fn tile_of_look(self, index: usize) -> Option<MapTile<'a>> {
        let [tile, ..] = self.list::<LOOK_WORDS>(self.header().looks).get(index)?;
        MapTile::new(self, tile)
    }
}

impl<'a> MapLayer<'a> {
    /// Like [`tiles`](Self::tiles) with each tile's colour, once the layer is moved by `shift`, such
    /// as its [`parallax_shift`](Self::parallax_shift).
    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)] // The alpha stays in range.
    pub fn tiles_moved_by(
        self,
        shift: Vec2,
        view: RectF,
        time: Duration,
    ) -> impl Iterator<Item = PlacedTile<'a>> {
        let (map, header, mut cells) = (self.map, self.map.header(), self.read_cells());
        let origin = &mut cells.lattice.origin;
        *origin = Vec2::new(origin.x + shift.x, origin.y + shift.y);
        let [red, green, blue, alpha] = self.tint();
        let [.., leftward, upward] = header.arrangement;
        let (min, max) = (
            Vec2::new(view.x, view.y),
            Vec2::new(view.x + view.width, view.y + view.height),
        );
        let placed = map.list(self.placed);
        let copies = Lattice {
            origin: shift,
            step: self.repeat,
            ..Lattice::default()
        };
        InView {
            map,
            tiles: map.list(header.tiles),
            looks: map.list(header.looks),
            colour: [
                red,
                green,
                blue,
                (f32::from(alpha) * self.opacity() + 0.5) as u8,
            ],
            min,
            max,
            time,
            spots: Walk::over_cells(&cells, min, max).reversed(leftward != 0, upward != 0),
            cells,
            copy_spots: Walk::over_copies(&copies, placed, min, max),
            copies,
            copy_at: shift,
            placed,
            next_placed: placed.len(),
        }
    }
}

/// The spots of a rectangle, row by row.
struct Walk {
    next: GridPoint,
    first: GridPoint,
    last: GridPoint,
    step: GridPoint,
    is_done: bool,
}

impl Walk {
    fn new(first: GridPoint, last: GridPoint) -> Self {
        Self {
            next: first,
            first,
            last,
            step: GridPoint { x: 1, y: 1 },
            is_done: first.x > last.x || first.y > last.y,
        }
    }

    /// The spots whose cells could show between `min` and `max`.
    fn over_cells(cells: &Cells<'_>, min: Vec2, max: Vec2) -> Self {
        let Cells {
            lattice,
            first,
            end,
            reach,
            ..
        } = *cells;
        let mut from = lattice.spot_at(Vec2::new(min.x - reach.x, min.y - reach.y));
        let mut to = lattice.spot_at(Vec2::new(max.x + reach.x, max.y + reach.y));
        let corners = [
            (first.x, first.y),
            (end.x, first.y),
            (first.x, end.y),
            (end.x, end.y),
        ];
        let [a, b, c, d] = corners.map(|(x, y)| lattice.spot_of(GridPoint { x, y }));
        from.x = from.x.max(a.x.min(c.x) - 1);
        from.y = from.y.max(a.y.min(b.y) - 1);
        to.x = to.x.min(b.x.max(d.x));
        to.y = to.y.min(c.y.max(d.y));
        let mut walk = Self::new(from, to);
        walk.is_done |= cells.looks.is_empty();
        walk
    }

    /// A spot for each copy of the `placed` tiles. Only an image repeats, and it is one step large.
    fn over_copies(
        copies: &Lattice,
        placed: Records<'_, LOOK_WORDS>,
        min: Vec2,
        max: Vec2,
    ) -> Self {
        let [_, x, y, ..] = placed.get(0).unwrap_or_default();
        let spot = |at: Vec2| copies.spot_at(Vec2::new(at.x - x.float(), at.y - y.float()));
        let (from, to) = (spot(min), spot(max));
        let range = |step: f32, from: i32, to: i32| match to.saturating_sub(from) {
            _ if step <= 0.0 || step.is_nan() => (0, 0),
            0..MOST_COPIES => (from, to + 1),
            _ => (
                from.midpoint(to) - MOST_COPIES / 2,
                from.midpoint(to) + MOST_COPIES / 2,
            ),
        };
        let (left, right) = range(copies.step.x, from.x, to.x);
        let (top, bottom) = range(copies.step.y, from.y, to.y);
        Self::new(
            GridPoint { x: left, y: top },
            GridPoint {
                x: right,
                y: bottom,
            },
        )
    }

    fn reversed(mut self, across: bool, down: bool) -> Self {
        if across {
            (self.first.x, self.last.x, self.step.x) = (self.last.x, self.first.x, -1);
        }
        if down {
            (self.first.y, self.last.y, self.step.y) = (self.last.y, self.first.y, -1);
        }
        self.next = self.first;
        self
    }

    #[inline]
    const fn advance(&mut self) -> Option<GridPoint> {
        let spot = self.next;
        if self.is_done {
            return None;
        } else if spot.x != self.last.x {
            self.next.x += self.step.x;
        } else {
            self.is_done = spot.y == self.last.y;
            self.next = GridPoint {
                x: self.first.x,
                y: spot.y + self.step.y,
            };
        }
        Some(spot)
    }
}

struct InView<'a> {
    map: TileMap<'a>,
    tiles: Records<'a, TILE_WORDS>,
    looks: Records<'a, LOOK_WORDS>,
    colour: [u8; 4],
    /// The corners of the view.
    min: Vec2,
    max: Vec2,
    time: Duration,
    cells: Cells<'a>,
    spots: Walk,
    copies: Lattice,
    copy_spots: Walk,
    /// How far the current copy is moved.
    copy_at: Vec2,
    placed: Records<'a, LOOK_WORDS>,
    next_placed: usize,
}

/// Plain loops and matches, since a game draws thousands of tiles unoptimised.
impl<'a> Iterator for InView<'a> {
    type Item = PlacedTile<'a>;

    fn next(&mut self) -> Option<PlacedTile<'a>> {
        while let Some(spot) = self.spots.advance() {
            let Some(cell) = self.cells.lattice.cell_on(spot) else {
                continue;
            };
            let Some(index) = self.cells.index_of(cell) else {
                continue;
            };
            let look = match self.cells.looks.get(index) {
                0 => continue,
                number => self.looks.get(number as usize - 1),
            };
            if let tile @ Some(_) = self.place(look, self.cells.lattice.corner_of(spot)) {
                return tile;
            }
        }
        loop {
            while self.next_placed < self.placed.len() {
                self.next_placed += 1;
                if let tile @ Some(_) =
                    self.place(self.placed.get(self.next_placed - 1), self.copy_at)
                {
                    return tile;
                }
            }
            let (GridPoint { x, y }, Lattice { origin, step, .. }) =
                (self.copy_spots.advance()?, self.copies);
            self.copy_at = Vec2::new(
                origin.x + signed_float(x) * step.x,
                origin.y + signed_float(y) * step.y,
            );
            self.next_placed = 0;
        }
    }
}

impl<'a> InView<'a> {
    /// What `look` shows when it is measured from `corner`, unless that is out of view.
    #[inline]
    #[allow(clippy::cast_possible_truncation)] // The product of two bytes, over 255, is a byte.
    fn place(&self, look: Option<[Word; LOOK_WORDS]>, corner: Vec2) -> Option<PlacedTile<'a>> {
        let [
            tile,
            x,
            y,
            reach_x,
            reach_y,
            width,
            height,
            radians,
            Word([flips, alpha, ..]),
        ] = look?;
        let (x, y, reach_x, reach_y) = (
            corner.x + x.float(),
            corner.y + y.float(),
            reach_x.float(),
            reach_y.float(),
        );
        if !(x + reach_x > self.min.x
            && x - reach_x < self.max.x
            && y + reach_y > self.min.y
            && y - reach_y < self.max.y)
        {
            return None;
        }
        let [frame, animation, .., padding_x, padding_y] =
            self.tiles.get(tile.index().wrapping_sub(1))?;
        let animation = self.map.animations.get(animation.index().wrapping_sub(1));
        let mut frame = match animation {
            Some(animation) => animation.frame_at(self.time),
            None => *self.map.frames.get(frame.index().wrapping_sub(1))?,
        };
        if padding_x.number() | padding_y.number() != 0 {
            frame = without_padding(&frame, padding_x.with_y(padding_y));
        }
        let (width, height) = (width.float(), height.float());
        let area = RectF {
            x: x - width / 2.0,
            y: y - height / 2.0,
            width,
            height,
        };
        let mut transform = Transform::filling(area).rotate(radians.float());
        if flips != 0 {
            transform = transform.tiled_flips(u32::from(flips) << 29);
        }
        let [red, green, blue, of_layer] = self.colour;
        Some(PlacedTile {
            frame,
            transform,
            colour: [
                red,
                green,
                blue,
                ((u32::from(of_layer) * u32::from(alpha) + 127) / 255) as u8,
            ],
            is_animated: animation.is_some(),
        })
    }
}

/// A sprite's size is rounded up so that it is whole at every scale. `padding` is the share of it
/// that this added, which would show as a gap between tiles.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)] // It is a share of a size.
fn without_padding<'a>(frame: &Frame<'a>, padding: Vec2) -> Frame<'a> {
    let size = frame.source_size().to_vec2();
    let kept = |length: f32, padding: f32| ((length * (1.0 - padding) + 0.01) as u32).max(1);
    frame.sub(Rect::new(
        0,
        0,
        kept(size.x, padding.x),
        kept(size.y, padding.y),
    ))
}
