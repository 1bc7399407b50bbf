//! The atlases that one build script has written so far.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::packed::Summary;
use crate::atlas::CollectVec;
use crate::host::cache::Digest;
use crate::host::disk::Neighbours;
use crate::host::{Error, Result};
use crate::runtime::AtlasId;

static CLAIMS: Mutex<Vec<Claim>> = Mutex::new(Vec::new());

/// A packer's hold on a name in an output folder.
#[derive(Clone, PartialEq)]
pub(super) struct Claim {
    pub folder: PathBuf,
    pub name: String,
    pub packer: Digest,
}

impl Claim {
    /// Calls `write` with the script's other atlases, unless another packer has this name. After a
    /// failure the name is free again, so that the script can fall back on another packer.
    pub(super) fn hold(
        self,
        write: impl FnOnce(&Neighbours) -> Result<Summary>,
    ) -> Result<Summary> {
        let (others, name) = (self.enter()?, &self.name);
        // Only a warning, since a game that keeps its atlases apart by itself needs no ids.
        let has_same_id = |other: &&String| AtlasId::from_name(other) == AtlasId::from_name(name);
        let warning = others.iter().find(has_same_id).map(|other| {
            format!(
                "the atlases {other:?} and {name:?} have the same `AtlasId`, so their frames \
                 cannot be told apart; give one of them another `name`"
            )
        });
        let mut summary = write(&Neighbours::Only(others))
            .inspect_err(|_| claims().retain(|claim| *claim != self))?;
        summary.warnings.extend(warning);
        Ok(summary)
    }

    /// Gives the names of the other atlases in the folder.
    fn enter(&self) -> Result<Vec<String>> {
        let mut claims = claims();
        let others = (claims.iter()).filter(|claim| claim.folder == self.folder && *claim != self);
        let others = others.map(|claim| claim.name.clone()).collect_vec();
        // Some file systems ignore case.
        let name = &self.name;
        if (others.iter()).any(|other| other.to_lowercase() == name.to_lowercase()) {
            return Err(Error::options(format_args!(
                "two packers are both called {name:?}; give one of them another `name`"
            )));
        }
        claims.push(self.clone());
        Ok(others)
    }
}

fn claims() -> MutexGuard<'static, Vec<Claim>> {
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::host::Result;
    use crate::options::settings::Environment;
    use crate::packer::Packer;
    use crate::pixels::Image;
    use crate::runtime::Size;

    /// Gives the warnings.
    fn build_into(packer: &Packer, out_dir: &Path) -> Result<String> {
        let environment = Environment {
            is_build_script: true,
            ..Environment::default()
        };
        Ok(packer.pack_in(&environment, out_dir)?.warnings.concat())
    }

    /// The warnings of the last of `packers`, which one build script runs.
    fn build(packers: [Packer; 2]) -> Result<String> {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = packers.map(|packer| build_into(&packer, folder.path()));
        first.and(second)
    }

    fn named(name: &str, shade: u8) -> Packer {
        let image = Image::from_rgba(Size::new(1, 1), vec![shade, 0, 0, 255]).unwrap();
        Packer::empty().sprite("a", image).name(name)
    }

    #[test]
    fn atlases_with_one_id_get_a_warning() {
        let warnings = build([named("liquid", 1), named("costarring", 2)]).unwrap();
        assert!(
            warnings.contains(r#""liquid" and "costarring" have the same"#),
            "{warnings}"
        );
        assert_eq!(build([named("x", 1), named("x-0", 2)]).unwrap(), "");
        assert_eq!(build([named("x", 1), named("x", 1)]).unwrap(), "");
    }

    #[test]
    fn a_name_is_taken_once_its_packer_has_written() {
        let folder = tempfile::tempdir().unwrap();
        let build = |packer: Packer| build_into(&packer, folder.path());
        build(named("x", 1).max_pages(0)).unwrap_err();
        build(named("x", 2)).unwrap();
        let page = || std::fs::read(folder.path().join("x.png")).unwrap();
        let before = page();
        for name in ["x", "X"] {
            let error = build(named(name, 3)).unwrap_err().to_string();
            assert!(error.contains("both called"), "{error}");
        }
        assert_eq!(page(), before);
    }

    #[test]
    fn an_atlas_that_the_script_has_dropped_is_not_in_the_way() {
        let folder = tempfile::tempdir().unwrap();
        named("x-0", 1).pack_to(folder.path()).unwrap();
        build_into(&named("x", 2).numbered_pages(true), folder.path()).unwrap();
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
