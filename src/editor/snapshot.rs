//! The folder as one run saw it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::catalogue::Catalogue;
use super::rules_file::RulesFile;
use super::written_rule::WrittenRule;
use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Result};
use crate::options::rules::RULES_FILE;
use crate::output::preview;
use crate::packer::{Packed, Packer};

/// Browsers draw no larger picture.
const LARGEST_PAGE: u32 = 16384;

pub(super) struct Snapshot {
    /// The first is that of the top folder, which need not exist.
    pub files: Vec<RulesFile>,
    /// In rising order of precedence, as the catalogue numbers them.
    pub rules: Vec<Option<WrittenRule>>,
    pub catalogue: Catalogue,
    /// As JSON, for the page's script.
    pub atlas: String,
    pub pages: Vec<PageImage>,
    pub warnings: Vec<String>,
    pub digest: Digest,
    /// Why the art does not fit its own pages, if it was packed on larger ones. A long strip may
    /// not, until the editor has cut it.
    pub misfit: Option<Error>,
}

pub(super) struct PageImage {
    /// It holds a hash, so the browser need not load a page that an edit has left as it was.
    pub route: String,
    pub png: Vec<u8>,
}

pub(super) enum Outcome {
    Packed(Box<Snapshot>),
    /// The art and the rules have the hash that was known.
    Unchanged,
    /// The folder has these rules files, and not those that were given.
    OtherFiles(Vec<PathBuf>),
}

impl Snapshot {
    /// The folder `root` as it is on disk. It is `None` if that is as `last` saw it.
    pub(super) fn read(packer: &Packer, root: &Path, last: Option<&Self>) -> Result<Option<Self>> {
        const ATTEMPTS: usize = 4;
        let known = last.iter().flat_map(|last| &last.files[1..]);
        let mut paths = vec![root.join(RULES_FILE)];
        paths.extend(known.map(|file| file.path.clone()));
        for _ in 0..ATTEMPTS {
            let files = Error::all(paths.iter().map(|path| RulesFile::read(root, path)))?;
            let known = last
                .filter(|last| last.files == files)
                .map(|last| last.digest);
            match Self::pack(packer, files, known)? {
                Outcome::Packed(snapshot) => return Ok(Some(*snapshot)),
                Outcome::Unchanged => return Ok(None),
                Outcome::OtherFiles(found) => paths = found,
            }
        }
        Err(Error::at(
            ErrorKind::Io,
            root,
            "its rules files keep coming and going",
        ))
    }

    /// Packs as if the rules files were `files`.
    pub(super) fn pack(
        packer: &Packer,
        files: Vec<RulesFile>,
        known: Option<Digest>,
    ) -> Result<Outcome> {
        let catalogue = Arc::new(Mutex::new(Catalogue::default()));
        let filled = Arc::clone(&catalogue);
        let packer = packer.clone().on_loaded(move |inputs, loaded, plan| {
            *filled.lock().unwrap_or_else(PoisonError::into_inner) =
                Catalogue::of(inputs, loaded, plan);
        });
        let drafts = files
            .iter()
            .filter_map(|it| Some((it.path.clone(), it.bytes.clone()?)));
        let drafts = BTreeMap::from_iter(drafts);
        let (trial, misfit) = match packer.try_drafts(drafts.clone(), known) {
            Err(error) if error.kind() == ErrorKind::DoesNotFit => {
                let roomy = packer.max_size(LARGEST_PAGE, LARGEST_PAGE);
                let trial = roomy.try_drafts(drafts, known).map_err(|_| error.clone());
                (trial?, Some(error))
            }
            trial => (trial?, None),
        };

        let top = &files[0].path;
        let root = top.parent().unwrap_or(top);
        let mut found = trial.rules_files;
        // The list also has the targets of links, by their real paths.
        found.retain(|path| path != top && path.starts_with(root));
        found.sort();
        found.dedup();
        found.insert(0, top.clone());
        if !found.iter().eq(files.iter().map(|file| &file.path)) {
            return Ok(Outcome::OtherFiles(found));
        }
        let Some(packed) = trial.packed else {
            return Ok(Outcome::Unchanged);
        };
        let catalogue =
            std::mem::take(&mut *catalogue.lock().unwrap_or_else(PoisonError::into_inner));
        let (atlas, pages) = preview_of(&packed);
        Ok(Outcome::Packed(Box::new(Self {
            rules: WrittenRule::all(&catalogue.places, &files),
            atlas,
            pages,
            warnings: packed.warnings().to_vec(),
            digest: trial.digest,
            misfit,
            catalogue,
            files,
        })))
    }

    /// It differs once any rules file does, so an edit can say which rules it was made for.
    pub(super) fn revision(&self) -> String {
        format!("{:032x}", Digest::of("rules").value(&self.files).0)
    }

    /// Each rule that an edit can go into, with its number.
    pub(super) fn written_rules(&self) -> impl Iterator<Item = (usize, &WrittenRule)> {
        let numbered = self.rules.iter().enumerate();
        numbered.filter_map(|(number, rule)| Some((number, rule.as_ref()?)))
    }

    pub(super) fn rule(&self, number: usize) -> Option<&WrittenRule> {
        self.rules.get(number)?.as_ref()
    }
}

/// The preview's JSON and its pages.
fn preview_of(packed: &Packed) -> (String, Vec<PageImage>) {
    let file = packed.file(&format!("{}.html", packed.name()));
    let html = String::from_utf8_lossy(file.unwrap_or_default());
    let (json, pngs) = preview::contents(&html);
    let page = |base64: &str| PageImage {
        route: format!(
            "page/{:032x}",
            Digest::of("page").bytes(base64.as_bytes()).0
        ),
        png: BASE64_STANDARD.decode(base64).unwrap_or_default(),
    };
    (json.to_owned(), pngs.map(page).collect())
}
