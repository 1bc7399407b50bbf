//! One folder while it is being edited: what was last packed, and what can be undone.

use std::path::{Path, PathBuf};

use super::edit::Edit;
use super::rules_file::RulesFile;
use super::snapshot::{Outcome, Snapshot};
use crate::atlas::Compression;
use crate::format::Format;
use crate::host::{Error, ErrorKind, Result};
use crate::packer::Packer;

const CHANGED_MEANWHILE: &str = "Not saved, since another program has just changed the rules. They are shown now, so try again.";
const MOST_SAVES_TO_UNDO: usize = 1000;

pub(super) struct Session {
    root: PathBuf,
    pub packer: Packer,
    /// The last that packed.
    pub snapshot: Snapshot,
    /// Why the folder does not pack as it is now.
    pub failure: Option<String>,
    /// It goes up whenever the page has something new to show.
    pub version: u64,
    pub done: Vec<Save>,
    pub undone: Vec<Save>,
}

/// One replacement of a rules file.
pub(super) struct Save {
    pub label: &'static str,
    before: RulesFile,
    after: RulesFile,
}

impl Session {
    pub(super) fn open(root: &Path, cache: Option<&Path>) -> Result<Self> {
        // The module is made only to learn whether it can be.
        let packer = Packer::new(root).formats([Format::Rust, Format::Preview]);
        let packer = packer.thumbnails(false).compression(Compression::Fast);
        let packer = cache.into_iter().fold(packer, Packer::cache);
        let snapshot = Snapshot::read(&packer, root, None)?;
        Ok(Self {
            snapshot: snapshot.ok_or_else(|| Error::at(ErrorKind::Io, root, "was not packed"))?,
            root: root.to_owned(),
            packer,
            failure: None,
            version: 0,
            done: Vec::new(),
            undone: Vec::new(),
        })
    }

    /// Takes up what is on disk.
    pub(super) fn refresh(&mut self) {
        let read = Snapshot::read(&self.packer, &self.root, Some(&self.snapshot));
        let failure = read.as_ref().err().map(|error| self.explain(error));
        self.version += u64::from(failure != self.failure);
        self.failure = failure;
        if let Ok(Some(snapshot)) = read {
            self.snapshot = snapshot;
            self.version += 1;
        }
    }

    /// Saves `edit` if the folder packs with it. Gives what to tell the user, either way.
    pub(super) fn apply(&mut self, edit: &Edit) -> Result<Vec<String>, String> {
        let is_current =
            |file: &RulesFile| RulesFile::read(&self.root, &file.path).as_ref() == Ok(file);
        if self.failure.is_some() || !self.snapshot.files.iter().all(is_current) {
            self.refresh();
        }
        if let Some(failure) = &self.failure {
            return Err(format!(
                "Not saved, since the folder does not pack as it is: {failure}"
            ));
        }
        if edit.revision != self.snapshot.revision() {
            return Err(CHANGED_MEANWHILE.into());
        }
        let Some(draft) = edit.draft(&self.snapshot)? else {
            return Ok(vec!["The rules say so already.".into()]);
        };
        let mut files = self.snapshot.files.clone();
        let before = std::mem::replace(&mut files[draft.index], draft.file.clone());
        let breaks = |error: &Error| {
            format!(
                "Not saved, since the build would fail: {}",
                self.explain(error)
            )
        };
        let outcome = Snapshot::pack(&self.packer, files, None).map_err(|error| breaks(&error))?;
        let Outcome::Packed(after) = outcome else {
            self.refresh();
            return Err(CHANGED_MEANWHILE.into());
        };
        if let (None, Some(error)) = (&self.snapshot.misfit, &after.misfit) {
            return Err(breaks(error));
        }
        let mut notes = edit.report(&draft, &after)?;
        before.replace_with(&draft.file, &self.root)?;

        let new_warnings = after
            .warnings
            .iter()
            .filter(|it| !self.snapshot.warnings.contains(it));
        notes.extend(new_warnings.map(|warning| format!("Warning: {}", self.explain(warning))));
        if self.done.len() == MOST_SAVES_TO_UNDO {
            self.done.remove(0);
        }
        self.done.push(Save {
            label: edit.label(),
            before,
            after: draft.file,
        });
        self.undone.clear();
        self.snapshot = *after;
        self.version += 1;
        Ok(notes)
    }

    pub(super) fn undo(&mut self) -> Result<Vec<String>, String> {
        let label = revert(&mut self.done, &mut self.undone, &self.root)?;
        self.refresh();
        self.version += 1;
        Ok(vec![format!("Undid the change to `{label}`.")])
    }

    pub(super) fn redo(&mut self) -> Result<Vec<String>, String> {
        let label = revert(&mut self.undone, &mut self.done, &self.root)?;
        self.refresh();
        self.version += 1;
        Ok(vec![format!("Redid the change to `{label}`.")])
    }

    /// An error or a warning, without the folder's own path.
    pub(super) fn explain(&self, message: &impl ToString) -> String {
        let root = self.root.join("").display().to_string();
        let text = message.to_string();
        let lines = text
            .lines()
            .map(|line| line.strip_prefix(&root).unwrap_or(line));
        Vec::from_iter(lines).join("\n")
    }
}

/// Takes back the last save of `from`. Doing so is a save itself, which goes on `to`.
fn revert(from: &mut Vec<Save>, to: &mut Vec<Save>, root: &Path) -> Result<&'static str, String> {
    let Save {
        label,
        before,
        after,
    } = from.last().ok_or("There is no such edit.")?;
    after.replace_with(before, root)?;
    let label = *label;
    to.push(Save {
        label,
        before: after.clone(),
        after: before.clone(),
    });
    from.pop();
    Ok(label)
}
