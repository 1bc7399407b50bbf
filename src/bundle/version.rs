//! The version of the bundle format.

/// The version that is written, and the newest that can be read.
pub(super) const VERSION: u8 = 1;
