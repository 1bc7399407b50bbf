//! Writes an atlas's files so that no failure leaves a set that looks whole but disagrees.
//!
//! Under a lock: stage the new files, remove the old descriptors, then rename the pages into
//! place and the descriptors last. A hidden folder for each atlas holds the lock, the staged
//! files and the list of what was written.

mod list;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::list::Listed;
use crate::cache::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::format::OutputFile;

const HIDDEN_SUFFIX: &str = ".spritebake";
const LIST: &str = "files";

/// The hidden folder of the atlas `name` in `folder`.
pub(crate) fn hidden_folder(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!(".{name}{HIDDEN_SUFFIX}"))
}

/// The outputs that still lie unchanged beside `folder`, if it is an atlas's hidden folder.
pub(crate) fn files_listed_in(folder: &Path) -> Vec<PathBuf> {
    if !folder
        .as_os_str()
        .as_encoded_bytes()
        .ends_with(HIDDEN_SUFFIX.as_bytes())
    {
        return Vec::new();
    }
    let beside = folder.with_file_name("");
    let intact = list::read(&folder.join(LIST))
        .into_iter()
        .filter(|file| file.is_intact(&beside));
    intact.map(|file| beside.join(file.name)).collect()
}

/// Waits for the lock at `path`, which lasts until the file is dropped or the process dies.
pub(crate) fn lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path)?;
    match file.lock() {
        Err(cause) if cause.kind() != io::ErrorKind::Unsupported => Err(cause),
        _ => Ok(file),
    }
}

/// One atlas's files.
pub(crate) struct Delivery<'a> {
    /// The pages, then the descriptors.
    pub files: &'a [OutputFile],
    pub page_count: usize,
    /// The files that it was made from, which are never replaced or removed.
    pub inputs: &'a [PathBuf],
    /// Whether earlier descriptors stay for as long as the pages are the same.
    pub adds: bool,
}

/// An output folder, locked for one atlas.
pub(crate) struct OutputFolder {
    folder: PathBuf,
    hidden: PathBuf,
    _lock: File,
}

impl OutputFolder {
    pub(crate) fn lock(folder: &Path, name: &str) -> Result<Self> {
        let hidden = hidden_folder(folder, name);
        let lock = lock(&hidden.join("lock"))
            .map_err(Error::io("write into this output folder", folder))?;
        Ok(Self {
            folder: folder.to_owned(),
            hidden,
            _lock: lock,
        })
    }

    /// Whether the folder holds just what the `write` that returned `receipt` left in it.
    pub(crate) fn holds(&self, receipt: Digest) -> bool {
        let listed = list::read(&self.hidden.join(LIST));
        receipt_for(&listed) == receipt
            && listed.par_iter().all(|file| file.is_intact(&self.folder))
    }

    pub(crate) fn write(&self, delivery: &Delivery<'_>) -> Result<Digest> {
        let written = self.replace_files(delivery);
        // Also what a killed run staged.
        let _ = fs::remove_dir_all(self.staging());
        written
    }

    fn replace_files(&self, delivery: &Delivery<'_>) -> Result<Digest> {
        let mut changes = Vec::new();
        for (index, file) in delivery.files.iter().enumerate() {
            changes.extend(self.change(file, index < delivery.page_count, delivery.inputs)?);
        }
        let mut listed: Vec<_> = changes
            .par_iter()
            .map(|change| Listed::new(&change.file.name, &change.file.bytes))
            .collect();
        let earlier = list::read(&self.hidden.join(LIST));
        let keeps_all = delivery.adds
            && changes
                .iter()
                .all(|change| !change.is_page || change.is_in_place);
        let mut stale = Vec::new();
        for old in &earlier {
            if listed.iter().all(|new| new.name != old.name) && old.is_intact(&self.folder) {
                let path = self.folder.join(&old.name);
                if keeps_all || is_among(&path, delivery.inputs) {
                    listed.push(old.clone())
                } else {
                    stale.push(path)
                }
            }
        }

        let is_changed = !stale.is_empty() || changes.iter().any(|change| !change.is_in_place);
        if is_changed {
            // Where case is ignored, a stale file may be the very page that seems to be in place.
            changes.retain(|change| !(change.is_page && change.is_in_place && stale.is_empty()));
            self.stage(&changes)?;
            self.record(earlier.iter().chain(&listed))?;
            self.swap(&changes, &stale)?;
        }
        if is_changed || listed != earlier {
            self.record(&listed)?;
        }
        Ok(receipt_for(&listed))
    }

