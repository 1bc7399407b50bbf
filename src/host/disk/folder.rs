//! Writes a run's files so that no failure leaves a set that looks whole but disagrees.
//!
//! Under a lock: stage the new files, remove the old descriptors, then rename the pages into
//! place and the descriptors last. A hidden folder holds the lock, the staged files, the list of
//! what was written, and the files of others that were in the way.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::delivery::{Delivered, Delivery, Leftovers};
use super::file_list;
use super::file_list::{Listed, Ours};
use super::hidden_folder::{LIST, LOOSE_FOLDER, LOOSE_LIST, hidden_folder, lock};
use super::move_aside::Rescue;
use super::same_file::those_among;
use crate::atlas::CollectVec;
use crate::format::OutputFile;
use crate::host::cache::Digest;
use crate::host::error::{Error, ErrorKind, Result};
use crate::host::parallel;

/// An output folder, locked for one atlas or for loose files.
pub(crate) struct OutputFolder {
    folder: PathBuf,
    /// The atlas's name, which is empty for loose files.
    name: String,
    hidden: PathBuf,
    list: PathBuf,
    _lock: File,
}

/// A delivery that has been checked and written under temporary names. Nothing is replaced yet.
pub(super) struct Staged<'a> {
    output: OutputFolder,
    changes: Vec<Change<'a>>,
    /// The files to remove, in the order of the earlier list.
    stale: Vec<PathBuf>,
    earlier: Vec<Listed>,
    listed: Vec<Listed>,
    spares_unchanged: bool,
}

struct Change<'a> {
    file: &'a OutputFile,
    staged: PathBuf,
    target: PathBuf,
    is_page: bool,
    is_in_place: bool,
}

impl OutputFolder {
    pub(crate) fn lock(folder: &Path, name: &str) -> Result<Self> {
        Self::open(folder, name, hidden_folder(folder, name), LIST)
    }

    /// For files that belong to no atlas. Their names may lead into subfolders.
    pub(crate) fn lock_for_loose_files(folder: &Path) -> Result<Self> {
        Self::open(folder, "", folder.join(LOOSE_FOLDER), LOOSE_LIST)
    }

    fn open(folder: &Path, name: &str, hidden: PathBuf, list: &str) -> Result<Self> {
        let lock = lock(&hidden.join("lock"))
            .map_err(Error::io("write into this output folder", folder))?;
        Ok(Self {
            folder: folder.to_owned(),
            name: name.to_owned(),
            list: hidden.join(list),
            hidden,
            _lock: lock,
        })
    }

    /// Whether the folder holds just what the `write` that returned `receipt` left in it.
    pub(crate) fn holds(&self, receipt: Digest) -> bool {
        let listed = file_list::read(&self.list);
        receipt_for(&listed) == receipt
            && !parallel::map(&listed, |file| file.is_intact(&self.folder)).contains(&false)
    }

    pub(crate) fn write(self, delivery: Delivery<'_>) -> Result<Delivered> {
        self.stage(delivery)?.put_in_place()
    }

