//! Why bytes could not be decoded.

use core::fmt;

use super::version::Version;

/// Why a bundle could not be decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BundleError {
    /// The bytes are some other kind of file.
    NotABundle,
    /// The file ends early.
    Truncated {
        /// The bytes that are there.
        length: u64,
        /// The least that there should be.
        expected: u64,
    },
    /// A later spritebake wrote it, in a format that this one does not know.
    NewerVersion {
        /// The format version of the file.
        version: u8,
    },
    /// The file was changed after it was written.
    Corrupt {
        /// What is wrong, for people to read.
        reason: &'static str,
    },
    /// The file asks for more than the [`Limits`](crate::bundle::Limits) allow.
    LimitExceeded {
        /// The limit to raise.
        limit: Limit,
        /// The least that the file needs.
        needed: u64,
        /// The limit's value.
        allowed: u64,
    },
    /// A later spritebake wrote it, with a section that a decoder must not skip.
    UnknownSection {
        /// The section's tag.
        tag: [u8; 4],
    },
    /// The page that was asked for is not in the file.
    NoSuchPage {
        /// The page that was asked for.
        page: usize,
        /// How many the file has.
        pages: usize,
    },
    /// A page is a JPEG file, and the feature `jpeg` is off.
    NeedsJpeg {
        /// The first such page.
        page: usize,
    },
}

/// One of the [`Limits`](crate::bundle::Limits).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::max_pixels`](crate::bundle::Limits::max_pixels).
    Pixels,
    /// [`Limits::max_entries`](crate::bundle::Limits::max_entries).
    Entries,
    /// [`Limits::max_table_bytes`](crate::bundle::Limits::max_table_bytes).
    TableBytes,
}

pub(super) type Result<T> = core::result::Result<T, BundleError>;

pub(super) const fn corrupt(reason: &'static str) -> BundleError {
    BundleError::Corrupt { reason }
}

/// Reports the file as corrupt, for `reason`, unless `condition` holds.
pub(super) fn ensure(condition: bool, reason: &'static str) -> Result<()> {
    if condition {
        Ok(())
    } else {
        Err(corrupt(reason))
    }
}

impl fmt::Display for BundleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotABundle => f.write_str(
                "not a spritebake bundle; pass the .bin file that the `bundle` format writes",
            ),
            Self::Truncated { length, expected } => write!(
                f,
                "the bundle is cut short: it has {length} bytes of at least {expected}; \
                 copy or pack it again"
            ),
            Self::NewerVersion { version } => write!(
                f,
                "the bundle has format version {version}, and this decoder reads up to {}; \
                 update spritebake",
                Version::NEWEST
            ),
            Self::UnknownSection { tag } => write!(
                f,
                "the bundle needs its section \"{}\", which this decoder does not know; \
                 update spritebake",
                tag.escape_ascii()
            ),
            Self::NoSuchPage { page, pages } => write!(
                f,
                "the bundle has no page {page}; pages count from 0, and it has {pages}"
            ),
            Self::NeedsJpeg { page } => write!(
                f,
                "the bundle's page {page} is a JPEG; add `features = [\"jpeg\"]` to spritebake, \
                 or to its crate for your engine, under [dependencies] in Cargo.toml"
            ),
            Self::Corrupt { reason } => {
                write!(f, "the bundle is corrupt: {reason}; copy or pack it again")
            }
            Self::LimitExceeded {
                limit,
                needed,
                allowed,
            } => {
                let (unit, setter) = match limit {
                    Limit::Pixels => ("pixels", "max_pixels"),
                    Limit::Entries => ("table entries", "max_entries"),
                    Limit::TableBytes => ("bytes of names and numbers", "max_table_bytes"),
                };
                write!(
                    f,
                    "the bundle holds at least {needed} {unit}, and the limit is {allowed}; \
                     if you trust the file, raise `bundle::Limits::{setter}`"
                )
            }
        }
    }
}

impl core::error::Error for BundleError {}
