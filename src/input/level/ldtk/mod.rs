//! LDtk's projects.

#[cfg(feature = "levels")]
mod fields;
#[cfg(feature = "levels")]
mod layers;
#[cfg(feature = "levels")]
mod levels;
#[cfg(feature = "levels")]
mod tiles;
mod tilesets;

use std::path::Path;

use super::reader::{LevelReader, in_file};
use crate::format::syntax::json_tree;
use crate::host::Result;

pub(super) fn read(reader: &mut LevelReader<'_>, path: &Path, name: &str) -> Result<()> {
    let tree = reader.parse(path, without_levels, json_tree::parse_tree)?;
    let tilesets = tilesets::read_all(&mut reader.levels.catalogue, tree.root(), path, name);
    let tilesets = tilesets.map_err(in_file(path))?;
    #[cfg(feature = "levels")]
    if reader.bakes_maps {
        return levels::bake_all(reader, tree.root(), &tilesets, path, name);
    }
    drop(tilesets);
    Ok(())
}

/// The levels come last, and are nearly all of a project. Parsing them would slow every build.
fn without_levels(text: &str) -> Option<String> {
    let tilesets = text.find("\"tilesets\":")?;
    let end = tilesets + text[tilesets..].find("\"levels\":")?;
    Some(format!("{}}}", &text[..end]))
}
