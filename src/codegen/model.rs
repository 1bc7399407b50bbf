//! What a module is generated from.

use std::path::Path;

use crate::raw::RawFormat;
use crate::runtime::Atlas;

pub(crate) struct Module<'a> {
    pub atlas: Atlas<'a>,
    /// The file of each frame.
    pub sources: &'a [SourceFile<'a>],
    /// A base64 PNG for each frame, or none at all.
    pub thumbnails: &'a [String],
    /// `None` unless the pages are raw.
    pub raw_format: Option<RawFormat>,
    pub embed: bool,
    pub shared_types: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct SourceFile<'a> {
    /// For messages.
    pub path: &'a Path,
    /// For the documentation, which must not depend on where the project lies.
    pub label: &'a str,
}
