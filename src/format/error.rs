//! Why a descriptor could not be read, converted or written.

use std::fmt;

/// Why a descriptor could not be read, converted or written. It does not know the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    cause: String,
    line: Option<usize>,
    limit: Option<Limit>,
}

/// One of the [`Limits`](super::Limits).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// `max_text_bytes`.
    TextBytes,
    /// `max_pages`.
    Pages,
    /// `max_entries`.
    Entries,
    /// `max_page_pixels`.
    PagePixels,
    /// `max_source_pixels`.
    SourcePixels,
}

impl FormatError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self::on_line(None, cause)
    }

    pub(crate) fn on_line(line: impl Into<Option<usize>>, cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            line: line.into(),
            limit: None,
        }
    }

    pub(super) fn over(self, limit: Limit) -> Self {
        Self {
            limit: Some(limit),
            ..self
        }
    }

    /// The limit that the file passes, if it may otherwise be sound.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The line of a text file that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FormatError {}

/// `text` in quotes for a message, cut short if it is long.
pub(super) fn shown(text: &str) -> String {
    const LONGEST: usize = 120;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `number` for a message, with an exponent if it would otherwise run to many digits.
pub(super) fn shown_number(number: f64) -> String {
    if number == 0.0 || (1e-6..1e15).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

/// Adds one warning for all the things of one kind, which names the first of them.
pub(super) fn warn_once<'a>(
    warnings: &mut Vec<String>,
    what: impl fmt::Display,
    names: impl IntoIterator<Item = &'a str>,
) {
    add_warning(warnings, &what, &mut names.into_iter());
}

/// It is not generic, so that all callers share its code.
fn add_warning(
    warnings: &mut Vec<String>,
    what: &dyn fmt::Display,
    names: &mut dyn Iterator<Item = &str>,
) {
    if let Some(first) = names.next() {
        warnings.push(match names.count() {
            0 => format!("{what}: {}", shown(first)),
            more => format!("{what}: {} and {more} more", shown(first)),
        });
    }
}
