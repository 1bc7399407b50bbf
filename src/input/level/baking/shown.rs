//! Notes what a map shows, and what it must do without.

use std::path::Path;

use crate::atlas::name;
use crate::input::level::catalogue::TileAnimation;
use crate::input::level::picture::Picture;
use crate::input::level::reader::LevelReader;
use crate::input::level::tileset::Tileset;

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
}

/// Why `tileset` has no tile `id`.
pub(in crate::input::level) fn lack_of(tileset: &Tileset, id: u32) -> String {
    let name = &tileset.name;
    match &tileset.lack {
        Some(lack) => format!("uses the tileset {name:?}, but {lack}"),
        None => format!("uses tile {id} of the tileset {name:?}, which has no such tile"),
    }
}
