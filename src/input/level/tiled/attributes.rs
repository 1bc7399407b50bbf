//! The values in Tiled's elements.

use crate::format::FormatError;
use crate::format::syntax::text;
use crate::format::syntax::xml::Element;

/// The largest distance or count, which keeps sums of them exact and in range.
const LARGEST: f64 = 1e7;

pub(super) type Parsed<T> = Result<T, FormatError>;

impl Element {
    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child<'a>(&'a self, name: &'a str) -> Option<&'a Self> {
        self.all(name).next()
    }

    pub(super) fn text_of(&self, key: &str) -> &str {
        self.attribute(key).unwrap_or_default()
    }

    /// Tiled has called it `type` and `class` in turn.
    pub(super) fn class(&self) -> &str {
        self.attribute("class").unwrap_or(self.text_of("type"))
    }

    pub(super) fn float_or(&self, key: &str, default: f32) -> Parsed<f32> {
        Ok(self
            .number_within(key, -LARGEST, LARGEST)?
            .map_or(default, |it| it as f32))
    }

    pub(super) fn whole_or(&self, key: &str, default: u32) -> Parsed<u32> {
        Ok(self
            .number_within(key, 0.0, LARGEST)?
            .map_or(default, |it| it as u32))
    }

    pub(super) fn whole(&self, key: &str) -> Parsed<u32> {
        let number = self.number_within(key, 0.0, LARGEST)?;
        Ok(number.ok_or_else(|| self.error(format!("lacks `{key}`")))? as u32)
    }

    pub(super) fn number_within(&self, key: &str, least: f64, most: f64) -> Parsed<Option<f64>> {
        let Some(written) = self.attribute(key) else {
            return Ok(None);
        };
        let number = text::number(written).filter(|it| (least..=most).contains(it));
        let fault = || {
            self.error(format!(
                "has `{key}` {written:.40?}, which must be a number from {least} to {most}"
            ))
        };
        number.map(Some).ok_or_else(fault)
    }
}

/// RGBA from `#AARRGGBB` or `#RRGGBB`.
pub(in crate::input::level) fn colour(written: &str) -> Option<[u8; 4]> {
    let digits = written.trim_start_matches('#');
    match (
        digits.len(),
        u32::from_str_radix(digits, 16).ok()?.to_be_bytes(),
    ) {
        (6, [_, red, green, blue]) => Some([red, green, blue, 255]),
        (8, [alpha, red, green, blue]) => Some([red, green, blue, alpha]),
        _ => None,
    }
}
