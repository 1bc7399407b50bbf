//! Keeps an atlas from taking another's file, as the second page of `level` would take the only
//! page of `level-1`.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::file_list;
use super::file_list::Ours;
use super::hidden_folder::{LIST, atlas_of};
use crate::format::OutputFile;
use crate::host::error::{Error, ErrorKind, Result};

/// Which of the other atlases in an output folder are still in use.
pub(crate) enum Neighbours {
    All,
    /// Those with these names. Nobody tidies Cargo's `OUT_DIR`, so it also holds atlases that the
    /// build script has since renamed or dropped.
    Only(Vec<String>),
    Ignored,
}

impl Neighbours {
    /// Fails if one of `files`, which the atlas `name` is about to write, is a neighbour's.
    pub(super) fn check(
        &self,
        folder: &Path,
        name: &str,
        files: &[OutputFile],
        ours: &Ours,
    ) -> Result<()> {
        if matches!(self, Self::Ignored) {
            return Ok(());
        }
        // Some file systems ignore case.
        let lower_case = |file: &OutputFile| file.name.to_lowercase();
        let wanted: HashMap<_, _> = files.iter().map(|file| (lower_case(file), file)).collect();
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten();
        for hidden in entries.flatten().map(|entry| entry.path()) {
            let Some(other) = atlas_of(&hidden).filter(|other| self.counts(other, name)) else {
                continue;
            };
            for theirs in file_list::read(&hidden.join(LIST)) {
                let Some(file) = wanted.get(&theirs.name.to_lowercase()) else {
                    continue;
                };
                // Their list is out of date if the file has gone, or has since become ours.
                let path = folder.join(&theirs.name);
                if theirs.is_intact(folder) || path.exists() && !ours.contains(folder, &theirs.name)
                {
                    let way_out = match self {
                        Self::All => {
                            format!(", or delete the files of {other:?} if it is not used")
                        }
                        _ => String::new(),
                    };
                    let message = format!(
                        "the atlases {other:?} and {name:?} both write {}; \
                         give one of them another `name`{way_out}",
                        file.name
                    );
                    return Err(Error::at(ErrorKind::Options, &path, message));
                }
            }
        }
        Ok(())
    }

    fn counts(&self, other: &str, own_name: &str) -> bool {
        match self {
            Self::All => other.to_lowercase() != own_name.to_lowercase(),
            Self::Only(names) => names.iter().any(|name| name == other),
            Self::Ignored => false,
        }
    }
}
