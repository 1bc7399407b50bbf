//! Images in a sprite folder that are really sheets, with a descriptor beside them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::input::Content;
use super::select::{NamedSource, file_digest};
use crate::cache::{Cache, Digest};
use crate::error::Result;
use crate::format::{Descriptor, image_candidates};
use crate::limits::Limits;
use crate::warnings::Warnings;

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
        paths.into_par_iter().filter_map(hash).collect()
    }

    /// For each of its pages, the paths at which the image may be, relative to it and best first.
    /// It has no pages unless it is a descriptor with frames.
    fn image_names(&self, limits: &Limits) -> Vec<Vec<String>> {
        let read = limits
            .read(&self.path)
            .ok()
            .and_then(|bytes| Descriptor::read(&bytes).ok());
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

/// The descriptor of each source that is a page of one, by the source's place.
pub(super) fn descriptors_of<'d>(
    sources: &[NamedSource],
    files: &'d [MaybeDescriptor],
    limits: &Limits,
    cache: &Cache,
) -> BTreeMap<usize, &'d Path> {
    let names = |file: &MaybeDescriptor| {
        let key = Digest::of("image names").value(file);
        cache
            .value_or(key, || Result::<_>::Ok(file.image_names(limits)))
            .unwrap_or_default()
    };
    let pages: Vec<_> = files.par_iter().map(names).collect();
    if pages.iter().all(Vec::is_empty) {
        return BTreeMap::new();
    }
    let on_disk = sources.iter().enumerate();
    let on_disk = on_disk.filter(|(_, each)| matches!(each.source.content, Content::OnDisk));
    let place_of: HashMap<_, _> = on_disk
        .map(|(place, each)| (&each.source.path, place))
        .collect();

    let mut descriptors = BTreeMap::new();
    for (file, pages) in files.iter().zip(pages) {
        for names in pages {
            let mut paths = names.iter().map(|name| file.path.with_file_name(name));
            if let Some(&place) = paths
                .find(|path| path.is_file())
                .and_then(|path| place_of.get(&path))
            {
                descriptors.entry(place).or_insert(&*file.path);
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
    for (place, descriptor) in descriptors_of(sources, files, limits, cache) {
        let (source, rules) = (&sources[place], &sources[place].rules.file);
        if rules.sheet.is_none() && rules.grid.is_none() && seen.insert(descriptor) {
            let descriptor = descriptor.file_name().unwrap_or_default().to_string_lossy();
            source.warn(warnings, format_args!(
                "is packed as one sprite, though {descriptor:?} lists frames in it; give it a rule \
                 with `sheet` on to cut it up, or off to keep it whole"
            ));
        }
    }
}
