//! The names and bytes of files, which the caller reads and writes.

use crate::atlas::name::split_extension;

/// How an atlas's files are named.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileNames {
    /// What every name starts with.
    pub stem: String,
    /// Whether a lone page is numbered too.
    pub numbered_pages: bool,
}

impl FileNames {
    /// Names that start with `stem`, numbered only if there are several pages.
    pub fn new(stem: impl Into<String>) -> Self {
        Self {
            stem: stem.into(),
            numbered_pages: false,
        }
    }

    /// The name of a file that belongs to one page: `NAME.png`, or `NAME-0.png` if numbered.
    pub fn page(&self, page: usize, page_count: usize, extension: &str) -> String {
        if self.numbered_pages || page_count > 1 {
            format!("{}-{page}.{extension}", self.stem)
        } else {
            format!("{}.{extension}", self.stem)
        }
    }
}

/// A file in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutputFile {
    /// Its name, without a folder.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// What [`Descriptor::write`](super::Descriptor::write) made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The descriptors, as [`Format::file_names`](super::Format::file_names) lists them.
    pub files: Vec<OutputFile>,
    /// One message for each kind of thing that the format could not hold.
    pub warnings: Vec<String>,
}

/// The paths at which to look for a page's image, best first, relative to its descriptor.
///
/// The name that is `written` in a descriptor is often stale, or has a folder from its author's
/// machine. `descriptor_stem` is the descriptor's file name without its extension.
pub fn image_candidates(written: Option<&str>, descriptor_stem: &str) -> Vec<String> {
    let mut candidates = Vec::new();
    let mut add = |path: String| {
        if !path.is_empty() && !candidates.contains(&path) {
            candidates.push(path);
        }
    };
    if let Some(written) = written {
        // Spaces round a name are usually a slip, but a file's name can have them.
        if written.trim() != written && !written.trim().is_empty() {
            add(portable_path(written));
        }
        let path = portable_path(written.trim());
        let file_name = last_component(&path).to_owned();
        let (stem, extension) = split_extension(&file_name);
        add(path);
        add(file_name.clone());
        if !stem.is_empty() {
            add(format!("{stem}.png"));
        }
        add(format!("{descriptor_stem}.png"));
        if !extension.is_empty() {
            add(format!("{descriptor_stem}.{extension}"));
        }
    }
    add(format!("{descriptor_stem}.png"));
    candidates
}

/// `path` with `/`, and without its folders if they start from the root of some machine.
pub(super) fn portable_path(path: &str) -> String {
    let path = path.replace('\\', "/");
    match path.as_bytes() {
        [b'/', ..] => last_component(&path).to_owned(),
        [drive, b':', ..] if drive.is_ascii_alphabetic() => last_component(&path[2..]).to_owned(),
        _ if path.contains("://") => last_component(&path).to_owned(),
        _ => path,
    }
}

pub(super) fn last_component(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
