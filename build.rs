//! Gives the library a hash of its own source. A path or git dependency changes without a new
//! version, and what an earlier state of the code cached must not be trusted then.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // Only the packer has a cache.
    if env::var_os("CARGO_FEATURE_BUILD").is_some() {
        let mut hasher = DefaultHasher::new();
        hash_files(Path::new("src"), &mut hasher)?;
        println!("cargo::rerun-if-changed=src");
        println!(
            "cargo::rustc-env=SPRITEBAKE_SOURCE_HASH={:016x}",
            hasher.finish()
        );
    }
    Ok(())
}

fn hash_files(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_files(&path, hasher)?;
        } else if path.is_file() {
            (&path, fs::read(&path)?).hash(hasher);
        }
    }
    Ok(())
}