    fn stage(&self, changes: &[Change<'_>]) -> Result<()> {
        fs::create_dir_all(self.staging())
            .map_err(Error::io("write into this output folder", &self.folder))?;
        changes.iter().try_for_each(|Change { file, target, .. }| {
            fs::write(self.staging().join(&file.name), &file.bytes)
                .map_err(Error::io("write it", target))
        })
    }

    fn swap(&self, changes: &[Change<'_>], stale: &[PathBuf]) -> Result<()> {
        let targets = |is_page| {
            changes
                .iter()
                .filter(move |change| change.is_page == is_page)
                .map(|change| &change.target)
        };
        // A list has its pages first, so in reverse the stale descriptors go before their pages.
        for path in targets(false)
            .chain(stale.iter().rev())
            .chain(targets(true))
        {
            remove(path).map_err(Error::io("replace it", path))?;
        }
        changes.iter().try_for_each(|Change { file, target, .. }| {
            fs::rename(self.staging().join(&file.name), target)
                .map_err(Error::io("write it", target))
        })
    }

    /// Gives `None` for an input that is already just what would be written.
    fn change<'a>(
        &self,
        file: &'a OutputFile,
        is_page: bool,
        inputs: &[PathBuf],
    ) -> Result<Option<Change<'a>>> {
        let target = self.folder.join(&file.name);
        let existing = target.metadata().ok();
        if existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(Error::at(
                ErrorKind::Io,
                &target,
                "cannot write it, since a folder has that name",
            ));
        }
        let is_in_place = existing
            .is_some_and(|metadata| metadata.len() == file.bytes.len() as u64)
            && fs::read(&target).is_ok_and(|bytes| bytes == file.bytes);
        if !is_among(&target, inputs) {
            Ok(Some(Change {
                file,
                target,
                is_page,
                is_in_place,
            }))
        } else if is_in_place {
            Ok(None)
        } else {
            let message =
                "is an input and would be overwritten; choose another output folder or `name`";
            Err(Error::at(ErrorKind::Options, &target, message))
        }
    }

    fn record<'a>(&self, files: impl IntoIterator<Item = &'a Listed>) -> Result<()> {
        let (staged, list) = (self.hidden.join("files.new"), self.hidden.join(LIST));
        fs::write(&staged, list::render(files))
            .and_then(|()| fs::rename(&staged, &list))
            .map_err(Error::io("write it", &list))
    }

    fn staging(&self) -> PathBuf {
        self.hidden.join("staged")
    }
}

struct Change<'a> {
    file: &'a OutputFile,
    target: PathBuf,
    is_page: bool,
    is_in_place: bool,
}

fn receipt_for(listed: &[Listed]) -> Digest {
    Digest::of(&list::render(listed))
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|cause| {
        if cause.kind() == io::ErrorKind::NotFound {
            Ok(())
        } else {
            Err(cause)
        }
    })
}

/// Whether `path` exists and is one of `others`, however either is spelt.
pub(crate) fn is_among(path: &Path, others: &[PathBuf]) -> bool {
    let (Ok(real), Some(name)) = (path.canonicalize(), path.file_name()) else {
        return false;
    };
    let name = name.as_encoded_bytes();
    others.iter().any(|other| {
        let spelt = other.as_os_str().as_encoded_bytes();
        spelt.len() >= name.len()
            && spelt[spelt.len() - name.len()..].eq_ignore_ascii_case(name)
            && other.canonicalize().is_ok_and(|other| other == real)
    })
}

/// Writes one file that belongs to no atlas, whole or not at all.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut staged_name = std::ffi::OsString::from(format!(".{}-", std::process::id()));
    staged_name.push(format!(
        "{:016x}",
        Digest::of("").bytes(path.as_os_str().as_encoded_bytes()).0 as u64
    ));
    let staged = path.with_file_name(staged_name);
    let written = fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(&staged, bytes))
        .and_then(|()| fs::rename(&staged, path));
    written
        .inspect_err(|_| _ = fs::remove_file(&staged))
        .map_err(Error::io("write it", path))
}
