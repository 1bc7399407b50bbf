//! Cutting a sheet or a strip into equal cells.

use crate::runtime::{Rect, Size};

/// How to cut an image into cells, which become the sprites `NAME/0`, `NAME/1` and so on
/// in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    across: Division,
    down: Division,
    margin: u32,
    spacing: u32,
    skip_empty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Division {
    CellLength(u32),
    CellCount(u32),
}

/// The cells along one side of an image.
struct Run {
    count: u32,
    length: u32,
}

impl Grid {
    /// Cells of `width` by `height` pixels.
    pub const fn cell_size(width: u32, height: u32) -> Self {
        Self::new(Division::CellLength(width), Division::CellLength(height))
    }

    /// So many `columns` and `rows`.
    pub const fn count(columns: u32, rows: u32) -> Self {
        Self::new(Division::CellCount(columns), Division::CellCount(rows))
    }

    const fn new(across: Division, down: Division) -> Self {
        Self {
            across,
            down,
            margin: 0,
            spacing: 0,
            skip_empty: false,
        }
    }

    /// Pixels between each edge of the image and the cells. The default is 0.
    #[must_use]
    pub const fn margin(mut self, pixels: u32) -> Self {
        self.margin = pixels;
        self
    }

    /// Pixels between two cells. The default is 0.
    #[must_use]
    pub const fn spacing(mut self, pixels: u32) -> Self {
        self.spacing = pixels;
        self
    }

    /// Leaves out transparent cells; the others keep their numbers. The default is off.
    #[must_use]
    pub const fn skip_empty(mut self, on: bool) -> Self {
        self.skip_empty = on;
        self
    }

    pub(crate) fn skips_empty(self) -> bool {
        self.skip_empty
    }

    /// The cells of an image of `size`, in reading order.
    pub(crate) fn cells(self, size: Size) -> Result<impl ExactSizeIterator<Item = Rect>, String> {
        let across = self.divide(self.across, size.width, "width")?;
        let down = self.divide(self.down, size.height, "height")?;
        let start = move |run: &Run, index: usize| {
            self.margin + index as u32 * run.length + index as u32 * self.spacing
        };
        let columns = across.count as usize;
        Ok((0..columns * down.count as usize).map(move |cell| {
            Rect::new(
                start(&across, cell % columns),
                start(&down, cell / columns),
                across.length,
                down.length,
            )
        }))
    }

    fn divide(self, division: Division, side: u32, side_name: &str) -> Result<Run, String> {
        let Self {
            margin, spacing, ..
        } = self;
        // With one more spacing at the end, every cell takes the same room.
        let room = i64::from(side) - 2 * i64::from(margin) + i64::from(spacing);
        let (count, pitch, wanted) = match division {
            Division::CellLength(length) => {
                let pitch = i64::from(length) + i64::from(spacing);
                (room / pitch.max(1), pitch, format!("cells of {length} px"))
            }
            Division::CellCount(count) => (
                count.into(),
                room / i64::from(count.max(1)),
                format!("{count} cells"),
            ),
        };
        let length = pitch - i64::from(spacing);
        if count < 1 || length < 1 || count * pitch != room {
            return Err(format!(
                "its {side_name} of {side} px does not divide into {wanted} with margin {margin} and \
                 spacing {spacing}; change the `grid` rule or the image"
            ));
        }
        Ok(Run {
            count: count as u32,
            length: length as u32,
        })
    }
}
