//! The state of some files at one time.

use std::collections::{BTreeSet, HashSet};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use crate::host::is_hidden;

/// It has no folders, since a folder's date also changes with its hidden files.
#[derive(PartialEq)]
pub(super) struct Snapshot(Vec<FileState>);

#[derive(PartialEq, Eq, Hash)]
struct FileState {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    /// It tells apart two files of one length and date, as `cp -p` and `mv` can leave.
    status_changed: i64,
}

impl Snapshot {
    /// Of `paths`, and of all that is below them and not hidden, through any links.
    pub(super) fn of(paths: &BTreeSet<PathBuf>) -> Self {
        let entries = paths.iter().flat_map(|path| {
            let entries = WalkDir::new(path).follow_links(true).into_iter();
            entries.filter_entry(is_visible).flatten()
        });
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        Self(files.filter_map(FileState::of).collect())
    }

    /// The files that have been written or removed since `earlier`.
    pub(super) fn changes_since<'a>(&'a self, earlier: &'a Self) -> BTreeSet<&'a Path> {
        if self == earlier {
            return BTreeSet::new();
        }
        let [now, before] = [self, earlier].map(|it| HashSet::<&FileState>::from_iter(&it.0));
        let changed = now.symmetric_difference(&before);
        changed.map(|file| file.path.as_path()).collect()
    }
}

impl FileState {
    fn of(entry: DirEntry) -> Option<Self> {
        let metadata = entry.metadata().ok()?;
        Some(Self {
            path: entry.into_path(),
            length: metadata.len(),
            modified: metadata.modified().ok(),
            status_changed: status_changed(&metadata),
        })
    }
}

/// A whole package may be watched, and Cargo marks its build folder as a cache.
fn is_visible(entry: &DirEntry) -> bool {
    let is_cache = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
    entry.depth() == 0 || !(is_hidden(&entry.file_name().to_string_lossy()) || is_cache())
}

#[cfg(unix)]
fn status_changed(metadata: &Metadata) -> i64 {
    use std::os::unix::fs::MetadataExt;

    metadata.ctime() ^ metadata.ctime_nsec()
}

#[cfg(not(unix))]
fn status_changed(_: &Metadata) -> i64 {
    0
}
