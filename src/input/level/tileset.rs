//! A tileset, whichever editor it is from.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::picture::{ImageFault, Picture};
use crate::atlas::BoxData;
use crate::format::syntax::xml::Element;
use crate::host::counted;
use crate::options::rules::{Cells, Grid};
use crate::runtime::Size;

#[derive(Default)]
pub(super) struct Tileset {
    /// Its name in the editor.
    pub name: String,
    /// The file that defines it.
    pub file: PathBuf,
    /// It is `None` for a collection of images.
    pub sheet: Option<TileSheet>,
    /// The tiles of a collection, and those of a sheet that have more than a picture.
    pub tiles: HashMap<u32, Tile>,
    /// Why its sheet or some of its images are not among the sprites.
    pub lack: Option<ImageFault>,
    /// How many columns its sheet had when the editor numbered the tiles.
    pub saved_columns: Option<u32>,
}

/// An image that an editor cuts into cells.
#[derive(Clone)]
pub(super) struct TileSheet {
    /// An index into the catalogue's images.
    pub image: usize,
    pub grid: Grid,
    /// The image's size, with any room that its last column and row lack.
    pub size: Size,
    pub colour_key: Option<[u8; 3]>,
}

#[derive(Default)]
pub(super) struct Tile {
    /// What it shows, in a collection.
    pub picture: Option<Picture>,
    pub steps: Vec<TileStep>,
    pub boxes: Vec<BoxData>,
}

#[derive(Clone, Copy)]
pub(super) struct TileStep {
    pub tile: u32,
    pub duration: Duration,
}

impl TileSheet {
    /// It is `None` if not even one fits.
    pub(super) fn cells(&self) -> Option<Cells> {
        self.grid.cells(self.size).ok()
    }
}

impl Tileset {
    /// What has happened to its image since the editor saved it.
    pub(super) fn warning(&self) -> Option<String> {
        let name = &self.name;
        if let Some(lack @ ImageFault::Missing(..)) = &self.lack {
            return Some(format!("has the tileset {name:?}, but {lack}"));
        }
        let saved = self.saved_columns.filter(|&columns| columns > 0)?;
        let columns = self.sheet.as_ref()?.cells()?.columns();
        (columns != saved as usize).then(|| {
            format!(
                "was saved when the tileset {name:?} had {}, but its image now has {columns}, so the ids \
                 mean other tiles; open the maps in the editor and save them",
                counted(saved as usize, "column")
            )
        })
    }

    /// What the tile `id` shows, if there is such a tile.
    pub(super) fn picture(&self, id: u32) -> Option<Picture> {
        let Some(sheet) = &self.sheet else {
            return self.tiles.get(&id)?.picture;
        };
        let cells = sheet
            .cells()
            .filter(|it| (id as usize) < it.columns() * it.rows())?;
        Some(Picture {
            image: sheet.image,
            rect: cells.rect(id as usize),
        })
    }
}

/// A tileset of Tiled, with what its maps need besides.
#[cfg_attr(not(feature = "levels"), expect(dead_code))]
pub(super) struct TiledTileset {
    pub tileset: Tileset,
    /// For all that only maps need.
    pub element: Element,
    /// The index of each tile among the element's children.
    pub tile_elements: HashMap<u32, usize>,
    /// The index of each animated tile's animation in the catalogue.
    pub animations: HashMap<u32, usize>,
}
