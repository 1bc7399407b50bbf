//! Finds the descriptors among the files of the sprite folders, and the images that they describe.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use crate::atlas::CollectVec;
use crate::format::{Descriptor, image_candidates};
use crate::host::{Limits, parallel};

/// The descriptor of each image that has one.
pub(super) struct Descriptors<'a>(HashMap<PathBuf, &'a Path>);

impl<'a> Descriptors<'a> {
    /// `files` end as some descriptor does, but most have nothing to do with us.
    pub(super) fn among(files: &'a [PathBuf], limits: &Limits) -> Self {
        let (mut by_image, found) = (
            HashMap::new(),
            parallel::map(files, |file| images_of(file, limits)),
        );
        for is_damaged in [false, true] {
            for (file, found) in files
                .iter()
                .zip(&found)
                .filter(|it| it.1.is_damaged == is_damaged)
            {
                for image in &found.images {
                    by_image.entry(without_detours(image)).or_insert(&**file);
                }
            }
        }
        Self(by_image)
    }

    pub(super) fn of(&self, image: &Path) -> Option<&'a Path> {
        if self.0.is_empty() {
            return None;
        }
        self.0.get(&without_detours(image)).copied()
    }
}

#[derive(Default)]
struct Described {
    images: Vec<PathBuf>,
    /// A damaged descriptor is taken to be its namesake's, so that the damage is reported.
    is_damaged: bool,
}

/// The images in which `file` lists frames.
fn images_of(file: &Path, limits: &Limits) -> Described {
    let bytes = limits.read(file).unwrap_or_default();
    let has_mark = has_mark(&bytes);
    if !has_mark && !may_be_unmarked(&bytes) {
        return Described::default();
    }
    let read = Descriptor::read(&bytes);
    let is_damaged = read.is_err();
    let written = match read {
        Ok(read) if !read.frames.is_empty() => {
            read.pages.into_iter().map(|page| page.image).collect_vec()
        }
        Err(_) if has_mark => vec![None],
        _ => Vec::new(),
    };
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let find = |written: Option<String>| {
        let names = image_candidates(written.as_deref(), &stem).into_iter();
        names
            .map(|name| file.with_file_name(name))
            .find(|path| path.is_file())
    };
    Described {
        images: written.into_iter().filter_map(find).collect_vec(),
        is_damaged,
    }
}

/// Whether it has a word that descriptors have. Parsing is slow, takes many times a file's size in
/// memory and happens on every run, and most JSON and XML among the sprites holds levels.
fn has_mark(bytes: &[u8]) -> bool {
    const MARKS: [&str; 8] = [
        "\"frames\"",
        "\"textures\"",
        "\"ATLAS\"",
        "<TextureAtlas",
        "<key>frames",
        "bounds:",
        "xy:",
        "TexturePacker",
    ];
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 14)]);
    bytes.len() <= 1 << 24 && MARKS.iter().any(|mark| start.contains(mark))
}

/// The plainer formats have no such word, and UTF-16 hides it.
fn may_be_unmarked(bytes: &[u8]) -> bool {
    let is_tree = matches!(bytes.trim_ascii_start(), [b'{' | b'[' | b'<', ..]);
    bytes.len() <= 1 << 18 && (!is_tree || bytes.len() <= 1 << 12)
}

/// `path` with each `..` resolved as text, so that two ways to one file are spelt alike.
pub(super) fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && direct.file_name().is_some() {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    direct
}
