//! Lengths and their units.

use super::fault::Fault;
use super::syntax::dimension;

/// How many pixels a unit is, if that is the same everywhere.
fn unit_in_pixels(unit: &str) -> Option<f64> {
    Some(match unit {
        "" | "px" => 1.0,
        "in" => 96.0,
        "cm" => 96.0 / 2.54,
        "mm" => 96.0 / 25.4,
        "q" => 96.0 / 101.6,
        "pt" => 96.0 / 72.0,
        "pc" | "rem" => 16.0,
        _ => return None,
    })
}

/// An absolute length.
pub(in crate::input::decode::svg) fn pixels(text: &str) -> Option<f64> {
    let (number, unit) = dimension(text.trim())?;
    Some(number * unit_in_pixels(&unit)?)
}

/// A length in one of the units that resvg reads.
pub(super) fn length(text: &str) -> Result<String, Fault> {
    let (number, unit) = dimension(text).ok_or(Fault::Invalid)?;
    match (unit.as_str(), unit_in_pixels(&unit)) {
        ("" | "px" | "%" | "em" | "ex", _) => Ok(text.into()),
        (_, Some(pixels)) => Ok(format!("{}px", number * pixels)),
        ("ch" | "lh" | "vw" | "vh" | "vmin" | "vmax", _) => Err(Fault::Unsupported),
        _ => Err(Fault::Invalid),
    }
}

/// A length that is not negative.
pub(super) fn width(text: &str) -> Result<String, Fault> {
    match dimension(text) {
        Some((..0.0, _)) => Err(Fault::Invalid),
        _ => length(text),
    }
}
