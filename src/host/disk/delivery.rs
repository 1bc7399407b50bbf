//! What is handed to an output folder, and what it gives back.

use std::path::PathBuf;

use super::other_atlases::Neighbours;
use crate::format::OutputFile;
use crate::host::cache::Digest;

/// The files of one run.
#[derive(Clone, Copy)]
pub(crate) struct Delivery<'a> {
    /// The pages, then the descriptors.
    pub files: &'a [OutputFile],
    pub page_count: usize,
    /// The files that it was made from, which are never replaced or removed.
    pub inputs: &'a [PathBuf],
    pub neighbours: &'a Neighbours,
    pub leftovers: Leftovers,
    /// Whether a descriptor that would not change stays untouched, even if pages change. The pages
    /// are then replaced one by one, so that none is ever missing beside it.
    pub spares_unchanged: bool,
}

/// What becomes of the files that only earlier runs wrote.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leftovers {
    Remove,
    /// They are descriptors that hold for as long as the pages stay the same.
    KeepUntilPagesChange,
    Keep,
}

impl<'a> Delivery<'a> {
    /// Files that do not depend on each other, such as unpacked sprites. Each is replaced in one
    /// step, as a page is, and nothing is removed.
    pub(crate) fn loose(files: &'a [OutputFile]) -> Self {
        Self {
            files,
            page_count: files.len(),
            inputs: &[],
            neighbours: &Neighbours::Ignored,
            leftovers: Leftovers::Keep,
            spares_unchanged: true,
        }
    }
}

/// What writing the files gives back.
pub(crate) struct Delivered {
    /// A hash of the list of files, for [`OutputFolder::holds`](super::OutputFolder::holds).
    pub receipt: Digest,
    /// About files that were moved aside.
    pub warning: Option<String>,
}
