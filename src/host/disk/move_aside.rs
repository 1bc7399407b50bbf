//! Keeps the files that an output would otherwise destroy.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::host::Warning;
use crate::host::error::{Error, Result, some_of};

/// Moves files that we did not write into a hidden folder, each run's into a new numbered subfolder.
pub(super) struct Rescue {
    folder: PathBuf,
    /// The folder that holds the numbered ones.
    store: PathBuf,
    /// Made when the first file needs it.
    new_subfolder: Option<PathBuf>,
    /// Each file's path below the folder, and the subfolder that keeps it.
    moved: Vec<(PathBuf, PathBuf)>,
}

impl Rescue {
    /// For files in `folder` or below it, which go below `hidden`.
    pub(super) fn new(folder: &Path, hidden: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            store: hidden.join("replaced"),
            new_subfolder: None,
            moved: Vec::new(),
        }
    }

    /// `relative` is the file's path below the folder. A link is moved, not what it leads to.
    pub(super) fn move_aside(&mut self, relative: &Path) -> Result<()> {
        let file = self.folder.join(relative);
        let failed = Error::io("move it aside to make room for an output", &file);
        let subfolder = self.keep(&file, relative).map_err(failed)?;
        self.moved.push((relative.to_owned(), subfolder));
        Ok(())
    }

    /// Gives the subfolder that has the file now. A formatter or a checkout makes the same edit
    /// after every run, so a file that is kept already is not kept again.
    fn keep(&mut self, file: &Path, relative: &Path) -> io::Result<PathBuf> {
        let subfolders = fs::read_dir(&self.store).into_iter().flatten().flatten();
        let mut subfolders = subfolders.map(|entry| entry.path());
        if let Some(kept) = subfolders.find(|kept| are_equal(file, &kept.join(relative))) {
            return fs::remove_file(file).map(|()| kept);
        }
        let subfolder = match &self.new_subfolder {
            Some(subfolder) => subfolder,
            None => self.new_subfolder.insert(new_subfolder(&self.store)?),
        };
        let copy = subfolder.join(relative);
        fs::create_dir_all(copy.parent().unwrap_or(subfolder))?;
        fs::rename(file, &copy).map(|()| subfolder.clone())
    }

    /// A run that fails after it has moved files must still say where they went.
    pub(super) fn add_to(&self, error: Error) -> Error {
        let note = self
            .warning()
            .map(|warning| Error::new(error.kind(), warning));
        Error::gather([error.clone()].into_iter().chain(note))
            .err()
            .unwrap_or(error)
    }

    /// One line about all that was moved, if anything was.
    pub(super) fn warning(&self) -> Option<String> {
        let (_, first) = self.moved.first()?;
        let is_in_one_place = self.moved.iter().all(|(_, subfolder)| subfolder == first);
        let destination = if is_in_one_place { first } else { &self.store }.display();
        Some(match &self.moved[..] {
            [(file, _)] => line(
                &self.folder.join(file),
                format_args!(
                    "was not written by spritebake, so it was moved to {destination} before it was replaced"
                ),
            ),
            files => line(
                &self.folder,
                format_args!(
                    "{} were not written by spritebake, so they were moved to {destination} before they were replaced",
                    some_of(files.iter().map(|(file, _)| file.display()))
                ),
            ),
        })
    }
}

/// Whether both are files with the same bytes, or links that lead the same way.
fn are_equal(one: &Path, other: &Path) -> bool {
    let length = |path: &Path| path.symlink_metadata().map(|metadata| metadata.len()).ok();
    let has_same_bytes = || fs::read(one).is_ok_and(|one| fs::read(other).ok() == Some(one));
    length(one) == length(other)
        && match (one.read_link(), other.read_link()) {
            (Err(_), Err(_)) => has_same_bytes(),
            (one, other) => one.ok() == other.ok(),
        }
}

/// Creating a folder fails if it exists, so no two runs ever get the same one.
fn new_subfolder(parent: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let mut number = fs::read_dir(parent)?.count();
    loop {
        number += 1;
        let folder = parent.join(number.to_string());
        match fs::create_dir(&folder) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|()| folder),
        }
    }
}

fn line(path: &Path, message: impl ToString) -> String {
    Warning::from(message.to_string()).at(path).to_string()
}
