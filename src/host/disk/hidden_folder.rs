//! An atlas's hidden folders: one for its lock and its list of files, and one for its cache.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::file_list;
use crate::host::error::{Error, Result};

const HIDDEN_SUFFIX: &str = ".spritebake";
pub(super) const LIST: &str = "files";

/// The hidden folder and the list of the files that belong to no atlas.
pub(super) const LOOSE_FOLDER: &str = ".spritebake";
pub(super) const LOOSE_LIST: &str = "written";

/// The hidden folder of the atlas `name` in `folder`.
pub(crate) fn hidden_folder(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!(".{name}{HIDDEN_SUFFIX}"))
}

/// The name of the atlas whose hidden folder `folder` is, if it is one.
pub(super) fn atlas_of(folder: &Path) -> Option<&str> {
    let name = folder.file_name()?.to_str()?;
    name.strip_prefix('.')?.strip_suffix(HIDDEN_SUFFIX)
}

/// Whether an output still holds what was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    Intact,
    Edited,
}

/// The outputs that were written beside `folder`, if it is an atlas's hidden folder.
pub(crate) fn files_listed_in(folder: &Path) -> HashMap<PathBuf, Condition> {
    let mut files = HashMap::new();
    if atlas_of(folder).is_some() {
        let beside = folder.with_file_name("");
        // A run that was killed lists a file twice, with its old content and its new.
        for file in file_list::read(&folder.join(LIST)) {
            let condition = files.entry(beside.join(&file.name));
            let condition = condition.or_insert(Condition::Edited);
            if file.is_intact(&beside) {
                *condition = Condition::Intact;
            }
        }
    }
    files
}

/// Waits for the lock at `path`, which lasts until the file is dropped or the process dies.
///
/// Some file systems have no locks, such as NFS without its lock server and `\\wsl$` seen from
/// Windows. Each says so with an error of its own. Like Cargo, we then go on without one.
pub(super) fn lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path)?;
    while (file.lock()).is_err_and(|cause| cause.kind() == io::ErrorKind::Interrupted) {}
    Ok(file)
}

/// The folder of one atlas's cache. It holds nothing else, so deleting it is always safe.
pub(crate) struct CacheFolder {
    path: PathBuf,
    _lock: File,
}

impl CacheFolder {
    /// A run takes this lock before the output folder's, so that two runs cannot deadlock.
    pub(crate) fn lock(parent: &Path, name: &str) -> Result<Self> {
        let path = parent.join(format!(".{name}{HIDDEN_SUFFIX}-cache"));
        let lock = lock(&path.join("lock")).map_err(Error::io("write into this folder", parent))?;
        Ok(Self { path, _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}
