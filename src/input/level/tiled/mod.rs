//! Tiled's maps and tilesets. Their JSON form is first turned into the elements of their XML form.

mod attributes;
#[cfg(feature = "levels")]
mod cells;
mod document;
#[cfg(feature = "levels")]
mod geometry;
#[cfg(feature = "levels")]
mod map;
#[cfg(feature = "levels")]
mod objects;
#[cfg(feature = "levels")]
mod properties;
#[cfg(feature = "levels")]
mod tiles;
mod tileset;

use std::path::Path;

#[cfg(feature = "levels")]
pub(super) use self::attributes::colour;
use super::reader::LevelReader;
use crate::host::{Error, ErrorKind, Result};

pub(super) fn read(reader: &mut LevelReader<'_>, path: &Path, name: &str) -> Result<()> {
    let mut root = reader.parse(path, without_layers, document::parse)?;
    match &*root.name {
        "tileset" => tileset::of_file(reader, path, Some(root), name).map(drop),
        "map"
            if root.attribute("tilewidth").is_some() || root.attribute("orientation").is_some() =>
        {
            let tilesets = tileset::take_all(reader, &mut root, path, name)?;
            #[cfg(feature = "levels")]
            if reader.bakes_maps {
                return map::bake(reader, &root, tilesets, path, name);
            }
            drop(tilesets);
            Ok(())
        }
        _ if is_always_tileds(path) => {
            let message = "holds neither a map nor a tileset";
            Err(Error::at(ErrorKind::BadInput, path, message))
        }
        _ => Ok(()),
    }
}

/// Other programs use Tiled's other extensions too, and `.tmx` for translations.
fn is_always_tileds(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("tmj") || extension.eq_ignore_ascii_case("tsj")
}

/// In the XML form the layers come after the tilesets. Parsing them would slow every build.
fn without_layers(text: &str) -> Option<String> {
    Some(format!("{}</map>", &text[..text.find("<layer ")?]))
}
