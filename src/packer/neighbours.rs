//! Notices atlases of one build script that get in each other's way, though their names differ.
//!
//! It goes by what this process has written. The lists in the output folder would also hold atlases
//! that the script has since renamed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::packed::Summary;
use crate::error::{Error, Result};
use crate::runtime::AtlasId;

static WRITTEN: Mutex<Vec<Written>> = Mutex::new(Vec::new());

struct Written {
    folder: PathBuf,
    name: String,
    /// In lower case, since some file systems ignore case.
    files: HashSet<String>,
}

/// Records the atlas that has just been written into `folder`. It is an error if it has replaced
/// a file of an earlier one, as the page of `level-0` does the first page of `level`.
pub(super) fn check_neighbours(summary: &mut Summary, folder: &Path) -> Result<()> {
    let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
    let name = &summary.name;
    for other in written.iter() {
        // Two packers of one name are refused in `cargo.rs`.
        if other.folder != folder || other.name.to_lowercase() == name.to_lowercase() {
            continue;
        }
        let both = format!("the atlases {:?} and {name:?}", other.name);
        let is_shared = |file: &&String| other.files.contains(&file.to_lowercase());
        if let Some(file) = summary.files.iter().find(is_shared) {
            return Err(Error::options(format_args!(
                "{both} both write {file}; give one of them another `name`"
            )));
        }
        // Only a warning, since a game that keeps its atlases apart by itself needs no ids.
        if AtlasId::from_name(&other.name) == AtlasId::from_name(name) {
            summary.warnings.push(format!(
                "{both} have the same `AtlasId`, so their frames cannot be told apart; \
                 give one of them another `name`"
            ));
        }
    }
    written.push(Written {
        folder: folder.to_owned(),
        name: name.clone(),
        files: summary
            .files
            .iter()
            .map(|file| file.to_lowercase())
            .collect(),
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::error::Result;
    use crate::packer::Packer;
    use crate::pixels::Image;
    use crate::runtime::Size;
    use crate::settings::Environment;

    /// The warnings of the last of `packers`, which one build script runs.
    fn build(packers: [Packer; 2]) -> Result<String> {
        let folder = tempfile::tempdir().unwrap();
        let environment = Environment {
            is_build_script: true,
            ..Environment::default()
        };
        let [first, second] = packers.map(|packer| packer.pack_in(&environment, folder.path()));
        first.and(second).map(|summary| summary.warnings.concat())
    }

    fn named(name: &str, shade: u8) -> Packer {
        let image = Image::from_rgba(Size::new(1, 1), vec![shade, 0, 0, 255]).unwrap();
        Packer::empty().sprite("a", image).name(name)
    }

    #[test]
    fn atlases_with_one_id_get_a_warning() {
        let warnings = build([named("x", 1), named("x-0", 2)]).unwrap();
        assert!(
            warnings.contains(r#""x" and "x-0" have the same"#),
            "{warnings}"
        );
        assert_eq!(build([named("x", 1), named("x-1", 2)]).unwrap(), "");
        assert_eq!(build([named("x", 1), named("x", 1)]).unwrap(), "");
    }

    #[test]
    fn atlases_that_write_one_file_are_refused() {
        for (first, second) in [
            (named("x", 1).numbered_pages(true), "x-0"),
            (named("x", 1).normal_map("_n"), "X_n"),
            (named("x", 1).scales([1.0, 2.0]), "x@2x"),
        ] {
            let error = build([first, named(second, 2)]).unwrap_err().to_string();
            assert!(
                error.contains(&format!("both write {second}.png")),
                "{error}"
            );
        }
    }
}
