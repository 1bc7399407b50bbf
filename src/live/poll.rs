//! Notices changes that the system does not announce, as on network drives, on Windows' drives
//! under WSL and in some containers.
//!
//! Nothing tells whether a file system announces changes, so polling always runs beside the
//! notifications. notify's own `PollWatcher` knows dates only to the second, so it would miss a
//! second save, and it cannot leave out hidden folders or slow down for a large tree.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use walkdir::{DirEntry, WalkDir};

use crate::atlas::name;
use crate::host::cache::Digest;

const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// A pause is this many times as long as a scan, so that a large tree or a slow drive costs little.
const PAUSE_PER_SCAN: u32 = 50;

pub(super) struct Poller<'a> {
    paths: &'a BTreeSet<PathBuf>,
    /// A hash of each file's path, length and date at the last scan.
    state: u128,
    /// How long to wait before the next scan.
    pub pause: Duration,
}

impl<'a> Poller<'a> {
    pub(super) fn new(paths: &'a BTreeSet<PathBuf>) -> Self {
        let mut poller = Self {
            paths,
            state: 0,
            pause: SHORTEST_PAUSE,
        };
        poller.has_changed();
        poller
    }

    /// Whether any file differs from what the last scan found.
    pub(super) fn has_changed(&mut self) -> bool {
        let start = Instant::now();
        let entries = self.paths.iter().flat_map(|path| visible_entries(path));
        // A folder's date also changes with its hidden files, and a sum does not depend on order.
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        let state = files
            .map(|file| fingerprint(&file).0)
            .fold(0, u128::wrapping_add);
        self.pause = (start.elapsed() * PAUSE_PER_SCAN).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        std::mem::replace(&mut self.state, state) != state
    }
}

/// `path` and all that is below it and not hidden, through any links.
pub(super) fn visible_entries(path: &Path) -> impl Iterator<Item = DirEntry> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !name::is_hidden(&entry.file_name().to_string_lossy())
    };
    let entries = WalkDir::new(path).follow_links(true).into_iter();
    entries.filter_entry(is_visible).flatten()
}

fn fingerprint(file: &DirEntry) -> Digest {
    let metadata = file.metadata().ok();
    let state = metadata.map(|metadata| (metadata.len(), metadata.modified().ok()));
    Digest(0).value(&(file.path().as_os_str(), state))
}
