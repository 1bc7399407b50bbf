//! Bounds on what a file may ask of the decoder.

use super::error::{BundleError, Limit, Result};
use crate::atlas::PageData;

/// The most that a bundle may hold. Each is checked before the memory for it is allocated.
///
/// The defaults are above what games bring. Lower them for files from strangers.
///
/// ```
/// let limits = spritebake::bundle::Limits::default().max_pixels(4096 * 4096);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pixels: u64,
    entries: u64,
    table_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            pixels: 1 << 28,
            entries: 1 << 20,
            table_bytes: 1 << 26,
        }
    }
}

impl Limits {
    /// The pixels of all pages together, which take four bytes each.
    /// The default is 2<sup>28</sup>: sixteen pages of 4096x4096.
    #[must_use]
    pub const fn max_pixels(mut self, pixels: u64) -> Self {
        self.pixels = pixels;
        self
    }

    /// The items of all lists together, such as pages, frames, boxes, animation steps and glyphs,
    /// which take up to about 1 kB each. The default is 2<sup>20</sup>.
    #[must_use]
    pub const fn max_entries(mut self, entries: u64) -> Self {
        self.entries = entries;
        self
    }

    /// The inflated table and sections, and the names and hit masks that are rebuilt from them.
    /// The default is 64 MiB.
    #[must_use]
    pub const fn max_table_bytes(mut self, bytes: u64) -> Self {
        self.table_bytes = bytes;
        self
    }

    pub(super) fn table_budget(&self) -> TableBudget {
        TableBudget {
            entries: self.budget(Limit::Entries),
            bytes: self.budget(Limit::TableBytes),
        }
    }

    /// To decode one page, only that one has to fit the limit. The chunks that it shares with other
    /// pages take time too, so those still have a bound.
    pub(super) fn check_one_page(&self, pages: &[PageData], page: usize) -> Result<()> {
        let wanted = pages.get(page..=page).ok_or(BundleError::NoSuchPage {
            page,
            pages: pages.len(),
        })?;
        self.check_pages(wanted)?;
        (self.max_pixels(self.pixels.max(Self::default().pixels))).check_pages(pages)
    }

    fn budget(&self, limit: Limit) -> Budget {
        // Whatever the caller allows, sizes in bytes must fit the address space.
        let (allowed, bytes_each) = match limit {
            Limit::Pixels => (self.pixels, 5),
            Limit::Entries => (self.entries, 1024),
            Limit::TableBytes => (self.table_bytes, 1),
        };
        Budget {
            limit,
            allowed: allowed.min(isize::MAX as u64 / bytes_each),
            spent: 0,
        }
    }

    pub(super) fn check_pages(&self, pages: &[PageData]) -> Result<()> {
        // A page of width 0 has no pixels, but the decoder still visits each of its rows.
        let cost = |page: &PageData| page.size.area().max(page.size.height.into());
        let pixels = pages.iter().map(cost).fold(0, u64::saturating_add);
        self.budget(Limit::Pixels).spend(pixels).map(drop)
    }
}

/// What the table and the sections may still take between them.
pub(super) struct TableBudget {
    pub entries: Budget,
    pub bytes: Budget,
}

/// A running total under one limit.
pub(super) struct Budget {
    limit: Limit,
    allowed: u64,
    spent: u64,
}

impl Budget {
    /// Adds `amount` to the total. If the limit allows that, returns it as a size that is safe to
    /// allocate.
    pub(super) fn spend(&mut self, amount: u64) -> Result<usize> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > self.allowed {
            return Err(BundleError::LimitExceeded {
                limit: self.limit,
                needed: self.spent,
                allowed: self.allowed,
            });
        }
        Ok(amount as usize)
    }
}
