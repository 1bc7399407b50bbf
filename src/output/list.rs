//! The record of which files a run wrote, which are the only ones a later run may remove.

use std::fs::{self, File};
use std::path::Path;

use crate::cache::Digest;

const LABEL: &str = "output";

/// A file in the output folder, and a hash of what was written into it.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Listed {
    pub digest: Digest,
    pub name: String,
}

impl Listed {
    pub(super) fn new(name: &str, bytes: &[u8]) -> Self {
        Self {
            digest: Digest::of(LABEL).bytes(bytes),
            name: name.to_owned(),
        }
    }

    /// Whether the file still holds what was written.
    pub(super) fn is_intact(&self, folder: &Path) -> bool {
        self.is_content_of(&folder.join(&self.name))
    }

    pub(super) fn is_content_of(&self, path: &Path) -> bool {
        let digest = || Digest::of(LABEL).read_all(File::open(path)?);
        path.is_file() && digest().is_ok_and(|digest| digest == self.digest)
    }
}

pub(super) fn render<'a>(files: impl IntoIterator<Item = &'a Listed>) -> String {
    files
        .into_iter()
        .map(|file| format!("{:032x} {}\n", file.digest.0, file.name))
        .collect()
}

/// Passes over what is damaged, and any name that would lead out of the folder.
pub(super) fn read(path: &Path) -> Vec<Listed> {
    let parse = |line: &str| {
        let (digest, name) = line.split_once(' ')?;
        let digest = Digest(u128::from_str_radix(digest, 16).ok()?);
        (Path::new(name).file_name()? == name).then(|| Listed {
            digest,
            name: name.to_owned(),
        })
    };
    fs::read_to_string(path)
        .unwrap_or_default()
        .lines()
        .filter_map(parse)
        .collect()
}
