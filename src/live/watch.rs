//! Waits for the inputs to change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::poll::{Poller, visible_entries};
use crate::atlas::name;

/// An editor saves in several steps, so a run waits until nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(100);
/// A file that never stops changing, such as a log, holds a run back for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Calls `work` now, and again whenever one of `paths`, or anything visible below one, has changed
/// and settled. It also watches the paths that `work` gives back, such as
/// [`Summary::inputs`](crate::Summary::inputs) and [`Error::paths`].
pub fn watch(paths: Vec<PathBuf>, mut work: impl FnMut() -> Vec<PathBuf>) -> ! {
    let watcher = Watcher::new();
    loop {
        watcher.run(paths.clone(), &mut work);
    }
}

pub(super) struct Watcher {
    sender: Sender<Signal>,
    signals: Receiver<Signal>,
}

/// Ends a watcher's run when it is dropped.
pub(super) struct Stopper(Sender<Signal>);

enum Signal {
    Changed,
    Stop,
}

impl Drop for Stopper {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Stop);
    }
}

impl Watcher {
    pub(super) fn new() -> Self {
        let (sender, signals) = mpsc::channel();
        Self { sender, signals }
    }

    pub(super) fn stopper(&self) -> Stopper {
        Stopper(self.sender.clone())
    }

    /// Does what [`watch`] does, until it is stopped.
    pub(super) fn run(&self, paths: Vec<PathBuf>, mut work: impl FnMut() -> Vec<PathBuf>) {
        let mut paths = BTreeSet::from_iter(paths);
        loop {
            // Both are older than the work, so a change during the work is not missed. Polling does
            // the job alone if the system refuses to watch, as it does past its limit on watches.
            let _notifications = self.start(&paths);
            let poller = Poller::new(&paths);
            let is_watched = |path: &PathBuf| {
                (path.ancestors()).any(|above| paths.contains(above) && is_visible_in(above, path))
            };
            let mut unwatched = work();
            unwatched.retain(|path| !is_watched(path));
            if unwatched.is_empty() && matches!(self.wait(poller), Signal::Stop) {
                return;
            }
            paths.extend(unwatched);
        }
    }

    /// Returns once something has changed and settled, or at a stop.
    fn wait(&self, mut poller: Poller<'_>) -> Signal {
        let is_announced = loop {
            match self.signals.recv_timeout(poller.pause) {
                Ok(Signal::Stop) => return Signal::Stop,
                Ok(Signal::Changed) => break true,
                Err(_) if poller.has_changed() => break false,
                Err(_) => {}
            }
        };
        let deadline = Instant::now() + LONGEST_WAIT;
        while Instant::now() < deadline {
            match self.signals.recv_timeout(QUIET) {
                Ok(Signal::Stop) => return Signal::Stop,
                Err(_) if is_announced || !poller.has_changed() => break,
                _ => {}
            }
        }
        Signal::Changed
    }

    fn start(&self, paths: &BTreeSet<PathBuf>) -> notify::Result<RecommendedWatcher> {
        let paths: BTreeSet<_> = paths.iter().flat_map(|path| real_paths(path)).collect();
        let (sender, wanted) = (self.sender.clone(), paths.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // After an error something may have been missed.
            if event.map_or(true, |event| concerns(&event, &wanted)) {
                let _ = sender.send(Signal::Changed);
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
        Ok(watcher)
    }
}

/// `path` as events spell it, and whatever the links in it or below it lead to.
fn real_paths(path: &Path) -> Vec<PathBuf> {
    let links = visible_entries(path).filter(|entry| entry.path_is_symlink());
    let mut paths: Vec<_> = links.flat_map(|link| link.path().canonicalize()).collect();
    // The file may not exist yet, and nor may the folders on the way to it.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    paths.extend(path.ancestors().find_map(|above| {
        let mut real = above.canonicalize().ok()?;
        real.extend(path.strip_prefix(above).ok()?);
        Some(real)
    }));
    paths
}

/// Whether `event` changes one of `paths`, a folder on the way to one, or something visible below one.
fn concerns(event: &Event, paths: &BTreeSet<PathBuf>) -> bool {
    let is_wanted = |changed: &PathBuf| {
        (paths.iter()).any(|path| path.starts_with(changed) || is_visible_in(path, changed))
    };
    event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_wanted)
}

/// Whether watching `folder` covers `path`. It does not if the way there leads through a hidden
/// folder or through `..`, whose name makes it count as one.
fn is_visible_in(folder: &Path, path: &Path) -> bool {
    (path.strip_prefix(folder))
        .is_ok_and(|below| !(below.iter()).any(|part| name::is_hidden(&part.to_string_lossy())))
}
