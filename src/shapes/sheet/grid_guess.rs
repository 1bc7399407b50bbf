//! A grid that an image seems to have.

/// The cells of a sheet, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GridGuess {
    pub cell_width: u32,
    pub cell_height: u32,
    pub margin: u32,
    pub spacing: u32,
    /// Whether blank pixels that make no whole cell are left at the right or the bottom.
    pub has_spare: bool,
}

impl GridGuess {
    /// Cells that fill their image.
    pub(crate) fn of_cells(cell_width: u32, cell_height: u32) -> Self {
        Self {
            cell_width,
            cell_height,
            margin: 0,
            spacing: 0,
            has_spare: false,
        }
    }

    /// The value of its `grid` rule, such as `{ "cell_size": [24, 32] }`.
    pub(crate) fn to_json(self) -> String {
        let mut keys = match (self.cell_width, self.cell_height) {
            (width, height) if width == height => format!(r#""cell_size": {width}"#),
            (width, height) => format!(r#""cell_size": [{width}, {height}]"#),
        };
        if self.margin > 0 {
            keys += &format!(r#", "margin": {}"#, self.margin);
        }
        if self.spacing > 0 {
            keys += &format!(r#", "spacing": {}"#, self.spacing);
        }
        if self.has_spare {
            keys += r#", "allow_spare": true"#;
        }
        format!("{{ {keys} }}")
    }
}
