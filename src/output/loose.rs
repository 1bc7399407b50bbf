//! Writes files that belong to no atlas, such as unpacked sprites, without losing any that are there.
//!
//! A hidden folder keeps a hash of each file that was written, so that a later run may replace it.
//! Any other file that is in the way is moved into that folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::foreign::Rescue;
use crate::cache::Digest;
use crate::error::{Error, ErrorKind, Result};

const HIDDEN_FOLDER: &str = ".spritebake";
const HASHES: &str = "written";

/// Writes each of `files`, which are paths with their bytes, and replaces none until all are
/// staged. A differing file that spritebake did not write is first moved into the folder
/// `.spritebake` beside it. Returns a warning for each of those.
///
/// # Errors
/// If a file cannot be written, or its path is that of a folder or a device.
// Public only for the program.
#[doc(hidden)]
pub fn write_files(files: &[(&Path, &[u8])]) -> Result<Vec<String>> {
    let staged = Error::all(
        files
            .iter()
            .map(|(path, bytes)| StagedFile::new(path, bytes)),
    )?;
    let mut warnings = Vec::new();
    for file in staged {
        let folder = LooseFolder::open(&file.target.with_file_name(""));
        folder.put_in_place(file)?;
        warnings.extend(folder.finish()?);
    }
    Ok(warnings)
}

/// A folder that loose files are written into, or below. Threads can share it.
pub(crate) struct LooseFolder {
    folder: PathBuf,
    /// A hash of the path and content of each file that was written.
    written: Mutex<BTreeSet<u128>>,
    rescue: Mutex<Rescue>,
}

impl LooseFolder {
    pub(crate) fn open(folder: &Path) -> Self {
        let hidden = folder.join(HIDDEN_FOLDER);
        let hashes = fs::read_to_string(hidden.join(HASHES)).unwrap_or_default();
        let written = hashes
            .lines()
            .flat_map(|line| u128::from_str_radix(line, 16));
        Self {
            folder: folder.to_owned(),
            written: Mutex::new(written.collect()),
            rescue: Mutex::new(Rescue::new(folder, &hidden)),
        }
    }

    /// Writes the file at `path`, which starts with this folder, whole or not at all.
    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.put_in_place(StagedFile::new(path, bytes)?)
    }

    fn put_in_place(&self, file: StagedFile<'_>) -> Result<()> {
        let relative = file
            .target
            .strip_prefix(&self.folder)
            .unwrap_or(file.target);
        let hash = |bytes| Digest::of(&relative.to_string_lossy()).bytes(bytes).0;
        let existing = fs::read(file.target).ok();
        if existing.as_deref() == Some(file.bytes) {
            return Ok(());
        }
        let (old, new) = (existing.as_deref().map(hash), hash(file.bytes));
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        let is_ours = old.is_some_and(|old| written.remove(&old));
        if !is_ours && file.target.symlink_metadata().is_ok() {
            let mut rescue = self.rescue.lock().unwrap_or_else(PoisonError::into_inner);
            rescue.move_aside(relative)?;
        }
        written.insert(new);
        file.rename()
    }

    /// Records what was written, and gives a warning if files were moved aside.
    pub(crate) fn finish(self) -> Result<Option<String>> {
        let written = self
            .written
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        if !written.is_empty() {
            let hashes: String = written
                .iter()
                .map(|hash| format!("{hash:032x}\n"))
                .collect();
            let path = self.folder.join(HIDDEN_FOLDER).join(HASHES);
            StagedFile::new(&path, hashes.as_bytes())?.rename()?;
        }
        let rescue = self.rescue.into_inner();
        Ok(rescue.unwrap_or_else(PoisonError::into_inner).warning())
    }
}

/// A file that lies under a hidden name beside its target, until it is renamed or dropped.
struct StagedFile<'a> {
    target: &'a Path,
    bytes: &'a [u8],
    staged: PathBuf,
}

impl<'a> StagedFile<'a> {
    fn new(target: &'a Path, bytes: &'a [u8]) -> Result<Self> {
        if target.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            let message = "cannot write it, since a folder or a device has that name";
            return Err(Error::at(ErrorKind::Io, target, message));
        }
        let hash = Digest::of("")
            .bytes(target.as_os_str().as_encoded_bytes())
            .0 as u64;
        let staged = target.with_file_name(format!(".{}-{hash:016x}", std::process::id()));
        let file = Self {
            target,
            bytes,
            staged,
        };
        fs::create_dir_all(target.with_file_name(""))
            .and_then(|()| fs::write(&file.staged, bytes))
            .map_err(Error::io("write it", target))?;
        Ok(file)
    }

    fn rename(self) -> Result<()> {
        fs::rename(&self.staged, self.target).map_err(Error::io("write it", self.target))
    }
}

impl Drop for StagedFile<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.staged);
    }
}
