//! What baking asks of the reader: pictures to show, and room under the limits.

use std::path::Path;

use super::writer::MapWriter;
use crate::atlas::{TileMapData, name};
use crate::format::FormatError;
use crate::host::{Error, ErrorKind, Result};
use crate::input::level::catalogue::TileAnimation;
use crate::input::level::picture::Picture;
use crate::input::level::reader::LevelReader;
use crate::input::level::tileset::Tileset;
use crate::runtime::TileMap;

/// In all layers of all maps.
const MOST_CELLS: u64 = 1 << 25;
/// In all maps. A bundle's decoder accepts a little more by default.
const MOST_BYTES: usize = 48 << 20;
/// Keeps each place in a map exact.
const LONGEST_SIDE: f32 = (1 << 23) as f32;

impl LevelReader<'_> {
    /// Has the image cut so that a sprite shows `picture` for the map in `file`. Gives its index in the catalogue.
    pub(in crate::input::level) fn show(&mut self, picture: Picture, file: &Path) -> usize {
        let catalogue = &mut self.levels.catalogue;
        catalogue
            .uses_of(picture.image, file)
            .shown
            .push(picture.rect);
        *self.picture_indexes.entry(picture).or_insert_with(|| {
            catalogue.pictures.push(picture);
            catalogue.pictures.len() - 1
        })
    }

    /// Likewise for each step of the animation at `index`.
    pub(in crate::input::level) fn show_animation(&mut self, index: usize, file: &Path) -> usize {
        for picture in self.levels.catalogue.animations[index].pictures.clone() {
            self.show(picture, file);
        }
        index
    }

    /// The animation that the tile `id` of a sheet has if a rule or its file's frames give it one.
    pub(in crate::input::level) fn animation_of_cell(
        &mut self,
        tileset: &Tileset,
        id: u32,
    ) -> Option<usize> {
        let catalogue = &mut self.levels.catalogue;
        let image = &catalogue.images[tileset.sheet.as_ref()?.image];
        let name = name::join(&image.name, &id.to_string());
        let index = self.cell_animations.entry(name).or_insert_with_key(|name| {
            catalogue.animations.push(TileAnimation {
                name: name.clone(),
                pictures: Vec::new(),
                durations: Vec::new(),
            });
            catalogue.animations.len() - 1
        });
        Some(*index)
    }

    /// Notes something that is left out of a map.
    pub(in crate::input::level) fn omit(&mut self, what: String) {
        const MOST_NAMED: usize = 20;
        if self.omissions.len() < MOST_NAMED && !self.omissions.contains(&what) {
            self.omissions.push(what);
        }
    }

    /// Call it before `count` cells take any memory.
    pub(in crate::input::level) fn spend_cells(
        &mut self,
        count: u64,
        line: Option<usize>,
    ) -> std::result::Result<usize, FormatError> {
        if count > MOST_CELLS - self.cells {
            let cause = format!(
                "a layer of {count} cells brings all maps to more than the limit of {MOST_CELLS}"
            );
            return Err(FormatError::on_line(line, cause));
        }
        self.cells += count;
        Ok(count as usize)
    }

    pub(in crate::input::level) fn check_length(
        &self,
        writer: &MapWriter,
    ) -> std::result::Result<(), FormatError> {
        match self.bytes + writer.length() > MOST_BYTES {
            true => Err(FormatError::on_line(
                None,
                format!("it brings all maps to more than the limit of {MOST_BYTES} bytes"),
            )),
            false => Ok(()),
        }
    }

    pub(in crate::input::level) fn add_map(
        &mut self,
        file: &Path,
        name: String,
        bytes: Vec<u8>,
    ) -> Result<()> {
        let size = TileMap::new("", &bytes, &[], &[]).size();
        if size.width.max(size.height) as f32 > LONGEST_SIDE {
            let message = format!("is {size} px, but the limit is {LONGEST_SIDE} a side");
            return Err(Error::at(ErrorKind::Limit, file, message));
        }
        if let Some(fault) = name::fault(&name) {
            let message = format!("{name:?} cannot be a map's name, since {fault}; rename it");
            return Err(Error::at(ErrorKind::Name, file, message));
        }
        self.bytes += bytes.len();
        self.levels
            .maps
            .push((file.to_owned(), TileMapData { name, bytes }));
        Ok(())
    }
}

/// Why `tileset` has no tile `id`.
pub(in crate::input::level) fn lack_of(tileset: &Tileset, id: u32) -> String {
    let name = &tileset.name;
    match &tileset.lack {
        Some(lack) => format!("uses the tileset {name:?}, but {lack}"),
        None => format!("uses tile {id} of the tileset {name:?}, which has no such tile"),
    }
}
