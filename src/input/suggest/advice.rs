//! What is suggested for one file.

use crate::runtime::Rect;
use crate::shapes::sheet::GridGuess;

pub(super) enum Advice {
    Grid(GridGuess),
    Regions(Vec<Rect>),
    NoAnimation,
}

impl Advice {
    /// The key and its value, for a rule in the list of a `spritebake.json`.
    pub(super) fn to_json(&self) -> String {
        match self {
            Self::Grid(grid) => format!(r#""grid": {}"#, grid.to_json()),
            Self::Regions(regions) => {
                let lines = Vec::from_iter(regions.iter().map(region));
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
