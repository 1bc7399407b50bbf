//! A folder for the targets whose input must be a file.

use std::fs;
use std::path::PathBuf;

/// Writes a file into a folder of this process's own, and returns the folder.
pub fn write(name: &str, bytes: &[u8]) -> PathBuf {
    let folder = std::env::temp_dir().join(format!("spritebake-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
    folder
}
