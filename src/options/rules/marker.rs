//! The end of a name that says how to cut the image, as in `run_strip8` or `Run (32x32)`.

use super::grid::Grid;
use crate::runtime::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Marker {
    /// So many frames side by side.
    Strip(u32),
    CellSize(Size),
}

/// Splits a name into what comes before its marker and that marker.
pub(crate) fn split_marker(name: &str) -> Option<(&str, Marker)> {
    let (inner, open) = match name.as_bytes() {
        [.., b'0'..=b'9'] => (name, None),
        [.., b'0'..=b'9', b')'] => (&name[..name.len() - 1], Some('(')),
        [.., b'0'..=b'9', b']'] => (&name[..name.len() - 1], Some('[')),
        _ => return None,
    };
    let (rest, last) = split_digits(inner)?;
    let (rest, marker) = match rest.trim_end_matches(' ').strip_suffix(['x', 'X', '×']) {
        Some(rest) => {
            let (rest, width) = split_digits(rest.trim_end_matches(' '))?;
            (rest, Marker::CellSize(Size::new(width, last)))
        }
        None => {
            let (rest, word) = rest.split_at_checked(rest.len().checked_sub("strip".len())?)?;
            (
                rest,
                word.eq_ignore_ascii_case("strip")
                    .then_some(Marker::Strip(last))?,
            )
        }
    };
    let before = open.map_or(Some(rest), |open| rest.strip_suffix(open))?;
    let start = before.trim_end_matches(['_', '-', ' ', '.']);
    let is_set_off = start.len() < rest.len();
    (is_set_off && !start.is_empty() && !start.ends_with('/')).then_some((start, marker))
}

fn split_digits(text: &str) -> Option<(&str, u32)> {
    let rest = text.trim_end_matches(|it: char| it.is_ascii_digit());
    Some((rest, text[rest.len()..].parse().ok().filter(|&it| it > 0)?))
}

impl Marker {
    /// The grid for an image of `size` that is drawn at `scale`. It is `None` if the marker means
    /// something else, such as the image's own size. The error says why it cannot be obeyed.
    pub(crate) fn grid(self, size: Size, scale: f64) -> Option<Result<Grid, String>> {
        let cell = match self {
            Self::Strip(count) if size.width.is_multiple_of(count) => {
                return Some(Ok(Grid::count(count, 1)));
            }
            Self::Strip(count) => {
                return Some(Err(format!(
                    "its width of {} px does not divide into {count} frames",
                    size.width
                )));
            }
            Self::CellSize(cell) => cell,
        };
        let [width, height] =
            [cell.width, cell.height].map(|side| (f64::from(side) * scale).max(1.0) as u32);
        let count = u64::from(size.width / width) * u64::from(size.height / height);
        // `house_2x2` counts tiles and `smoke_4x4` frames. As cells, those would be very many crumbs.
        let shorter = u64::from(cell.width.min(cell.height));
        match (
            size.width.is_multiple_of(width),
            size.height.is_multiple_of(height),
        ) {
            _ if count < 2 || shorter < 4 => None,
            (true, true) if count < shorter.saturating_pow(4) => {
                Some(Ok(Grid::cell_size(width, height)))
            }
            (true, true) => Some(Err(format!(
                "{count} cells of {cell} px are too many to be meant"
            ))),
            (false, false) => None,
            _ => Some(Err(format!(
                "its size of {size} does not divide into cells of {width}x{height}"
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_set_off_at_the_end() {
        let cells = Marker::CellSize(Size::new(24, 32));
        for (name, marker) in [
            ("a/run_strip8", Marker::Strip(8)),
            ("a/run-Strip08", Marker::Strip(8)),
            ("a/run (24x32)", cells),
            ("a/run(24 x 32)", cells),
            ("a/run [24×32]", cells),
            ("a/run_24X32", cells),
        ] {
            assert_eq!(split_marker(name), Some(("a/run", marker)), "{name}");
        }
        for name in [
            "airstrip2",
            "font8x8",
            "a/16x16",
            "_16x16",
            "run_strip0",
            "run_1",
            "run 8x8)",
        ] {
            assert_eq!(split_marker(name), None, "{name}");
        }
    }
}
