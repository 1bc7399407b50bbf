//! What is suggested for one file.

use crate::atlas::CollectVec;
use crate::runtime::{Rect, Size};
use crate::shapes::sheet::GridGuess;

pub(super) enum Advice {
    Grid(GridGuess),
    Regions(Vec<Rect>),
    NoAnimation,
    /// A grid with too many cells to be one animation.
    Tiles(GridGuess),
}

impl Advice {
    /// For an image of `size`.
    pub(super) fn grid(grid: GridGuess, size: Size) -> Self {
        const MOST_FRAMES: u64 = 128;
        let cell =
            u64::from(grid.cell_width + grid.spacing) * u64::from(grid.cell_height + grid.spacing);
        match size.area() > MOST_FRAMES * cell {
            true => Self::Tiles(grid),
            false => Self::Grid(grid),
        }
    }

    /// The key and its value, for a rule in the list of a `spritebake.json`.
    pub(super) fn to_json(&self) -> String {
        match self {
            Self::Grid(grid) => format!(r#""grid": {}"#, grid.to_json()),
            Self::Tiles(grid) => format!(r#""grid": {}, "animate": false"#, grid.to_json()),
            Self::Regions(regions) => {
                let lines = regions.iter().map(region).collect_vec();
                format!("\"regions\": {{\n{}\n    }}", lines.join(",\n"))
            }
            Self::NoAnimation => r#""animate": false"#.into(),
        }
    }
}

/// It is named after its place, since numbers would make the regions an animation.
fn region(rect: &Rect) -> String {
    let (x, y, width, height) = (rect.x, rect.y, rect.width, rect.height);
    format!(r#"      "at_{x}x{y}": [{x}, {y}, {width}, {height}]"#)
}
