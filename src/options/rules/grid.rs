//! Cutting a sheet or a strip into equal cells.

use std::sync::Arc;

use crate::atlas::CollectVec;
use crate::runtime::{Rect, Size};

/// How to cut an image into cells, which become the sprites `NAME/0`, `NAME/1` and so on
/// in reading order.
///
/// It can name its lanes, which are its [`rows`](Self::rows), [`columns`](Self::columns) or
/// [`runs`](Self::runs). Each lane is then an animation, unless a rule's
/// [`animations`](crate::Rule::animations) say which of its steps to play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    across: Division,
    down: Division,
    margin: u32,
    spacing: u32,
    skip_empty: bool,
    allow_spare: bool,
    lanes: Option<Arc<Lanes>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lanes {
    pub kind: LaneKind,
    /// An empty one stands for a lane that is no animation.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LaneKind {
    Rows,
    Columns,
    Runs,
}

impl LaneKind {
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Runs => "runs",
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        self.key().trim_end_matches('s')
    }
}

/// A grid laid over an image.
pub(crate) struct Cells {
    margin: u32,
    spacing: u32,
    across: Axis,
    down: Axis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Division {
    CellLength(u32),
    CellCount(u32),
}

/// The cells along one side of an image.
struct Axis {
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
            allow_spare: false,
            lanes: None,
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

    /// Leaves out the pixels at the right and bottom edges that make no whole cell, which are
    /// otherwise an error. The default is off.
    #[must_use]
    pub const fn allow_spare(mut self, on: bool) -> Self {
        self.allow_spare = on;
        self
    }

    /// Names each row, from the top. An empty name leaves a row out of the animations.
    #[must_use]
    pub fn rows(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with_lanes(
            LaneKind::Rows,
            names.into_iter().map(Into::into).collect_vec(),
        )
    }

    /// Names each column, from the left, in place of any other lanes.
    #[must_use]
    pub fn columns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with_lanes(
            LaneKind::Columns,
            names.into_iter().map(Into::into).collect_vec(),
        )
    }

    /// Divides the cells, in reading order, into one run of equal length for each name.
    #[must_use]
    pub fn runs(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with_lanes(
            LaneKind::Runs,
            names.into_iter().map(Into::into).collect_vec(),
        )
    }

    /// The keys of a rule's `grid` that give the same cells.
    #[cfg(feature = "cli")]
    pub(crate) fn to_json(&self) -> serde_json::Value {
        let key = match self.across {
            Division::CellLength(_) => "cell_size",
            Division::CellCount(_) => "count",
        };
        let numbers = [self.across, self.down]
            .map(|(Division::CellLength(number) | Division::CellCount(number))| number);
        serde_json::json!({
            key: numbers,
            "margin": self.margin,
            "spacing": self.spacing,
            "skip_empty": self.skip_empty,
            "allow_spare": self.allow_spare,
        })
    }

    pub(super) fn with_lanes(mut self, kind: LaneKind, names: Vec<String>) -> Self {
        self.lanes = Some(Arc::new(Lanes { kind, names }));
        self
    }

    pub(crate) fn lanes(&self) -> Option<&Lanes> {
        self.lanes.as_deref()
    }

    /// Whether its lines, round cells of the size `cell`, fall between the pixels of an image that
    /// is `zoom` times as large.
    pub(crate) fn is_whole_at(&self, cell: Size, zoom: f64) -> bool {
        let lengths = [cell.width, cell.height, self.margin, self.spacing];
        let zoomed = lengths.map(|length| f64::from(length) * zoom);
        zoomed
            .iter()
            .all(|length| (length - length.round()).abs() < 1e-3)
    }

    /// The same grid for an image that was drawn `zoom` times as large. It has every cell, so that
    /// each cell of the original finds its own.
    pub(crate) fn zoomed(&self, zoom: f64) -> Self {
        let zoomed = |length: u32| (f64::from(length) * zoom).round() as u32;
        let division = |division| match division {
            Division::CellLength(length) => Division::CellLength(zoomed(length)),
            count @ Division::CellCount(_) => count,
        };
        Self {
            across: division(self.across),
            down: division(self.down),
            margin: zoomed(self.margin),
            spacing: zoomed(self.spacing),
            skip_empty: false,
            ..self.clone()
        }
    }

    pub(crate) fn skips_empty(&self) -> bool {
        self.skip_empty
    }

    /// The error is the cause, without the file.
    pub(crate) fn cells(&self, size: Size) -> Result<Cells, String> {
        Ok(Cells {
            margin: self.margin,
            spacing: self.spacing,
            across: self.divide(self.across, size.width, "width")?,
            down: self.divide(self.down, size.height, "height")?,
        })
    }

    fn divide(&self, division: Division, side: u32, side_name: &str) -> Result<Axis, String> {
        let Self {
            margin, spacing, ..
        } = *self;
        // Spare pixels may take the place of the far margin.
        let is_count = matches!(division, Division::CellCount(_));
        let margins = if self.allow_spare && !is_count { 1 } else { 2 };
        // With one more spacing at the end, every cell takes the same room.
        let room = i64::from(side) - margins * i64::from(margin) + i64::from(spacing);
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
        if count < 1 || length < 1 || count * pitch != room && !self.allow_spare {
            let spare = if count < 1 || length < 1 {
                ""
            } else {
                ", which can `allow_spare` pixels"
            };
            return Err(format!(
                "its {side_name} of {side} px does not divide into {wanted} with margin {margin} and \
                 spacing {spacing}; change the image or its rule{spare}"
            ));
        }
        Ok(Axis {
            count: count as u32,
            length: length as u32,
        })
    }
}

impl Cells {
    pub(crate) fn columns(&self) -> usize {
        self.across.count as usize
    }

    pub(crate) fn rows(&self) -> usize {
        self.down.count as usize
    }

    /// The cell with this number, counted in reading order.
    pub(crate) fn rect(&self, number: usize) -> Rect {
        let (across, down) = (&self.across, &self.down);
        let start = |run: &Axis, index: usize| {
            self.margin + index as u32 * run.length + index as u32 * self.spacing
        };
        let (column, row) = (number % self.columns(), number / self.columns());
        Rect::new(
            start(across, column),
            start(down, row),
            across.length,
            down.length,
        )
    }
}
