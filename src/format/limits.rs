//! Limits on what a descriptor may hold.

use super::error::{FormatError, Limit};

/// The most that a descriptor may hold. A small file can describe a huge atlas, so each limit is
/// checked before the atlas is built. Parsing takes memory in proportion to the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(super) text_bytes: usize,
    pub(super) pages: usize,
    pub(super) entries: usize,
    pub(super) page_pixels: u64,
    pub(super) source_pixels: u64,
}

impl Limits {
    /// Bytes in a text file, and in all the names of a binary one. The default is 64 MiB.
    #[must_use]
    pub const fn max_text_bytes(mut self, bytes: usize) -> Self {
        self.text_bytes = bytes;
        self
    }

    /// Pages. The default is 4,096.
    #[must_use]
    pub const fn max_pages(mut self, count: usize) -> Self {
        self.pages = count;
        self
    }

    /// Pages, frames, boxes, steps and cues of animations, and glyphs and kerning pairs of fonts,
    /// all together. The default is 1,000,000.
    #[must_use]
    pub const fn max_entries(mut self, count: usize) -> Self {
        self.entries = count;
        self
    }

    /// Pixels in a ByteSprite file's image. The default is 16,384 squared.
    #[must_use]
    pub const fn max_page_pixels(mut self, pixels: u64) -> Self {
        self.page_pixels = pixels;
        self
    }

    /// Pixels that a trimmed frame had before trimming. The default is 8,192 squared.
    #[must_use]
    pub const fn max_source_pixels(mut self, pixels: u64) -> Self {
        self.source_pixels = pixels;
        self
    }

    pub(crate) fn check_entries(&self, count: usize) -> Result<(), FormatError> {
        let what = "pages, frames, boxes and animation steps";
        check_limit(count, self.entries, what, Limit::Entries)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            text_bytes: 64 << 20,
            pages: 4_096,
            entries: 1_000_000,
            page_pixels: 16_384 * 16_384,
            source_pixels: 8_192 * 8_192,
        }
    }
}

/// Counts what a file holds while it is read, and fails as soon as that passes a limit.
pub(super) struct Tally {
    pub limits: Limits,
    entries: usize,
    name_bytes: usize,
}

impl Tally {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            entries: 0,
            name_bytes: 0,
        }
    }

    pub fn add_entries(&mut self, count: usize) -> Result<(), FormatError> {
        self.entries = self.entries.saturating_add(count);
        self.limits.check_entries(self.entries)
    }

    /// Counts a name that the size of the file does not bound, as it is compressed or repeated.
    pub fn add_name(&mut self, bytes: usize) -> Result<(), FormatError> {
        self.name_bytes = self.name_bytes.saturating_add(bytes);
        check_limit(
            self.name_bytes,
            self.limits.text_bytes,
            "bytes of names",
            Limit::TextBytes,
        )
    }
}

pub(super) fn check_limit(
    count: usize,
    most: usize,
    what: &str,
    limit: Limit,
) -> Result<(), FormatError> {
    if count <= most {
        return Ok(());
    }
    let cause =
        format!("the file holds more than {most} {what}, which is the limit; split the atlas");
    Err(FormatError::new(cause).over(limit))
}
