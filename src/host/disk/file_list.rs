//! The record of which files a run wrote, which are the only ones a later run may replace.
//!
//! Each line holds a hash of a file's content, a space and its path. Release 0.1.1 listed loose
//! files by a hash of the path and the content alone, and such lines are read with an empty name.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Component, Path};

use crate::atlas::CollectVec;
use crate::host::cache::Digest;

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
        digest_of(&folder.join(&self.name), LABEL) == Some(self.digest)
    }
}

/// A list, indexed to tell our files from other people's.
pub(super) struct Ours(HashSet<(String, Digest)>);

impl Ours {
    pub(super) fn new(files: &[Listed]) -> Self {
        // Where case is ignored, an earlier run may have spelt a name otherwise.
        let key = |file: &Listed| (file.name.to_ascii_lowercase(), file.digest);
        Self(files.iter().map(key).collect())
    }

    /// Whether the file `name` in `folder` holds something that was written into it.
    pub(super) fn contains(&self, folder: &Path, name: &str) -> bool {
        let is_listed = |listed_name, label| {
            digest_of(&folder.join(name), label)
                .is_some_and(|digest| self.0.contains(&(listed_name, digest)))
        };
        is_listed(name.to_ascii_lowercase(), LABEL) || is_listed(String::new(), name)
    }
}

fn digest_of(path: &Path, label: &str) -> Option<Digest> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    Digest::of(label).read_all(file).ok()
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
        let (digest, name) = line.split_once(' ').unwrap_or((line, ""));
        let digest = Digest(u128::from_str_radix(digest, 16).ok()?);
        let mut parts = Path::new(name).components();
        let is_inside = parts.all(|part| matches!(part, Component::Normal(_)));
        is_inside.then(|| Listed {
            digest,
            name: name.to_owned(),
        })
    };
    fs::read_to_string(path)
        .unwrap_or_default()
        .lines()
        .filter_map(parse)
        .collect_vec()
}
