//! The sources and the rules that one sprite folder gives.

use std::path::{Path, PathBuf};

use super::job::{Content, Source};
use super::walk::{self, Found, Skipped};
use crate::atlas::{CollectVec, name, sort};
use crate::host::{Error, Limits, Result};
use crate::options::rules::{RULES_FILE, RuleBook, Scope};
use crate::options::settings::{Environment, SettingsFile};

/// A folder's files, under names that start with its prefix.
pub(super) struct Folder {
    pub sources: Vec<Source>,
    /// The files that are no images, and may be fonts or maps.
    pub others: Vec<Source>,
    pub skipped: Vec<Skipped>,
    pub descriptors: Vec<PathBuf>,
    /// Every file that will be read.
    pub files: Vec<PathBuf>,
    /// The rules files, each folder's before its subfolders'.
    scopes: Vec<Scope>,
}

impl Folder {
    /// `input` is the folder's index among the builder's inputs.
    pub(super) fn list(
        input: usize,
        path: &Path,
        prefix: &str,
        reads_svg: bool,
        limits: &Limits,
        environment: &Environment,
    ) -> Result<Self> {
        let prefix = name::normalise(prefix);
        let prefixed = |relative: &str| name::join(prefix.trim_matches('/'), relative);
        let mut listing = walk::walk(path, reads_svg, limits)?;
        let top = path.join(RULES_FILE);
        let is_listed = listing.rules_files.iter().any(|found| found.path == top);
        if environment.drafts.contains_key(&top) && !is_listed {
            let (path, relative) = (top, RULES_FILE.to_owned());
            listing.rules_files.push(Found { path, relative });
        }

        let mut files = listing.link_targets;
        let read = listing.art.iter().chain(&listing.rules_files);
        files.extend(read.map(|found| found.path.clone()));
        for skipped in &mut listing.skipped {
            skipped.name = prefixed(&skipped.name);
        }
        let source = |Found { path, relative }| Source {
            input,
            path,
            full_name: prefixed(&relative),
            label: relative,
            scale: None,
            content: Content::OnDisk,
        };
        sort::by_key(&mut listing.rules_files, |found| {
            found.relative.matches('/').count()
        });
        let scopes = listing.rules_files.into_iter().map(|found| Scope {
            folder: name::split(&prefixed(&found.relative)).0.to_owned(),
            file: Some(found.path),
            input: Some(input),
        });
        Ok(Self {
            sources: listing.art.into_iter().map(source).collect_vec(),
            others: listing.others.into_iter().map(source).collect_vec(),
            skipped: listing.skipped,
            descriptors: listing.descriptors,
            files,
            scopes: scopes.collect_vec(),
        })
    }

    /// Adds the rules of each `spritebake.json` to `book`. `top` is the file at the top of the
    /// first folder, if this is that folder; it has been read already, for its options.
    pub(super) fn add_rules(
        &self,
        mut top: Option<SettingsFile>,
        book: &mut RuleBook,
        environment: &Environment,
    ) -> Result<()> {
        let added = self.scopes.iter().map(|scope| {
            // The top file comes first, since no other has fewer folders above it.
            let file = match top.take() {
                Some(top) => top,
                None => read_without_options(scope, environment)?,
            };
            book.add(&file.includes, file.rules, scope.clone())
        });
        Error::all(added).map(drop)
    }
}

fn read_without_options(scope: &Scope, environment: &Environment) -> Result<SettingsFile> {
    let file = scope
        .file
        .as_deref()
        .map(|file| SettingsFile::read(file, environment))
        .transpose()?
        .unwrap_or_default();
    match &file.first_option {
        None => Ok(file),
        Some(key) => Err(scope.error(format_args!(
            "`{key}` is an option of the whole atlas, so it belongs in the {RULES_FILE} at the top of \
             the first folder; this file can hold `rules`, `include` and `exclude`"
        ))),
    }
}
