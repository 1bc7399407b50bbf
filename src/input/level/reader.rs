//! What is kept while the editors' files are read one by one.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::catalogue::Catalogue;
use super::picture::Picture;
use super::tileset::TiledTileset;
use crate::atlas::TileMapData;
use crate::format::FormatError;
use crate::format::syntax::text::Decoded;
use crate::host::{Error, ErrorKind, Limits, Result};

/// The parsers take many times a file's size in memory.
const MOST_BYTES: u64 = 64 << 20;

/// What all the files say.
#[derive(Default)]
pub(crate) struct Levels {
    pub catalogue: Catalogue,
    /// Each with its file. Their tiles refer to the catalogue.
    pub maps: Vec<(PathBuf, TileMapData)>,
}

/// How the images are cut is in the hashes of their sources.
impl Hash for Levels {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.catalogue.pictures, &self.catalogue.animations).hash(state);
        self.maps.iter().for_each(|(_, map)| map.hash(state));
    }
}

#[cfg_attr(not(feature = "levels"), expect(dead_code))]
pub(crate) struct LevelReader<'a> {
    pub levels: Levels,
    /// All that were read.
    pub files: Vec<PathBuf>,
    /// What the last file had that cannot be baked, each once.
    pub omissions: Vec<String>,
    pub(super) bakes_maps: bool,
    /// Tiled's tileset files, by their real paths.
    pub(super) tilesets: HashMap<PathBuf, Rc<TiledTileset>>,
    /// The places in the catalogue of what maps have shown, so that equal maps have equal bytes.
    pub(super) picture_indexes: HashMap<Picture, usize>,
    pub(super) cell_animations: HashMap<String, usize>,
    /// What all maps have taken so far.
    pub(super) cells: u64,
    pub(super) bytes: usize,
    limits: &'a Limits,
}

impl<'a> LevelReader<'a> {
    pub(crate) fn new(catalogue: Catalogue, bakes_maps: bool, limits: &'a Limits) -> Self {
        Self {
            levels: Levels {
                catalogue,
                maps: Vec::new(),
            },
            files: Vec::new(),
            omissions: Vec::new(),
            bakes_maps: bakes_maps && cfg!(feature = "levels"),
            tilesets: HashMap::new(),
            picture_indexes: HashMap::new(),
            cell_animations: HashMap::new(),
            cells: 0,
            bytes: 0,
            limits,
        }
    }

    /// Parses the file at `path`. Unless maps are baked, the `start` of its text will do, if that parses.
    pub(super) fn parse<T>(
        &mut self,
        path: &Path,
        start: fn(&str) -> Option<String>,
        parse: fn(&str) -> Result<T, FormatError>,
    ) -> Result<T> {
        let text = self.text(path)?;
        let start = if self.bakes_maps { None } else { start(&text) };
        match start.map(|start| parse(&start)) {
            Some(Ok(parsed)) => Ok(parsed),
            _ => parse(&text).map_err(in_file(path)),
        }
    }

    pub(super) fn text(&mut self, path: &Path) -> Result<String> {
        self.files.push(path.to_owned());
        if path.metadata().is_ok_and(|it| it.len() > MOST_BYTES) {
            let message =
                format!("is larger than the limit of {MOST_BYTES} bytes for a level editor's file");
            return Err(Error::at(ErrorKind::Limit, path, message));
        }
        Ok(Decoded::new(&self.limits.read(path)?).text)
    }
}

/// For `map_err`.
pub(super) fn in_file(path: &Path) -> impl Fn(FormatError) -> Error {
    move |cause| Error::at(ErrorKind::BadInput, path, cause)
}
