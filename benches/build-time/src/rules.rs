//! What rules cost a build script in which nothing has changed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::art::Art;
use crate::cargo::{OutDir, run_script, work};

const RUNS: usize = 7;

/// `script` is the Cargo command that runs our build script.
pub fn compare(folder: &Path, script: &str) -> Result<()> {
    let sprites = work().join("sprites");
    for copies in [1, 4] {
        let art = Art::copy(folder, &sprites, copies)?;
        let time = |case: &str| -> Result<()> {
            run_script(script, OutDir::Emptied)?;
            let runs = (0..RUNS).map(|_| Ok(run_script(script, OutDir::Kept)?.seconds));
            let mut runs = runs.collect::<Result<Vec<_>>>()?;
            runs.sort_by(f64::total_cmp);
            println!(
                "  {:6} sprites, {case:22} {:7.3} s",
                art.files().len(),
                runs[RUNS / 2]
            );
            Ok(())
        };
        time("no rules")?;
        write_rules(&sprites, art.files())?;
        time("a rule for each")?;
        fs::remove_file(sprites.join("spritebake.json"))?;
        for file in art.files() {
            let own_folder = file.with_extension("d");
            let moved = own_folder.join("sprite.png");
            fs::create_dir(&own_folder)?;
            fs::rename(file, &moved)?;
            write_rules(&own_folder, &[moved])?;
        }
        time("a rules file for each")?;
    }
    Ok(())
}

/// Gives each of `files` a pivot.
fn write_rules(folder: &Path, files: &[PathBuf]) -> Result<()> {
    let rule = |file: &PathBuf| {
        let name = file.strip_prefix(folder)?.with_extension("");
        Ok(format!(
            r#"{{"match": {name:?}, "pivot": {{"pixels": [1, 2]}}}}"#
        ))
    };
    let rules = files
        .iter()
        .map(rule)
        .collect::<Result<Vec<_>>>()?
        .join(",\n");
    Ok(fs::write(
        folder.join("spritebake.json"),
        format!(r#"{{"rules": [{rules}]}}"#),
    )?)
}
