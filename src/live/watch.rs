//! Waits for the inputs to change.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::WalkDir;

use crate::error::{Error, ErrorKind, Result};

/// An editor saves in several steps, so a run waits until nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(100);
/// A file that never stops changing, such as a log, holds a run back for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Calls `work` now, and again whenever one of `paths`, or anything visible below one, has changed
/// and settled. It also watches the paths that `work` gives back, such as
/// [`Summary::inputs`](crate::Summary::inputs) and [`Error::paths`].
///
/// # Errors
/// It returns only if the system refuses to watch, most likely because of its limit on watches.
// Public only for the program.
#[doc(hidden)]
pub fn watch(paths: Vec<PathBuf>, mut work: impl FnMut() -> Vec<PathBuf>) -> Result<Infallible> {
    let watcher = Watcher::new();
    loop {
        watcher.run(paths.clone(), &mut work)?;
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
    pub(super) fn run(
        &self,
        paths: Vec<PathBuf>,
        mut work: impl FnMut() -> Vec<PathBuf>,
    ) -> Result<()> {
        let mut paths = BTreeSet::from_iter(paths);
        loop {
            // The watch is older than the work, so a change during the work is not missed.
            let _watch = match self.start(&paths) {
                Ok(watch) => watch,
                // A folder went while it was being walked, as when a branch is checked out.
                Err(cause) if is_gone(&cause) => match self.signals.recv_timeout(QUIET) {
                    Ok(Signal::Stop) => return Ok(()),
                    _ => continue,
                },
                Err(cause) => {
                    let message = format!("cannot watch the inputs: {cause}");
                    return Err(Error::new(ErrorKind::Io, message));
                }
            };
            let unwatched: Vec<_> = (work().into_iter())
                .filter(|path| !path.ancestors().any(|above| paths.contains(above)))
                .collect();
            if unwatched.is_empty() && matches!(self.wait(), Signal::Stop) {
                return Ok(());
            }
            paths.extend(unwatched);
        }
    }

    /// Returns once something has changed and settled, or at a stop.
    fn wait(&self) -> Signal {
        let mut signal = self.signals.recv().unwrap_or(Signal::Stop);
        let deadline = Instant::now() + LONGEST_WAIT;
        while matches!(signal, Signal::Changed)
            && Instant::now() < deadline
            && let Ok(next) = self.signals.recv_timeout(QUIET)
        {
            signal = next;
        }
        signal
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

fn is_gone(error: &notify::Error) -> bool {
    match &error.kind {
        notify::ErrorKind::PathNotFound => true,
        notify::ErrorKind::Io(cause) => cause.kind() == io::ErrorKind::NotFound,
        _ => false,
    }
}

/// `path` as events spell it, and whatever the links in it or below it lead to.
fn real_paths(path: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(path).follow_links(true).into_iter().flatten();
    let links = entries.filter(|entry| entry.path_is_symlink());
    let mut paths: Vec<_> = links.flat_map(|link| link.path().canonicalize()).collect();
    // The file itself may not exist yet.
    paths.extend(path.canonicalize().or_else(|_| {
        let folder = std::path::absolute(path)?.with_file_name("");
        let folder = folder.canonicalize().unwrap_or(folder);
        io::Result::Ok(folder.join(path.file_name().unwrap_or_default()))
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
