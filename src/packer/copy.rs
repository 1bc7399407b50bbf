//! The second set of outputs that `copy_to` asks for.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::packed::{Summary, leftovers};
use crate::atlas::CollectVec;
use crate::format::{FileNames, Format, OutputFile};
use crate::host::disk::{Dates, Delivery, Neighbours, OutputFolder, hidden_folder, newest_date};
use crate::host::{Error, Result};
use crate::input::gather::Inputs;

/// Copies the outputs that lie in `from`, whether this run made them or an earlier one.
pub(super) fn copy_outputs(
    summary: &mut Summary,
    inputs: &Inputs,
    from: &Path,
    to: &Path,
) -> Result<()> {
    if to
        .canonicalize()
        .is_ok_and(|to| from.canonicalize().is_ok_and(|from| from == to))
    {
        return Ok(());
    }
    let module = Format::Rust.file_names(&FileNames::new(&summary.name), summary.pages);
    let read = |name: &String| {
        let path = from.join(name);
        let bytes = fs::read(&path).map_err(Error::io("read it", &path))?;
        Ok(OutputFile {
            name: name.clone(),
            bytes,
        })
    };
    let files = Error::all(
        summary
            .files
            .iter()
            .filter(|name| !module.contains(name))
            .map(read),
    )?;
    let copies: Vec<PathBuf> = files.iter().map(|file| to.join(&file.name)).collect_vec();

    // Art from memory is as old as the program that made it.
    let art_date =
        newest_date(&inputs.watched).or_else(|| newest_date(&[std::env::current_exe().ok()?]));
    let dates = Dates::note(&copies, hidden_folder(to, &summary.name));
    let delivered = OutputFolder::lock(to, &summary.name)?.write(Delivery {
        files: &files,
        page_count: summary.page_files,
        inputs: &inputs.files,
        neighbours: &Neighbours::All,
        leftovers: leftovers(inputs),
        spares_unchanged: true,
    })?;
    dates.put_back(art_date.unwrap_or_else(SystemTime::now));

    summary.warnings.extend(delivered.warning);
    // A copy that is deleted or edited is then put right by the next build.
    summary.inputs.extend(copies);
    Ok(())
}
