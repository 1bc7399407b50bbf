//! The numbers in a record.

use crate::format::error::{FormatError, shown};
use crate::format::syntax::text;
use crate::format::syntax::xml::Element;

/// The largest distance in a font, which keeps every sum of them in range.
const MOST_PIXELS: f64 = 1e6;

pub(super) type Parsed<T> = Result<T, FormatError>;

pub(super) fn distance(record: &Element, key: &str) -> Parsed<u32> {
    number(record, key, 0.0, MOST_PIXELS).map(|number| number as u32)
}

pub(super) fn signed(record: &Element, key: &str) -> Parsed<i32> {
    number(record, key, -MOST_PIXELS, MOST_PIXELS)
}

/// Fractions are rounded. Tools that scale a font write them.
pub(super) fn number(record: &Element, key: &str, least: f64, most: f64) -> Parsed<i32> {
    let written = record.attribute(key);
    let written = written.ok_or_else(|| error(record, format_args!("lacks `{key}`")))?;
    match text::number(written) {
        Some(number) if (least..=most).contains(&number) => Ok(number.round() as i32),
        _ => Err(error(
            record,
            format_args!(
                "has `{key}` {}, which must be a number from {least} to {most}",
                shown(written)
            ),
        )),
    }
}

pub(super) fn error(record: &Element, fault: impl std::fmt::Display) -> FormatError {
    let line = (record.line > 0).then_some(record.line);
    FormatError::on_line(line, format!("`{}` {fault}", record.name))
}
