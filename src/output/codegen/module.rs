//! What a module is generated from.

use std::path::Path;

use crate::atlas::{OwnedAtlas, PageSetFiles};
use crate::runtime::RawFormat;

pub(crate) struct Module<'a> {
    /// The stem of the atlas's files.
    pub name: &'a str,
    pub atlas: &'a OwnedAtlas,
    /// The file of each frame.
    pub sources: &'a [SourceFile<'a>],
    /// A base64 PNG for each frame, or none at all.
    pub thumbnails: &'a [String],
    /// `None` unless the pages are raw.
    pub raw_format: Option<RawFormat>,
    /// Every set of pages, if there are scales or maps. The first is the atlas's own.
    pub page_sets: &'a [PageSetFiles<'a>],
    pub embed: bool,
    /// The bundle's file at each scale, in the order of the colour sets. It is empty if `baked()`
    /// is to hold the page files.
    pub bundles: &'a [String],
    pub shared_types: bool,
    pub types: FolderTypes<'a>,
}

impl Module<'_> {
    /// The format of its pages, if they are raw and it holds their bytes.
    pub(super) fn embedded_raw_format(&self) -> Option<RawFormat> {
        self.raw_format.filter(|_| self.embed)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SourceFile<'a> {
    /// For messages.
    pub path: &'a Path,
    /// For the documentation, which must not depend on where the project lies.
    pub label: &'a str,
}

/// The folders that get a type of their own.
#[derive(Clone, Copy)]
pub(crate) struct FolderTypes<'a> {
    /// Those that get an `Id`.
    pub ids: &'a [String],
    /// Whether each `Id` can be saved with serde.
    pub serde: bool,
    /// Those that get a `Variant`.
    pub variants: &'a [String],
}
