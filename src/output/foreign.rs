//! Keeps the files that an output would otherwise destroy.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, some_of, warning};

/// Moves files that we did not write into a hidden folder, each run's into a new numbered subfolder.
pub(crate) struct Rescue {
    folder: PathBuf,
    hidden: PathBuf,
    /// Made when the first file needs it.
    destination: Option<PathBuf>,
    moved: Vec<PathBuf>,
}

impl Rescue {
    /// For files in `folder` or below it, which go below `hidden`.
    pub(crate) fn new(folder: &Path, hidden: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            hidden: hidden.to_owned(),
            destination: None,
            moved: Vec::new(),
        }
    }

    /// `relative` is the file's path below the folder. A link is moved, not what it leads to.
    pub(crate) fn move_aside(&mut self, relative: &Path) -> Result<()> {
        let file = self.folder.join(relative);
        let failed = Error::io("move it aside to make room for an output", &file);
        let destination = match &self.destination {
            Some(destination) => destination,
            None => self
                .destination
                .insert(new_subfolder(&self.hidden.join("replaced")).map_err(&failed)?),
        };
        let copy = destination.join(relative);
        fs::create_dir_all(copy.parent().unwrap_or(destination)).map_err(&failed)?;
        fs::rename(&file, &copy).map_err(&failed)?;
        self.moved.push(relative.to_owned());
        Ok(())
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
    pub(crate) fn warning(&self) -> Option<String> {
        let destination = self.destination.as_ref()?.display();
        Some(match &self.moved[..] {
            [file] => warning(
                &self.folder.join(file),
                format_args!(
                    "was not written by spritebake, so it was moved to {destination} before it was replaced"
                ),
            ),
            files => warning(
                &self.folder,
                format_args!(
                    "{} were not written by spritebake, so they were moved to {destination} before they were replaced",
                    some_of(files.iter().map(|file| file.display()))
                ),
            ),
        })
    }
}

/// Creating a folder fails if it exists, so no two runs ever get the same one.
fn new_subfolder(parent: &Path) -> std::io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let mut number = fs::read_dir(parent)?.count();
    loop {
        number += 1;
        let folder = parent.join(number.to_string());
        match fs::create_dir(&folder) {
            Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
            created => return created.map(|()| folder),
        }
    }
}
