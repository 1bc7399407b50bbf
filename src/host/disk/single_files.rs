//! Writes files that belong to no atlas, each to a path of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::delivery::Delivery;
use super::folder::{OutputFolder, check_is_replaceable};
use crate::format::OutputFile;
use crate::host::error::{Error, ErrorKind, Result};

/// Writes each of `files`, which are paths with their bytes, and replaces none until all are
/// staged. A differing file that spritebake did not write is first moved into the folder
/// `.spritebake` beside it. Returns warnings about those.
///
/// # Errors
/// If a file cannot be written, or its path is that of a folder or a device.
pub fn write_files(files: &[(&Path, &[u8])]) -> Result<Vec<String>> {
    // Each folder is locked once however it is spelt, and in one order, so nothing can deadlock.
    let mut folders = BTreeMap::<PathBuf, (PathBuf, Vec<OutputFile>)>::new();
    for &(path, bytes) in files {
        check_is_replaceable(path)?;
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else {
            let message = "cannot write it, since its name is missing or is not UTF-8";
            return Err(Error::at(ErrorKind::Name, path, message));
        };
        let folder = path.with_file_name("");
        let real = fs::create_dir_all(&folder).and_then(|()| folder.join(".").canonicalize());
        let real = real.map_err(Error::io("write it", path))?;
        let (_, files) = folders.entry(real).or_insert((folder, Vec::new()));
        files.push(OutputFile {
            name: name.to_owned(),
            bytes: bytes.to_vec(),
        });
    }
    let staged = (folders.values()).map(|(folder, files)| {
        OutputFolder::lock_for_loose_files(folder)?.stage(Delivery::loose(files))
    });
    let mut warnings = Vec::new();
    for staged in Error::all(staged)? {
        warnings.extend(staged.put_in_place()?.warning);
    }
    Ok(warnings)
}
