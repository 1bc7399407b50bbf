//! Tells which editor a file is from, and hands it to that editor's reader.

use std::path::Path;

use super::reader::LevelReader;
use super::{ldtk, tiled};
use crate::format::syntax::text::Decoded;
use crate::host::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LevelFormat {
    Tiled,
    Ldtk,
}

impl LevelFormat {
    /// The editor whose file has this `extension`. For a general one, the `start` of the file must say.
    pub(crate) fn of(extension: &str, start: impl FnOnce() -> Vec<u8>) -> Option<Self> {
        let has_any = |words: &[&str]| {
            let text = Decoded::new(&start()).text;
            words
                .iter()
                .any(|word| text.contains(word))
                .then_some(Self::Tiled)
        };
        match &*extension.to_ascii_lowercase() {
            "ldtk" => Some(Self::Ldtk),
            "tmx" | "tmj" | "tsj" => Some(Self::Tiled),
            // TypeScript has this extension too.
            "tsx" => has_any(&["<?xml", "<tileset"]),
            "xml" => has_any(&["<tileset ", "<map "]),
            "json" => has_any(&[
                "\"compressionlevel\"",
                "\"infinite\"",
                "\"tilewidth\"",
                "\"imageheight\"",
                "\"firstgid\"",
            ]),
            _ => None,
        }
    }
}

impl LevelReader<'_> {
    /// `name` is the file's path below its sprite folder, without the extension.
    pub(crate) fn read(&mut self, editor: LevelFormat, path: &Path, name: &str) -> Result<()> {
        self.omissions.clear();
        match editor {
            LevelFormat::Tiled => tiled::read(self, path, name),
            LevelFormat::Ldtk => ldtk::read(self, path, name),
        }
    }
}
