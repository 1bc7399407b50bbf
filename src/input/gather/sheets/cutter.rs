//! Decides how one image is cut.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::descriptors::{Descriptors, without_detours};
use super::frames::frames_of;
use crate::atlas::{CollectVec, name};
use crate::host::{Error, Limits, Result, Warning, WarningKind, Warnings};
use crate::input::gather::extensions::DESCRIPTORS;
use crate::input::gather::job::Content;
use crate::input::gather::named_source::NamedSource;
use crate::input::level::ImageUses;
use crate::input::sheet::Sheet;
use crate::options::rules::split_marker;

/// What takes the place of one image.
pub(super) struct Cut {
    pub sources: Vec<NamedSource>,
    /// The indexes of the other pages among the sources.
    pub other_pages: Vec<usize>,
    pub descriptor: Option<PathBuf>,
}

pub(super) struct Cutter<'a> {
    sources: &'a [NamedSource],
    descriptors: &'a Descriptors<'a>,
    limits: &'a Limits,
    index_of_path: OnceCell<HashMap<PathBuf, usize>>,
    /// For each name in lower case, how many sources have it, lie below it or are numbered after it.
    users_of_name: OnceCell<HashMap<String, usize>>,
    /// The descriptors and pages that were read.
    pub files: Vec<PathBuf>,
    pub warnings: &'a mut Warnings,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(
        sources: &'a [NamedSource],
        descriptors: &'a Descriptors<'a>,
        limits: &'a Limits,
        warnings: &'a mut Warnings,
    ) -> Self {
        Self {
            sources,
            descriptors,
            limits,
            index_of_path: OnceCell::new(),
            users_of_name: OnceCell::new(),
            files: Vec::new(),
            warnings,
        }
    }

    /// It is `None` if the source at `index` is no sheet, or if a rule says how to treat it.
    pub(super) fn cut(&mut self, index: usize, descriptor: Option<&Path>) -> Option<Result<Cut>> {
        let image = &self.sources[index];
        let descriptor = descriptor.filter(|_| matches!(image.source.content, Content::OnDisk));
        match (image.rules.file.sheet, descriptor) {
            _ if image.grid_font().is_some() => None,
            (Some(false), _) => None,
            (Some(true), Some(descriptor)) => self.by_descriptor(image, descriptor).transpose(),
            (Some(true), None) => self
                .by_marker(image)
                .or_else(|| Some(Err(self.why_not(image)))),
            (None, _)
                if image.is_cut()
                    || image.is_nine_patch
                    || image.rules.sprite.nine_slice.is_some() =>
            {
                None
            }
            (None, Some(descriptor)) => match self.namesake_of(index) {
                Some(other) => Some(Err(image.bad_input(format_args!(
                    "{:?} has the same name; `exclude` the image if it is only an export",
                    name::split(&other.source.label).1
                )))),
                None => self.by_descriptor(image, descriptor).transpose(),
            },
            (None, None) => self.by_marker(image),
        }
    }

    /// Cuts the source at `index` for the level editors that use it. A rule of the user's wins, and
    /// then whatever else their maps show is added to its sprites.
    pub(super) fn for_tiles(&mut self, index: usize, uses: &ImageUses) -> Cut {
        let (image, most_sprites) = (&self.sources[index], self.limits.max_sprites);
        let is_ruled = image.is_cut()
            || image.grid_font().is_some()
            || image.rules.file.sheet == Some(false)
            || image.is_nine_patch
            || image.rules.sprite.nine_slice.is_some();
        let mut sheet = image.clone();
        if uses.cuts() && !is_ruled {
            sheet.declare_cut(uses.grid(), Some(uses.own_cut(most_sprites)));
        } else {
            if let Some(Ok(mut marked)) = self.by_marker(image).filter(|_| !is_ruled) {
                sheet = marked.sources.remove(0);
            }
            let grid = sheet.grid().filter(|_| sheet.rules.file.regions.is_none());
            if grid.is_some_and(|grid| uses.is_miscounted_by(grid)) {
                let file = uses.file.file_name().unwrap_or_default().to_string_lossy();
                image.warn(self.warnings, Warning::from(format!(
                    "has a `grid` rule that numbers its cells otherwise than {file:?} does; without the rule it is cut as that editor cuts it"
                )));
            }
            let is_whole = !sheet.is_cut() && sheet.grid_font().is_none();
            let additions = uses.additions_to(grid, is_whole, most_sprites);
            sheet.declare_cut(sheet.declared_grid.clone().as_ref(), Some(additions));
        }
        Cut {
            sources: vec![sheet],
            other_pages: Vec::new(),
            descriptor: Some(uses.file.clone()),
        }
    }

    /// It is `None` if only another page of the sheet has a rule for cutting, which then decides.
    fn by_descriptor(&mut self, image: &NamedSource, descriptor: &Path) -> Result<Option<Cut>> {
        let sheet = Arc::new(Sheet::open_to_cut(descriptor, self.limits)?);
        self.files.extend_from_slice(sheet.files());
        let index_of = self.index_of_path.get_or_init(|| {
            let paths = self
                .sources
                .iter()
                .map(|it| without_detours(&it.source.path));
            paths.zip(0..).collect()
        });
        let index_of = |page: Option<&Path>| index_of.get(&without_detours(page?)).copied();
        let indexes = sheet.page_files().map(index_of).collect_vec();
        let pages = indexes
            .iter()
            .map(|it| it.map(|it| &self.sources[it]))
            .collect_vec();
        let is_ruled = |page: &NamedSource| page.rules.file.sheet.is_some() || page.is_cut();
        if !is_ruled(image) && pages.iter().flatten().any(|page| is_ruled(page)) {
            return Ok(None);
        }
        let names = sheet.sprite_names();
        let sources = frames_of(
            image,
            &sheet,
            names.names,
            &pages,
            self.descriptors,
            self.limits,
        )?;
        if !image.rules.is_quiet() {
            let has_maps = image.companions.iter().any(|it| it.map.is_some());
            let mut findings = sheet.findings().clone();
            findings.retain_kinds(|kind| !has_maps || *kind != WarningKind::OnlyColoursRead);
            self.warnings.append(&findings);
            self.warnings.extend(names.warning);
        }
        Ok(Some(Cut {
            sources,
            other_pages: indexes.into_iter().flatten().collect_vec(),
            descriptor: Some(descriptor.to_owned()),
        }))
    }

    fn by_marker(&self, image: &NamedSource) -> Option<Result<Cut>> {
        let stem = image.unscaled_stem();
        let (start, marker) = split_marker(&stem)?;
        let is_file = matches!(image.source.content, Content::OnDisk | Content::Encoded(_));
        let still = image
            .header
            .filter(|it| is_file && it.pixels == it.size.area())?;
        let grid = marker.grid(still.size, image.source.scale.map_or(1.0, |it| it.0))?;
        let mut sheet = image.clone();
        // A rule may have given it a name without the marker.
        if let Some(plain) = image.name.strip_suffix(&stem[start.len()..])
            && name::fault(plain).is_none()
            && self.users_of_name().get(&plain.to_lowercase()) <= Some(&1)
        {
            sheet.name = plain.to_owned();
        }
        Some(grid.map_err(|cause| image.bad_input(cause)).map(|grid| {
            sheet.declare_cut(Some(&grid), None);
            Cut {
                sources: vec![sheet],
                other_pages: Vec::new(),
                descriptor: None,
            }
        }))
    }

    fn users_of_name(&self) -> &HashMap<String, usize> {
        self.users_of_name.get_or_init(|| {
            let mut users = HashMap::new();
            for source in self.sources {
                let whole = source.name.to_lowercase();
                let unnumbered =
                    whole.trim_end_matches(|it: char| it.is_ascii_digit() || "_-. ()".contains(it));
                let plain = split_marker(&whole).map_or(unnumbered, |(plain, _)| plain);
                let folders = whole.match_indices('/').map(|(at, _)| &whole[..at]);
                for name in folders
                    .chain([plain])
                    .chain((plain != whole).then_some(&*whole))
                {
                    *users.entry(name.to_owned()).or_default() += 1;
                }
            }
            users
        })
    }

    /// Such as the Aseprite file that the source at `index` was exported from. A folder's files are
    /// sorted, so all that start with one stem and a dot lie side by side.
    fn namesake_of(&self, index: usize) -> Option<&'a NamedSource> {
        let image = &self.sources[index];
        let start = format!("{}.", image.stem());
        let is_near = |it: &&NamedSource| it.source.full_name.starts_with(&start);
        let earlier = self.sources[..index].iter().rev().take_while(is_near);
        let mut near = earlier.chain(self.sources[index + 1..].iter().take_while(is_near));
        near.find(|it| it.name == image.name)
    }

    /// The error for an image that has `sheet` on, but does not say how to cut it.
    fn why_not(&self, image: &NamedSource) -> Error {
        // A namesake that cannot be read is the likely cause.
        let namesakes = DESCRIPTORS
            .split(' ')
            .map(|it| image.source.path.with_extension(it));
        let mut faults = namesakes
            .filter(|it| it.is_file())
            .map(|it| Sheet::open_to_cut(&it, self.limits));
        faults.find_map(Result::err).unwrap_or_else(|| {
            image.bad_input(
                "has `sheet` on, but no descriptor in the sprite folder lists frames in it",
            )
        })
    }
}
