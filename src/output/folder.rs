//! Writes an atlas's files so that no failure leaves a set that looks whole but disagrees.
//!
//! Under a lock: stage the new files, remove the old descriptors, then rename the pages into
//! place and the descriptors last. A hidden folder for each atlas holds the lock, the staged
//! files, the list of what was written, and the files of others that were in the way.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::files::FileSet;
use super::foreign::Rescue;
use super::hidden::{LIST, hidden_folder, lock};
use super::list::{self, Listed};
use crate::cache::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::format::OutputFile;
use crate::parallel;

/// One atlas's files.
pub(crate) struct Delivery<'a> {
    /// The pages, then the descriptors.
    pub files: &'a [OutputFile],
    pub page_count: usize,
    /// The files that it was made from, which are never replaced or removed.
    pub inputs: &'a [PathBuf],
    /// Whether earlier descriptors stay for as long as the pages are the same.
    pub keeps_descriptors: bool,
    /// Whether a descriptor that would not change stays untouched, even if pages change. The pages
    /// are then replaced one by one, so that none is ever missing beside it.
    pub spares_unchanged: bool,
}

/// What writing an atlas's files gives back.
pub(crate) struct Delivered {
    /// A hash of the list of files, for [`OutputFolder::holds`].
    pub receipt: Digest,
    /// About files that were moved aside.
    pub warning: Option<String>,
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
            && !parallel::map(&listed, |file| file.is_intact(&self.folder)).contains(&false)
    }

    pub(crate) fn write(&self, delivery: &Delivery<'_>) -> Result<Delivered> {
        let written = self.replace_files(delivery);
        // This also removes what a killed run staged.
        let _ = fs::remove_dir_all(self.staging());
        written
    }

    fn replace_files(&self, delivery: &Delivery<'_>) -> Result<Delivered> {
        let inputs = FileSet::new(delivery.inputs);
        let mut changes = Vec::new();
        for (index, file) in delivery.files.iter().enumerate() {
            changes.extend(self.change(file, index < delivery.page_count, &inputs)?);
        }
        let mut listed = parallel::map(&changes, |change| {
            Listed::new(&change.file.name, &change.file.bytes)
        });
        let earlier = list::read(&self.hidden.join(LIST));
        let stale = self.sort_out_earlier(&earlier, &changes, &inputs, delivery, &mut listed);

        let is_changed = !stale.is_empty() || changes.iter().any(|change| !change.is_in_place);
        let mut rescue = Rescue::new(&self.folder, &self.hidden);
        if is_changed {
            // Where case is ignored, a stale file may be the very page that seems to be in place.
            let is_spared = |change: &Change<'_>| match change.is_page {
                true => stale.is_empty(),
                false => stale.is_empty() && delivery.spares_unchanged,
            };
            changes.retain(|change| !(change.is_in_place && is_spared(change)));
            self.stage(&changes)?;
            let mut foreign = foreign(&changes, &earlier).into_iter();
            (foreign.try_for_each(|change| rescue.move_aside(change.file.name.as_ref())))
                .and_then(|()| self.record(earlier.iter().chain(&listed)))
                .and_then(|()| self.swap(&changes, &stale, delivery))
                .map_err(|error| rescue.add_to(error))?;
        }
        if is_changed || listed != earlier {
            self.record(&listed)?;
        }
        Ok(Delivered {
            receipt: receipt_for(&listed),
            warning: rescue.warning(),
        })
    }

    /// Of the files that only earlier runs wrote, adds those that stay to `listed`, and gives the
    /// paths of those to remove.
    fn sort_out_earlier(
        &self,
        earlier: &[Listed],
        changes: &[Change<'_>],
        inputs: &FileSet<'_>,
        delivery: &Delivery<'_>,
        listed: &mut Vec<Listed>,
    ) -> Vec<PathBuf> {
        let keeps_all = delivery.keeps_descriptors
            && changes
                .iter()
                .all(|change| !change.is_page || change.is_in_place);
        let mut names: HashSet<_> = changes.iter().map(|change| &change.file.name).collect();
        let mut stale = Vec::new();
        for old in earlier {
            if !names.contains(&old.name) && old.is_intact(&self.folder) {
                let path = self.folder.join(&old.name);
                if keeps_all || inputs.contains(&path) {
                    names.insert(&old.name);
                    listed.push(old.clone());
                } else {
                    stale.push(path);
                }
            }
        }
        stale
    }

    fn stage(&self, changes: &[Change<'_>]) -> Result<()> {
        fs::create_dir_all(self.staging())
            .map_err(Error::io("write into this output folder", &self.folder))?;
        changes.iter().try_for_each(|Change { file, target, .. }| {
            fs::write(self.staging().join(&file.name), &file.bytes)
                .map_err(Error::io("write it", target))
        })
    }

    fn swap(
        &self,
        changes: &[Change<'_>],
        stale: &[PathBuf],
        delivery: &Delivery<'_>,
    ) -> Result<()> {
        let targets = |is_page| {
            changes
                .iter()
                .filter(move |change| change.is_page == is_page)
                .map(|change| &change.target)
        };
        // A list has its pages first, so in reverse the stale descriptors go before their pages.
        for path in targets(false)
            .chain(stale.iter().rev())
            .chain(targets(true).filter(|_| !delivery.spares_unchanged))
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
        inputs: &FileSet<'_>,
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
        if !inputs.contains(&target) {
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

/// The changes that would destroy something that no earlier run wrote.
fn foreign<'c, 'a>(changes: &'c [Change<'a>], earlier: &[Listed]) -> Vec<&'c Change<'a>> {
    // Where case is ignored, an earlier run may have spelt a name otherwise.
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for old in earlier {
        by_name
            .entry(old.name.to_ascii_lowercase())
            .or_default()
            .push(old);
    }
    let is_foreign = |change: &&Change<'_>| {
        let namesakes = by_name.get(&change.file.name.to_ascii_lowercase());
        !change.is_in_place
            && change.target.symlink_metadata().is_ok()
            && !(namesakes.into_iter().flatten()).any(|old| old.is_content_of(&change.target))
    };
    changes.iter().filter(is_foreign).collect()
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