    pub(super) fn stage(self, delivery: Delivery<'_>) -> Result<Staged<'_>> {
        let earlier = file_list::read(&self.list);
        let ours = Ours::new(&earlier);
        (delivery.neighbours).check(&self.folder, &self.name, delivery.files, &ours)?;
        let mut changes = self.changes(delivery)?;
        let mut listed = parallel::map(&changes, |change| {
            Listed::new(&change.file.name, &change.file.bytes)
        });
        let stale = self.sort_out_leftovers(&earlier, &changes, delivery, &mut listed);

        // Where case is ignored, a stale file may be the very page that seems to be in place.
        if stale.is_empty() {
            let spares_descriptors =
                delivery.spares_unchanged || changes.iter().all(|change| change.is_in_place);
            changes
                .retain(|change| !(change.is_in_place && (change.is_page || spares_descriptors)));
        }
        let staged = Staged {
            output: self,
            changes,
            stale,
            earlier,
            listed,
            spares_unchanged: delivery.spares_unchanged,
        };
        staged.write_temporary_files().map(|()| staged)
    }

    /// One for each file, except an input that is already just what would be written.
    fn changes<'a>(&self, delivery: Delivery<'a>) -> Result<Vec<Change<'a>>> {
        let targets = delivery
            .files
            .iter()
            .map(|file| self.folder.join(&file.name))
            .collect_vec();
        let inputs = those_among(&targets, delivery.inputs);
        let mut changes = Vec::new();
        for (index, (file, target)) in delivery.files.iter().zip(targets).enumerate() {
            check_is_replaceable(&target)?;
            let is_in_place = (target.metadata())
                .is_ok_and(|metadata| metadata.len() == file.bytes.len() as u64)
                && fs::read(&target).is_ok_and(|bytes| bytes == file.bytes);
            if !inputs.contains(&target) {
                changes.push(Change {
                    file,
                    staged: self.staging().join(index.to_string()),
                    target,
                    is_page: index < delivery.page_count,
                    is_in_place,
                });
            } else if !is_in_place {
                let or_name = if self.name.is_empty() {
                    ""
                } else {
                    " or `name`"
                };
                let message = format!(
                    "is an input and would be overwritten; choose another output folder{or_name}"
                );
                return Err(Error::at(ErrorKind::Options, &target, message));
            }
        }
        Ok(changes)
    }

    /// Of the files that only earlier runs wrote, adds those that stay to `listed`, and gives the
    /// paths of those to remove.
    fn sort_out_leftovers(
        &self,
        earlier: &[Listed],
        changes: &[Change<'_>],
        delivery: Delivery<'_>,
        listed: &mut Vec<Listed>,
    ) -> Vec<PathBuf> {
        let mut names: HashSet<_> = changes.iter().map(|change| &change.file.name).collect();
        let mut leftovers = earlier
            .iter()
            .filter(|old| !names.contains(&old.name))
            .collect_vec();
        if delivery.leftovers == Leftovers::Keep {
            listed.extend(leftovers.into_iter().cloned());
            return Vec::new();
        }
        leftovers.retain(|old| old.is_intact(&self.folder) && names.insert(&old.name));
        let paths = leftovers
            .iter()
            .map(|old| self.folder.join(&old.name))
            .collect_vec();
        let inputs = those_among(&paths, delivery.inputs);
        let keeps_all = delivery.leftovers == Leftovers::KeepUntilPagesChange
            && (changes.iter()).all(|change| !change.is_page || change.is_in_place);
        let mut stale = Vec::new();
        for (old, path) in leftovers.into_iter().zip(paths) {
            if keeps_all || inputs.contains(&path) {
                listed.push(old.clone());
            } else {
                stale.push(path);
            }
        }
        stale
    }

    fn record<'a>(&self, files: impl IntoIterator<Item = &'a Listed>) -> Result<()> {
        let staged = self.list.with_extension("new");
        fs::write(&staged, file_list::render(files))
            .and_then(|()| fs::rename(&staged, &self.list))
            .map_err(Error::io("write it", &self.list))
    }

    fn staging(&self) -> PathBuf {
        self.hidden.join("staged")
    }
}

impl Staged<'_> {
    fn write_temporary_files(&self) -> Result<()> {
        self.changes.iter().try_for_each(|change| {
            fs::create_dir_all(self.output.staging())
                .and_then(|()| fs::create_dir_all(change.target.with_file_name("")))
                .and_then(|()| fs::write(&change.staged, &change.file.bytes))
                .map_err(Error::io("write it", &change.target))
        })
    }

    pub(super) fn put_in_place(self) -> Result<Delivered> {
        let output = &self.output;
        let is_changed = !self.stale.is_empty() || !self.changes.is_empty();
        let mut rescue = Rescue::new(&output.folder, &output.hidden);
        if is_changed {
            (self.move_aside_foreign_files(&mut rescue))
                .and_then(|()| output.record(self.earlier.iter().chain(&self.listed)))
                .and_then(|()| self.swap())
                .map_err(|error| rescue.add_to(error))?;
        }
        if is_changed || self.listed != self.earlier {
            output.record(&self.listed)?;
        }
        Ok(Delivered {
            receipt: receipt_for(&self.listed),
            warning: rescue.warning(),
        })
    }

    fn move_aside_foreign_files(&self, rescue: &mut Rescue) -> Result<()> {
        let ours = Ours::new(&self.earlier);
        for change in &self.changes {
            if !change.is_in_place
                && change.target.symlink_metadata().is_ok()
                && !ours.contains(&self.output.folder, &change.file.name)
            {
                rescue.move_aside(change.file.name.as_ref())?;
            }
        }
        Ok(())
    }

    fn swap(&self) -> Result<()> {
        let targets = |is_page| {
            (self.changes.iter())
                .filter(move |change| change.is_page == is_page)
                .map(|change| &change.target)
        };
        // A list has its pages first, so in reverse the stale descriptors go before their pages.
        for path in targets(false)
            .chain(self.stale.iter().rev())
            .chain(targets(true).filter(|_| !self.spares_unchanged))
        {
            remove(path).map_err(Error::io("replace it", path))?;
        }
        (self.changes.iter()).try_for_each(|Change { staged, target, .. }| {
            fs::rename(staged, target).map_err(Error::io("write it", target))
        })
    }
}

impl Drop for Staged<'_> {
    /// This also removes what a killed run staged.
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.output.staging());
    }
}

pub(super) fn check_is_replaceable(target: &Path) -> Result<()> {
    if target.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        let message = "cannot write it, since a folder or a device has that name";
        return Err(Error::at(ErrorKind::Io, target, message));
    }
    Ok(())
}

fn receipt_for(listed: &[Listed]) -> Digest {
    Digest::of(&file_list::render(listed))
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
