//! Notices changes by polling, which works alike on every system and on network drives.

use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::console;

const INTERVAL: Duration = Duration::from_millis(150);

#[derive(PartialEq)]
struct FileState {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    /// Unlike `modified`, this moves when a file is replaced by one of the same date.
    #[cfg(unix)]
    status_changed: [i64; 2],
}

/// Calls `work` now, and again whenever something below `folders` has changed and settled.
pub fn for_ever(folders: &[PathBuf], work: impl Fn()) -> ! {
    console::say("watching for changes; stop with Ctrl-C");
    let mut seen = snapshot(folders);
    loop {
        // The snapshot is older than the work, so a change during the work is not missed.
        work();
        let worked_on = seen;
        seen = loop {
            sleep(INTERVAL);
            let now = snapshot(folders);
            if now != worked_on {
                sleep(INTERVAL);
                if now == snapshot(folders) {
                    break now;
                }
            }
        };
    }
}

fn snapshot(folders: &[PathBuf]) -> Vec<FileState> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let state = |entry: walkdir::DirEntry| {
        let metadata = entry
            .metadata()
            .ok()
            .filter(|metadata| !metadata.is_dir())?;
        Some(FileState {
            path: entry.into_path(),
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            status_changed: {
                use std::os::unix::fs::MetadataExt;
                [metadata.ctime(), metadata.ctime_nsec()]
            },
        })
    };
    let entries = folders.iter().flat_map(|folder| {
        WalkDir::new(folder)
            .follow_links(true)
            .into_iter()
            .filter_entry(is_visible)
    });
    entries.flatten().filter_map(state).collect()
}
