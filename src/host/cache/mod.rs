//! Results of earlier runs, each under a hash of everything it was made from.

mod digest;
#[cfg(feature = "build")]
mod file;
mod record;
mod stored;

pub(crate) use digest::{Digest, DigestMap};
#[cfg(feature = "build")]
pub(crate) use file::{Cache, REVISION};
pub(crate) use record::{Reader, Writer};
pub(crate) use stored::{Stored, stored_enum, stored_struct, stored_variants};
