//! Writing without Cargo taking it for a change.
//!
//! Cargo runs a build script again if anything that it watches is dated after the script's start.
//! So what a script writes into a watched place is dated back, to when the art was last saved.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

/// Some file systems and web servers know dates only to the second.
const SECOND: Duration = Duration::from_secs(1);

/// The dates that files and folders had before they were written.
pub(crate) struct Dates {
    paths: Vec<PathBuf>,
    tree: PathBuf,
    before: HashMap<PathBuf, SystemTime>,
}

impl Dates {
    /// Notes those of `files`, of the folder `tree` with all that is in it, and of the folders
    /// that creating it would change.
    pub(crate) fn note(files: &[PathBuf], tree: PathBuf) -> Self {
        let mut paths = files.to_vec();
        for folder in tree.ancestors().skip(1) {
            paths.push(folder.to_owned());
            if folder.exists() {
                break;
            }
        }
        let mut dates = Self {
            paths,
            tree,
            before: HashMap::new(),
        };
        dates.before = dates.now().collect();
        dates
    }

    /// Dates whatever has been written since back to `date`. Each still gets a later date than it
    /// had, for the sake of other tools. A failure only costs one more run of the script.
    pub(crate) fn put_back(self, date: SystemTime) {
        let latest = SystemTime::now() - 2 * SECOND;
        for (path, written) in self.now() {
            let date = match self.before.get(&path) {
                Some(&before) if before == written => continue,
                Some(&before) => date.max(before + SECOND),
                None => date,
            };
            let _ = open_to_date(&path).and_then(|file| file.set_modified(date.min(latest)));
        }
    }

    fn now(&self) -> impl Iterator<Item = (PathBuf, SystemTime)> {
        let tree = WalkDir::new(&self.tree).into_iter().flatten();
        let paths = (self.paths.iter().cloned()).chain(tree.map(walkdir::DirEntry::into_path));
        paths.filter_map(|path| date_of(&path).map(|date| (path, date)))
    }
}

/// When one of `paths`, or anything below one, last changed.
pub(crate) fn newest_date(paths: &[PathBuf]) -> Option<SystemTime> {
    let entries = (paths.iter()).flat_map(|path| WalkDir::new(path).follow_links(true));
    entries
        .flatten()
        .filter_map(|entry| date_of(entry.path()))
        .max()
}

/// Copies a file, unless there is none or the copy is up to date.
pub(crate) fn copy_if_newer(from: &Path, to: &Path) -> io::Result<()> {
    if date_of(from) > date_of(to) {
        std::fs::copy(from, to)?;
    }
    Ok(())
}

fn date_of(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Opens a file or a folder so that its date can be set.
#[cfg(not(windows))]
fn open_to_date(path: &Path) -> io::Result<File> {
    File::options().read(true).write(path.is_file()).open(path)
}

/// Windows opens a folder only with backup semantics, and sets a date only through a handle that
/// may write attributes.
#[cfg(windows)]
fn open_to_date(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_WRITE_ATTRIBUTES: u32 = 0x0100;
    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
    File::options()
        .access_mode(FILE_WRITE_ATTRIBUTES)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)
}
