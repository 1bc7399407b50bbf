//! A file is read once to be hashed, and again only if it must be decoded.

use std::path::Path;

use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Limits, Result};

pub(super) fn file_digest(bytes: &[u8]) -> Digest {
    Digest(0).bytes(bytes)
}

/// Fails unless the file still has `digest`, since what is made of it is cached under that.
pub(super) fn read_again(path: &Path, digest: Digest, limits: &Limits) -> Result<Vec<u8>> {
    let bytes = limits.read(path)?;
    if file_digest(&bytes) != digest {
        let message = "changed while it was being packed; try again";
        return Err(Error::at(ErrorKind::Io, path, message));
    }
    Ok(bytes)
}
