//! Puts the cut form of each sheet in its place among the sources, and can take that back.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::cutter::{Cut, Cutter};
use super::descriptors::Descriptors;
use crate::atlas::CollectVec;
use crate::host::{Error, Limits, Result, Warning, WarningKind, Warnings};
use crate::input::gather::named_source::NamedSource;
use crate::input::level::Catalogue;

pub(in crate::input::gather) struct CutSheets {
    pub sources: Vec<NamedSource>,
    pub default_cuts: Vec<DefaultCut>,
    /// The descriptors and pages that were read.
    pub files: Vec<PathBuf>,
}

/// A cut that no rule asked for. It must not stop a build that works with the image whole.
pub(crate) struct DefaultCut {
    /// The sources that it gave.
    range: Range<usize>,
    /// The image, and the other pages of its sheet.
    whole: Vec<NamedSource>,
    descriptor: Option<PathBuf>,
}

/// `descriptor_files` are those in the sprite folders that may be descriptors.
pub(in crate::input::gather) fn cut_sheets(
    sources: Vec<NamedSource>,
    tiles: &Catalogue,
    descriptor_files: &[PathBuf],
    limits: &Limits,
    warnings: &mut Warnings,
) -> Result<CutSheets> {
    let descriptors = Descriptors::among(descriptor_files, limits);
    let mut cutter = Cutter::new(&sources, &descriptors, limits, warnings);
    let (mut cuts, mut errors, mut is_page) = (Vec::new(), Vec::new(), vec![false; sources.len()]);
    for (index, image) in sources.iter().enumerate() {
        let descriptor = descriptors.of(&image.source.path);
        let is_first_page = !std::mem::replace(&mut is_page[index], true);
        match is_first_page
            .then(|| match tiles.uses.get(&index) {
                Some(uses) => Some(Ok(cutter.for_tiles(index, uses))),
                None => cutter.cut(index, descriptor),
            })
            .flatten()
        {
            Some(Ok(mut cut)) => {
                cut.other_pages.retain(|&page| page != index);
                cut.other_pages
                    .iter()
                    .for_each(|&page| is_page[page] = true);
                cuts.push((index, cut));
            }
            Some(Err(error)) if is_asked_for(image) => errors.push(error),
            Some(Err(error)) => image.warn(cutter.warnings, stays_whole(image, descriptor, &error)),
            None => {}
        }
    }
    Error::gather(errors)?;
    let files = cutter.files;
    Ok(replace(sources, cuts, files))
}

fn replace(sources: Vec<NamedSource>, cuts: Vec<(usize, Cut)>, files: Vec<PathBuf>) -> CutSheets {
    let mut default_cuts = Vec::new();
    if cuts.is_empty() {
        return CutSheets {
            sources,
            default_cuts,
            files,
        };
    }
    let (mut left, mut cut_at) = (sources.into_iter().map(Some).collect_vec(), HashMap::new());
    for (index, cut) in cuts {
        let pages = [&index].into_iter().chain(&cut.other_pages);
        cut_at.insert(
            index,
            (
                pages.filter_map(|&page| left[page].take()).collect_vec(),
                cut,
            ),
        );
    }
    let mut sources = Vec::new();
    for (index, uncut) in left.into_iter().enumerate() {
        sources.extend(uncut);
        if let Some((whole, mut cut)) = cut_at.remove(&index) {
            let (range, descriptor) = (
                sources.len()..sources.len() + cut.sources.len(),
                cut.descriptor,
            );
            sources.append(&mut cut.sources);
            if whole.first().is_some_and(|image| !is_asked_for(image)) {
                default_cuts.push(DefaultCut {
                    range,
                    whole,
                    descriptor,
                });
            }
        }
    }
    CutSheets {
        sources,
        default_cuts,
        files,
    }
}

/// Whether a rule counts on the cut.
fn is_asked_for(image: &NamedSource) -> bool {
    image.rules.file.sheet == Some(true) || !image.rules.sheet_entries().is_empty()
}

fn stays_whole(image: &NamedSource, descriptor: Option<&Path>, cause: &Error) -> Warning {
    let how = match descriptor.and_then(Path::file_name) {
        Some(descriptor) => format!("into the frames of {:?}", descriptor.to_string_lossy()),
        None => "as its name says".to_owned(),
    };
    let cause = cause.as_seen_from(&image.source.path, descriptor);
    WarningKind::UncutSheet.says(format_args!(
        "stays one sprite, since it cannot be cut {how}: {cause}. With `sheet` off, a rule keeps it whole without this warning"
    ))
}

impl DefaultCut {
    /// Whether `error` names one of its files.
    pub(crate) fn is_named_in(&self, error: &Error) -> bool {
        let files = self.whole.iter().flat_map(NamedSource::files);
        let mut own = files
            .map(|it| &*it.source.path)
            .chain(self.descriptor.as_deref());
        own.any(|own| error.paths().any(|path| path == own))
    }

    pub(crate) fn warn(&self, cause: &Error, warnings: &mut Warnings) {
        let image = &self.whole[0];
        image.warn(
            warnings,
            stays_whole(image, self.descriptor.as_deref(), cause),
        );
    }

    /// `sources` as they would be without the `cuts`, which are in their order.
    pub(crate) fn undo<'a>(
        cuts: impl Iterator<Item = &'a Self>,
        sources: &[NamedSource],
    ) -> Vec<NamedSource> {
        let (mut undone, mut done) = (Vec::new(), 0);
        for cut in cuts {
            undone.extend_from_slice(&sources[done..cut.range.start]);
            undone.extend_from_slice(&cut.whole);
            done = cut.range.end;
        }
        undone.extend_from_slice(&sources[done..]);
        undone
    }
}
