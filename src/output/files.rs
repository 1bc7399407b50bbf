//! Tells whether two paths lead to one file.

use std::path::{Path, PathBuf};

/// Whether `path` exists and is one of `others`, however either is spelt. Resolving every one of
/// `others` would be slow, so for a link among them, what it leads to must be among them too.
pub(crate) fn is_among(path: &Path, others: &[PathBuf]) -> bool {
    let Ok(real) = path.canonicalize() else {
        return false;
    };
    let name = real.file_name().unwrap_or_default().as_encoded_bytes();
    others.iter().any(|other| {
        let spelt = other.as_os_str().as_encoded_bytes();
        spelt.len() >= name.len()
            && spelt[spelt.len() - name.len()..].eq_ignore_ascii_case(name)
            && other.canonicalize().is_ok_and(|other| other == real)
    })
}

/// `files`, and what those that are links lead to, as [`is_among`] needs them.
pub(crate) fn with_link_targets(files: &[PathBuf]) -> Vec<PathBuf> {
    let links = files.iter().filter(|file| file.is_symlink());
    let targets = links.flat_map(|link| link.canonicalize());
    files.iter().cloned().chain(targets).collect()
}
