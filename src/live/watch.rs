//! Waits for the inputs to change.
//!
//! It scans them again and again. The system's notifications would add several crates to every
//! game, and they miss changes on network drives, under WSL and in some containers.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::snapshot::Snapshot;
use crate::host::is_hidden;

const SHORTEST_PAUSE: Duration = Duration::from_millis(40);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// A pause is this many times as long as a scan, so that a large tree or a slow drive costs little.
const PAUSE_PER_SCAN: u32 = 20;
/// An editor saves in several steps, so a run waits until nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(40);
/// A file that never stops changing, such as a log, holds a run back for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Calls `work` now, and again whenever one of `paths`, or anything visible below one, has changed
/// and settled. It also watches the paths that `work` gives back, such as a summary's inputs and
/// [`Error::paths`](crate::Error::paths).
pub fn watch(paths: Vec<PathBuf>, mut work: impl FnMut() -> Vec<PathBuf>) -> ! {
    loop {
        let (_keeps_running, stop) = mpsc::channel();
        Watcher::new(paths.clone(), stop).run(&mut work);
    }
}

pub(super) struct Watcher {
    paths: BTreeSet<PathBuf>,
    /// The watcher stops once the sender is dropped.
    stop: Receiver<()>,
    /// The files that changed during the last run, with their contents unless they were removed.
    written: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

impl Watcher {
    pub(super) fn new(paths: Vec<PathBuf>, stop: Receiver<()>) -> Self {
        Self {
            paths: paths.into_iter().collect(),
            stop,
            written: BTreeMap::new(),
        }
    }

    /// Does what [`watch`] does, until it is stopped.
    pub(super) fn run(mut self, mut work: impl FnMut() -> Vec<PathBuf>) -> Option<()> {
        let mut is_second_look = false;
        loop {
            let before = Snapshot::of(&self.paths);
            let inputs = work();
            let after = Snapshot::of(&self.paths);
            let is_outdated = self.is_outdated_by(after.changes_since(&before));
            let has_new_paths = self.add(inputs);
            // A path that was not watched yet may have changed unseen. One more run settles that.
            is_second_look = has_new_paths && !is_second_look;
            match (is_outdated, has_new_paths) {
                _ if is_second_look => {}
                (true, _) => self.wait_for_change(&before)?,
                (false, true) => self.wait_for_change(&Snapshot::of(&self.paths))?,
                (false, false) => self.wait_for_change(&after)?,
            }
        }
    }

    /// Gives whether any of `paths` was not watched yet.
    fn add(&mut self, mut paths: Vec<PathBuf>) -> bool {
        let is_watched = |path: &PathBuf| {
            (path.ancestors()).any(|above| self.paths.contains(above) && is_visible_in(above, path))
        };
        paths.retain(|path| !is_watched(path));
        let has_new = !paths.is_empty();
        self.paths.extend(paths);
        has_new
    }

    /// A change during a run calls for another, unless the run before made the same one. Then it is
    /// the work's own, as when a script generates art into its sprite folder.
    fn is_outdated_by(&mut self, changes: BTreeSet<&Path>) -> bool {
        let written = (changes.into_iter()).map(|path| (path.to_owned(), fs::read(path).ok()));
        let earlier = std::mem::replace(&mut self.written, written.collect());
        (self.written.iter()).any(|(path, content)| earlier.get(path) != Some(content))
    }

    /// Returns once something has changed and settled, and gives `None` at a stop.
    fn wait_for_change(&self, unchanged: &Snapshot) -> Option<()> {
        let mut latest = loop {
            let start = Instant::now();
            let now = Snapshot::of(&self.paths);
            if now != *unchanged {
                break now;
            }
            self.sleep((start.elapsed() * PAUSE_PER_SCAN).clamp(SHORTEST_PAUSE, LONGEST_PAUSE))?;
        };
        let deadline = Instant::now() + LONGEST_WAIT;
        loop {
            self.sleep(QUIET)?;
            let earlier = std::mem::replace(&mut latest, Snapshot::of(&self.paths));
            if earlier == latest || Instant::now() > deadline {
                return Some(());
            }
        }
    }

    fn sleep(&self, time: Duration) -> Option<()> {
        (self.stop.recv_timeout(time) == Err(RecvTimeoutError::Timeout)).then_some(())
    }
}

/// Whether watching `folder` covers `path`. It does not if the way there leads through a hidden
/// folder or through `..`, whose name makes it count as one.
fn is_visible_in(folder: &Path, path: &Path) -> bool {
    (path.strip_prefix(folder))
        .is_ok_and(|below| !(below.iter()).any(|part| is_hidden(&part.to_string_lossy())))
}
