//! Images in a sprite folder that are really sheets, with a descriptor beside them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::file_digest::file_digest;
use super::job::Content;
use super::named_source::NamedSource;
use crate::format::{Descriptor, image_candidates};
use crate::host::cache::{Cache, Digest};
use crate::host::{Error, Limits, Result, WarningKind, Warnings, parallel};
use crate::input::sheet::Sheet;

/// A file in a sprite folder whose extension is that of some descriptor.
#[derive(Hash)]
pub(crate) struct MaybeDescriptor {
    path: PathBuf,
    digest: Digest,
}

impl MaybeDescriptor {
    /// Passes over what cannot be read, since most such files have nothing to do with us.
    pub(super) fn hash_all(paths: Vec<PathBuf>, limits: &Limits) -> Vec<Self> {
        let hash = |path: PathBuf| {
            let digest = file_digest(&limits.read(&path).ok()?);
            Some(Self { path, digest })
        };
        parallel::map(paths, hash).into_iter().flatten().collect()
    }

    /// For each of its pages, the paths at which the image may be, relative to it and best first.
    /// It has no pages unless it is a descriptor with frames.
    fn image_names(&self, limits: &Limits) -> Vec<Vec<String>> {
        let bytes = limits
            .read(&self.path)
            .ok()
            .filter(|bytes| is_worth_parsing(bytes));
        let read = bytes.and_then(|bytes| Descriptor::read(&bytes).ok());
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let pages = read
            .into_iter()
            .filter(|read| !read.frames.is_empty())
            .flat_map(|read| read.pages);
        pages
            .map(|page| image_candidates(page.image.as_deref(), &stem))
            .collect()
    }
}

/// Parsing takes many times a file's size in memory, and a large file among the sprites is more
/// often a level. So it must show a descriptor's mark near its start.
fn is_worth_parsing(bytes: &[u8]) -> bool {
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
    let has_mark = || {
        let start = String::from_utf8_lossy(&bytes[..4096]);
        MARKS.iter().any(|mark| start.contains(mark))
    };
    bytes.len() <= 1 << 18 || bytes.len() <= 1 << 24 && has_mark()
}

/// `path` with each `..` resolved as text, so that two ways to one file are spelt alike.
fn without_detours(path: &Path) -> PathBuf {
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

/// For each source, the descriptor that it is a page of, if there is one.
fn descriptors_of<'d>(
    sources: &[NamedSource],
    files: &'d [MaybeDescriptor],
    limits: &Limits,
    cache: &Cache,
) -> Vec<Option<&'d Path>> {
    let names = |file: &MaybeDescriptor| {
        let key = Digest::of("image names").value(file);
        cache
            .value_or(key, || Result::<_>::Ok(file.image_names(limits)))
            .unwrap_or_default()
    };
    let pages = parallel::map(files, names);
    let mut descriptors = vec![None; sources.len()];
    if pages.iter().all(Vec::is_empty) {
        return descriptors;
    }
    let on_disk = sources.iter().enumerate();
    let on_disk = on_disk.filter(|(_, each)| matches!(each.source.content, Content::OnDisk));
    let index_of: HashMap<_, _> = on_disk
        .map(|(index, each)| (without_detours(&each.source.path), index))
        .collect();

    for (file, pages) in files.iter().zip(pages) {
        for names in pages {
            let mut paths = names.iter().map(|name| file.path.with_file_name(name));
            if let Some(&index) = paths
                .find(|path| path.is_file())
                .and_then(|path| index_of.get(&without_detours(&path)))
            {
                descriptors[index].get_or_insert(&*file.path);
            }
        }
    }
    descriptors
}

/// Warns of each image that is packed whole though a descriptor lists its frames.
pub(super) fn warn_of_uncut_sheets(
    sources: &[NamedSource],
    files: &[MaybeDescriptor],
    limits: &Limits,
    cache: &Cache,
    warnings: &mut Warnings,
) {
    let mut seen = HashSet::new();
    for (source, descriptor) in sources
        .iter()
        .zip(descriptors_of(sources, files, limits, cache))
    {
        let Some(descriptor) = descriptor else {
            continue;
        };
        let rules = &source.rules.file;
        if rules.sheet.is_none() && rules.grid.is_none() && seen.insert(descriptor) {
            let descriptor = descriptor.file_name().unwrap_or_default().to_string_lossy();
            source.warn(warnings, WarningKind::UncutSheet.says(format_args!(
                "is packed as one sprite, though {descriptor:?} lists frames in it; give it a rule \
                 with `sheet` on to cut it up or off to keep it whole, or `exclude` it if it is only an export"
            )));
        }
    }
}

/// Replaces each image that has `sheet` on with its frames. If its descriptor has more pages, their
/// frames come with it, and their own files are left out. Gives the files that were read.
pub(super) fn cut_sheets(
    sources: &mut Vec<NamedSource>,
    files: &[MaybeDescriptor],
    limits: &Limits,
    warnings: &mut Warnings,
) -> Result<Vec<PathBuf>> {
    let descriptors = descriptors_of(sources, files, limits, &Cache::default());
    let (mut frames, mut read, mut errors) = (Vec::new(), BTreeSet::new(), Vec::new());
    for (image, descriptor) in sources.iter().zip(descriptors) {
        if image.rules.file.sheet != Some(true)
            || read.contains(&without_detours(&image.source.path))
        {
            continue;
        }
        match open_sheet(image, descriptor, files, limits) {
            Ok(sheet) => {
                let names = sheet.sprite_names();
                if !image.rules.is_quiet() {
                    warnings.append(sheet.findings());
                    warnings.extend(names.warning);
                }
                frames.extend(image.frames_of(&sheet, names.names, limits));
                read.extend(
                    sheet
                        .files()
                        .iter()
                        .chain([&image.source.path])
                        .map(|file| without_detours(file)),
                );
            }
            Err(error) => errors.push(error),
        }
    }
    sources.retain(|each| {
        let is_page = read.contains(&without_detours(&each.source.path));
        if is_page && let Some(companion) = each.companions.first() {
            errors.push(companion.source.bad_input(
                "goes with an image that `sheet` cuts up, but only whole files and grids can have maps and drawn scales",
            ));
        }
        !is_page
    });
    Error::gather(errors)?;
    sources.extend(frames);
    Ok(Vec::from_iter(read))
}

/// `descriptor` is the one that names `image`, if any does.
fn open_sheet(
    image: &NamedSource,
    descriptor: Option<&Path>,
    files: &[MaybeDescriptor],
    limits: &Limits,
) -> Result<Arc<Sheet>> {
    let open = |descriptor: &Path| Sheet::open_with_limits(descriptor, limits);
    let Some(descriptor) = descriptor else {
        // A namesake that cannot be read is the likely cause.
        let stem = image.source.path.with_extension("");
        let mut namesakes = files
            .iter()
            .filter(|file| file.path.with_extension("") == stem);
        return Err(namesakes
            .find_map(|file| open(&file.path).err())
            .unwrap_or_else(|| {
                image.bad_input(
                    "has `sheet` on, but no descriptor in the sprite folder lists frames in it",
                )
            }));
    };
    let sheet = open(descriptor)?;
    sheet.check_source_sizes().map(|()| Arc::new(sheet))
}
