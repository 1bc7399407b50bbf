//! Where the cells of a layer lie.
//!
//! In every orientation they lie on **spots**, which are in straight rows and columns. An orthogonal
//! map has a cell on each spot, and the others on every second one, as on a chessboard.

use super::geometry::{RectF, Vec2, signed_float};

/// How the cells of a map are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapOrientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds that make one large diamond.
    Isometric,
    /// Diamonds, of which every second row or column is shifted.
    Staggered,
    /// Hexagons, of which every second row or column is shifted.
    Hexagonal,
}

/// A column and a row, of cells or of spots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridPoint {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lattice {
    pub orientation: MapOrientation,
    /// Whether columns are shifted, and not rows.
    pub shifts_columns: bool,
    /// Whether the even ones are shifted, and not the odd ones.
    pub shifts_even: bool,
    /// The top-left of the box round a cell on the spot 0, 0.
    pub origin: Vec2,
    /// From one spot to the next.
    pub step: Vec2,
    pub cell_size: Vec2,
}

impl Lattice {
    pub(crate) const fn spot_of(&self, GridPoint { x, y }: GridPoint) -> GridPoint {
        let (x, y) = match self.orientation {
            MapOrientation::Orthogonal => (x, y),
            MapOrientation::Isometric => (x.wrapping_sub(y), x.wrapping_add(y)),
            _ if self.shifts_columns => (x, y << 1 | (x ^ self.shifts_even as i32) & 1),
            _ => (x << 1 | (y ^ self.shifts_even as i32) & 1, y),
        };
        GridPoint { x, y }
    }

    #[inline]
    pub(super) const fn cell_on(&self, GridPoint { x, y }: GridPoint) -> Option<GridPoint> {
        let (x, y) = match self.orientation {
            MapOrientation::Orthogonal => (x, y),
            _ if (x ^ y ^ self.shifts_even as i32) & 1 == 1 => return None,
            MapOrientation::Isometric => (x.wrapping_add(y) >> 1, y.wrapping_sub(x) >> 1),
            _ if self.shifts_columns => (x, y >> 1),
            _ => (x >> 1, y),
        };
        Some(GridPoint { x, y })
    }

    /// The top-left of the box round the cell on `spot`.
    #[inline]
    pub(super) const fn corner_of(&self, spot: GridPoint) -> Vec2 {
        Vec2 {
            x: self.origin.x + signed_float(spot.x) * self.step.x,
            y: self.origin.y + signed_float(spot.y) * self.step.y,
        }
    }

    /// The box round `cell`.
    pub(crate) const fn area_of(&self, cell: GridPoint) -> RectF {
        let corner = self.corner_of(self.spot_of(cell));
        RectF::new(corner.x, corner.y, self.cell_size.x, self.cell_size.y)
    }

    /// The last spot whose corner is not past `point`.
    pub(super) fn spot_at(&self, point: Vec2) -> GridPoint {
        GridPoint {
            x: floor((point.x - self.origin.x) / self.step.x),
            y: floor((point.y - self.origin.y) / self.step.y),
        }
    }

    /// The cell that covers `point`.
    pub(super) fn cell_at(&self, point: Vec2) -> GridPoint {
        let spot = self.spot_at(point);
        if self.orientation == MapOrientation::Orthogonal {
            return spot;
        }
        // Two cells reach into the rectangle between four spots.
        let near = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| GridPoint {
            x: spot.x - x,
            y: spot.y - y,
        });
        let cells = near.iter().filter_map(|&spot| self.cell_on(spot));
        let nearest = cells.min_by(|a, b| {
            self.distance(*a, point)
                .total_cmp(&self.distance(*b, point))
        });
        nearest.unwrap_or(spot)
    }

    /// It is 0 in the middle of a diamond or a hexagon, and 1 on its edge.
    fn distance(&self, cell: GridPoint, point: Vec2) -> f32 {
        let area = self.area_of(cell);
        let across = ((point.x - area.x) / area.width * 2.0 - 1.0).abs();
        let down = ((point.y - area.y) / area.height * 2.0 - 1.0).abs();
        // The share of a cell's width and of its height that its slanting sides take.
        let slant_x = 2.0 - 2.0 * self.step.x / area.width;
        let slant_y = 2.0 - 2.0 * self.step.y / area.height;
        (across * slant_y + down * slant_x).max(across).max(down)
    }
}

/// Far from overflow, whatever `number` is. `core` has no `floor`.
#[allow(clippy::cast_possible_truncation)]
fn floor(number: f32) -> i32 {
    let whole = number.clamp(-1e9, 1e9) as i32;
    whole - i32::from(signed_float(whole) > number)
}
