//! Tells whether two paths lead to one file.

use crate::atlas::CollectVec;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Those of `paths` that exist and are among `others`, however either is spelt. Resolving every one
/// of `others` would be slow, so for a link among them, what it leads to must be among them too.
pub(super) fn those_among(paths: &[PathBuf], others: &[PathBuf]) -> HashSet<PathBuf> {
    let existing = paths
        .iter()
        .flat_map(|path| Some((path, path.canonicalize().ok()?)));
    let existing = existing.collect_vec();
    if existing.is_empty() {
        return HashSet::new();
    }
    let name = |path: &Path| path.file_name().unwrap_or_default().to_ascii_lowercase();
    let names: HashSet<_> = existing.iter().map(|(_, real)| name(real)).collect();
    let namesakes = others.iter().filter(|other| names.contains(&name(other)));
    let namesakes: HashSet<_> = namesakes.flat_map(|other| other.canonicalize()).collect();
    let found = existing.iter().filter(|(_, real)| namesakes.contains(real));
    found.map(|&(path, _)| path.clone()).collect()
}

/// `files`, and what those that are links lead to, as [`those_among`] needs them.
pub(crate) fn with_link_targets(files: &[PathBuf]) -> Vec<PathBuf> {
    let links = files.iter().filter(|file| file.is_symlink());
    let targets = links.flat_map(|link| link.canonicalize());
    files.iter().cloned().chain(targets).collect_vec()
}
