//! How much a file may ask of its reader.

use super::error::{FormatError, Limit};

/// The most that a descriptor may hold. A small file can describe a huge atlas, so each limit is
/// checked before the atlas is built. Parsing takes up to 40 bytes for each byte of text.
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

    /// Pages, frames, boxes and steps of animations, all together. The default is 1,000,000.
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

/// What is left of the limits while a file is read.
pub(super) struct Budget {
    pub limits: Limits,
    entries: usize,
    name_bytes: usize,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            entries: 0,
            name_bytes: 0,
        }
    }

    pub fn spend_entries(&mut self, count: usize) -> Result<(), FormatError> {
        self.entries = self.entries.saturating_add(count);
        let what = "pages, frames, boxes and animation steps";
        within(self.entries, self.limits.entries, what, Limit::Entries)
    }

    /// For names that take more room in memory than in the file.
    pub fn spend_name(&mut self, bytes: usize) -> Result<(), FormatError> {
        self.name_bytes = self.name_bytes.saturating_add(bytes);
        within(
            self.name_bytes,
            self.limits.text_bytes,
            "bytes of names",
            Limit::TextBytes,
        )
    }
}

pub(super) fn within(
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
