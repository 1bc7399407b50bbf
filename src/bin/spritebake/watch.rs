//! Waits for the inputs to change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use walkdir::WalkDir;

/// An editor saves in several steps, so a run waits until nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(100);
/// A file that never stops changing, such as a log, holds a run back for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Calls `work` now, and again whenever one of `inputs` has changed. It also watches the paths
/// that `work` gives back, such as the images of a sheet.
pub fn for_ever(
    inputs: Vec<PathBuf>,
    mut work: impl FnMut() -> Vec<PathBuf>,
) -> notify::Result<std::convert::Infallible> {
    let mut paths = BTreeSet::from_iter(inputs);
    loop {
        // The watch is older than the work, so a change during the work is not missed.
        let watch = Watch::new(&paths)?;
        let unwatched: Vec<_> = (work().into_iter())
            .filter(|path| !path.ancestors().any(|above| paths.contains(above)))
            .collect();
        if unwatched.is_empty() {
            watch.wait();
        }
        paths.extend(unwatched);
    }
}

struct Watch {
    changes: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    fn new(paths: &BTreeSet<PathBuf>) -> notify::Result<Self> {
        let paths: BTreeSet<_> = paths
            .iter()
            .flat_map(|path| with_link_targets(path))
            .collect();
        let (sender, changes) = mpsc::channel();
        let wanted = paths.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // After an error something may have been missed.
            if event.map_or(true, |event| concerns(&event, &wanted)) {
                let _ = sender.send(());
            }
        })?;
        // Editors replace a file rather than write into it, which only its folder can tell.
        let folders: BTreeSet<_> = (paths.iter())
            .filter_map(|path| path.ancestors().skip(1).find(|above| above.is_dir()))
            .filter(|folder| !folder.ancestors().any(|above| paths.contains(above)))
            .collect();
        for folder in folders {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for folder in paths.iter().filter(|path| path.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(Self {
            changes,
            _watcher: watcher,
        })
    }

    /// Returns once something has changed and settled.
    fn wait(&self) {
        let _ = self.changes.recv();
        let deadline = Instant::now() + LONGEST_WAIT;
        while Instant::now() < deadline && self.changes.recv_timeout(QUIET).is_ok() {}
    }
}

/// `path` as events spell it, and whatever the links in it or below it lead to.
fn with_link_targets(path: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(path).follow_links(true).into_iter().flatten();
    let links = entries.filter(|entry| entry.path_is_symlink());
    let mut paths: Vec<_> = links.flat_map(|link| link.path().canonicalize()).collect();
    // The file itself may not exist yet.
    paths.extend(path.canonicalize().or_else(|_| {
        let folder = std::path::absolute(path)?.with_file_name("");
        let folder = folder.canonicalize().unwrap_or(folder);
        std::io::Result::Ok(folder.join(path.file_name().unwrap_or_default()))
    }));
    paths
}

/// Whether `event` changes one of `paths`, a folder on the way to one, or something visible below one.
fn concerns(event: &Event, paths: &BTreeSet<PathBuf>) -> bool {
    let is_hidden = |below: &Path| {
        below
            .iter()
            .any(|part| part.as_encoded_bytes().starts_with(b"."))
    };
    let is_wanted = |changed: &PathBuf| {
        paths.iter().any(|path| {
            path.starts_with(changed)
                || changed
                    .strip_prefix(path)
                    .is_ok_and(|below| !is_hidden(below))
        })
    };
    event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_wanted)
}
