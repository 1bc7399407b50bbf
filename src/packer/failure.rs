//! Tells an open preview that a later run has failed, so that it does not go stale without a word.
//!
//! A run may fail before it knows its atlas's name, such as on a broken `spritebake.json`. So a run
//! that writes a preview leaves its packer's hash in the hidden folder, and a failed run looks for that.

use std::fs;
use std::path::Path;

use super::builder::Packer;
use super::packed::Summary;
use crate::format::{FileNames, Format, OutputFile};
use crate::host::Error;
use crate::host::disk::{Condition, Delivery, OutputFolder, files_listed_in, hidden_folder};
use crate::output::preview;

/// It holds the packer's hash, and then the atlas's name.
const WRITER: &str = "preview-writer";

/// An error in either of these only leaves the preview as it is.
impl Packer {
    pub(super) fn sign_preview(&self, summary: &Summary, folder: &Path) {
        let name = &summary.name;
        if summary.files.contains(&preview_file(name)) {
            let path = hidden_folder(folder, name).join(WRITER);
            let _ = fs::write(path, self.signature() + name);
        }
    }

    /// Puts `error` into the preview that this packer last wrote into `folder`.
    pub(super) fn note_failure(&self, error: &Error, folder: &Path) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if let Ok(writer) = fs::read_to_string(entry.path().join(WRITER))
                && let Some(name) = writer.strip_prefix(&self.signature())
            {
                rewrite_preview(name, error, folder);
            }
        }
    }

    fn signature(&self) -> String {
        format!("{:032x} ", self.identity().0)
    }
}

fn rewrite_preview(name: &str, error: &Error, folder: &Path) -> Option<()> {
    let output = OutputFolder::lock(folder, name).ok()?;
    let file = preview_file(name);
    let path = folder.join(&file);
    if files_listed_in(&hidden_folder(folder, name)).get(&path) != Some(&Condition::Intact) {
        return None;
    }
    let html = preview::with_failure(&fs::read_to_string(path).ok()?, error)?;
    let files = [OutputFile {
        name: file,
        bytes: html.into_bytes(),
    }];
    output.write(Delivery::loose(&files)).ok().map(drop)
}

fn preview_file(name: &str) -> String {
    Format::Preview
        .file_names(&FileNames::new(name), 1)
        .concat()
}
