//! Gives the library a hash of its own source, and prepares the manual for docs.rs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // A path or git dependency changes without a new version, and the packer must not trust what an
    // earlier state of its code cached.
    if env::var_os("CARGO_FEATURE_BUILD").is_some() {
        let mut hasher = DefaultHasher::new();
        hash_files(Path::new("src"), &mut hasher)?;
        println!("cargo::rerun-if-changed=src");
        println!(
            "cargo::rustc-env=SPRITEBAKE_SOURCE_HASH={:016x}",
            hasher.finish()
        );
        // Elsewhere rustdoc shows the pages as they are, so that a game's build does no work for it.
        println!("cargo::rerun-if-env-changed=DOCS_RS");
        let manual = match env::var("OUT_DIR") {
            Ok(out_dir) if env::var_os("DOCS_RS").is_some() => {
                write_manual(Path::new(&out_dir))?;
                out_dir
            }
            _ => "../docs".to_owned(),
        };
        println!("cargo::rustc-env=SPRITEBAKE_MANUAL={manual}");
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

fn write_manual(out_dir: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed=docs");
    for entry in fs::read_dir("docs")? {
        let entry = entry?;
        if entry
            .path()
            .extension()
            .is_some_and(|ending| ending == "md")
        {
            let page = fs::read_to_string(entry.path())?;
            fs::write(out_dir.join(entry.file_name()), for_rustdoc(&page))?;
        }
    }
    Ok(())
}

/// Points links between pages at the modules of `manual`. Rustdoc cannot show the repository's
/// other files, so pictures are left out and links to the rest become plain text.
fn for_rustdoc(page: &str) -> String {
    let mut text = String::new();
    for mut line in page.lines().filter(|line| !line.starts_with("![")) {
        while let Some((before, after)) = line.split_once("](")
            && let Some((before, label)) = before.rsplit_once('[')
            && let Some((target, after)) = after.split_once(')')
        {
            text += before;
            text += &match target.split_once(".md") {
                _ if target.starts_with("../") => label.to_owned(),
                Some((page, anchor)) if !page.contains('/') => {
                    let module = page.replace('-', "_");
                    format!("[{label}](crate::manual::{module}{anchor})")
                }
                _ => format!("[{label}]({target})"),
            };
            line = after;
        }
        text += line;
        text.push('\n');
    }
    text
}
