//! Tells whether two paths lead to one file.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Whether `path` exists and is one of `others`, however either is spelt. Resolving every one of
/// `others` would be slow, so for a link among them, what it leads to must be among them too.
pub(crate) fn is_among(path: &Path, others: &[PathBuf]) -> bool {
    let Ok(real) = path.canonicalize() else {
        return false;
    };
    let name = real.file_name().unwrap_or_default().as_encoded_bytes();
    others.iter().any(|other| {
        let spelt = other.as_os_str().as_encoded_bytes();
        spelt.len() >= name.len()
            && spelt[spelt.len() - name.len()..].eq_ignore_ascii_case(name)
            && other.canonicalize().is_ok_and(|other| other == real)
    })
}

/// Answers [`is_among`] for many paths, as when a template writes a file for each sprite.
pub(super) struct FileSet<'a> {
    files: &'a [PathBuf],
    lookups: Cell<usize>,
    /// By their names in lower case.
    index: OnceCell<HashMap<OsString, Vec<PathBuf>>>,
}

impl<'a> FileSet<'a> {
    /// For fewer paths than this, a scan for each is quicker than building the index.
    const SCANS: usize = 32;

    pub(super) fn new(files: &'a [PathBuf]) -> Self {
        Self {
            files,
            lookups: Cell::new(0),
            index: OnceCell::new(),
        }
    }

    pub(super) fn contains(&self, path: &Path) -> bool {
        if self.lookups.replace(self.lookups.get() + 1) < Self::SCANS {
            return is_among(path, self.files);
        }
        let key = |path: &Path| path.file_name().unwrap_or_default().to_ascii_lowercase();
        let index = self.index.get_or_init(|| {
            let mut index = HashMap::<_, Vec<_>>::new();
            for file in self.files {
                index.entry(key(file)).or_default().push(file.clone());
            }
            index
        });
        let namesakes = path
            .canonicalize()
            .ok()
            .and_then(|real| index.get(&key(&real)));
        namesakes.is_some_and(|namesakes| is_among(path, namesakes))
    }
}

/// `files`, and what those that are links lead to, as [`is_among`] needs them.
pub(crate) fn with_link_targets(files: &[PathBuf]) -> Vec<PathBuf> {
    let links = files.iter().filter(|file| file.is_symlink());
    let targets = links.flat_map(|link| link.canonicalize());
    files.iter().cloned().chain(targets).collect()
}
