//! Where Tiled puts cells and objects in each orientation.

use super::attributes::Parsed;
use super::cells::Region;
use crate::format::syntax::xml::Element;
use crate::runtime::map_lattice::{GridPoint, Lattice};
use crate::runtime::{MapOrientation, RectF, Vec2};

/// The cells of `map`, in Tiled's own coordinates.
pub(super) fn lattice_of(map: &Element) -> Parsed<Lattice> {
    let (width, height) = (map.whole("tilewidth")?, map.whole("tileheight")?);
    if width.min(height) == 0 {
        return Err(map.error("has tiles of no size"));
    }
    let vector = |x: u32, y: u32| Vec2::new(x as f32, y as f32);
    let mut lattice = Lattice {
        step: vector(width, height),
        cell_size: vector(width, height),
        ..Lattice::default()
    };
    match map.text_of("orientation") {
        "orthogonal" | "" => {}
        "isometric" => {
            lattice.orientation = MapOrientation::Isometric;
            lattice.step = Vec2::new(width as f32 / 2.0, height as f32 / 2.0);
            lattice.origin.x =
                (u64::from(map.whole("height")?) * u64::from(width) / 2) as f32 - lattice.step.x;
        }
        name @ ("staggered" | "hexagonal") => {
            let side = if name == "hexagonal" {
                map.whole_or("hexsidelength", 0)?
            } else {
                0
            };
            lattice.orientation = if name == "hexagonal" {
                MapOrientation::Hexagonal
            } else {
                MapOrientation::Staggered
            };
            lattice.shifts_columns = map.text_of("staggeraxis") == "x";
            lattice.shifts_even = map.text_of("staggerindex") == "even";
            let (width, height) = ((width & !1).max(2), (height & !1).max(2));
            let step = |length: u32, side: u32| length.saturating_sub(side) / 2 + side;
            lattice.cell_size = vector(width, height);
            lattice.step = match lattice.shifts_columns {
                true => vector(step(width, side), height / 2),
                false => vector(width / 2, step(height, side)),
            };
        }
        other => return Err(map.error(format!("has the unknown orientation {other:.40?}"))),
    }
    Ok(lattice)
}

/// The box round the cells of `region`.
pub(super) fn bounds_of(region: Region, lattice: &Lattice) -> RectF {
    let (first, end) = (region.first, region.end());
    // A shifted row or column is among the first two.
    let places =
        |first: i32, end: i32| [first, first + 1, end - 1].map(|it| it.min(end - 1).max(first));
    let cells = places(first.y, end.y)
        .map(|y| places(first.x, end.x).map(|x| lattice.area_of(GridPoint { x, y })));
    cells
        .as_flattened()
        .iter()
        .copied()
        .reduce(union)
        .unwrap_or_default()
}

pub(super) fn union(one: RectF, other: RectF) -> RectF {
    let (x, y) = (one.x.min(other.x), one.y.min(other.y));
    let right = (one.x + one.width).max(other.x + other.width);
    RectF::new(
        x,
        y,
        right - x,
        (one.y + one.height).max(other.y + other.height) - y,
    )
}

/// Where a point of an object lies. In an isometric map both its coordinates run along the cells,
/// in units of their height.
pub(super) fn projected(point: Vec2, lattice: &Lattice) -> Vec2 {
    let Lattice {
        origin,
        step,
        cell_size,
        ..
    } = *lattice;
    if lattice.orientation != MapOrientation::Isometric {
        return Vec2::new(origin.x + point.x, origin.y + point.y);
    }
    let (x, y) = (point.x / cell_size.y, point.y / cell_size.y);
    Vec2::new(
        origin.x + (x - y + 1.0) * step.x,
        origin.y + (x + y) * step.y,
    )
}
