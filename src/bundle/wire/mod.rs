//! The format's small parts: numbers, byte strings and deflated blocks.

mod read;
#[cfg(feature = "build")]
mod write;

pub(super) use self::read::{Reader, inflate};
#[cfg(feature = "build")]
pub(super) use self::write::{Effort, Writer, index_in, shared_prefix};
