//! The pictures and animations that the editors' files ask of the sprites.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cutting::ImageUses;
use super::picture::{Lack, Picture};
use super::tileset::Tileset;
use crate::atlas::{CollectVec, name, sort};
use crate::host::{Warning, WarningKind};
use crate::input::sheet::in_any_case;
use crate::runtime::{Point, Rect, Size};

/// An image among the sprites.
#[derive(Clone, Hash)]
pub(crate) struct ImageFile {
    pub path: PathBuf,
    /// The name of its sprite.
    pub name: String,
    pub size: Size,
}

/// The animation of a tile. It has no steps if it is only the name of one that an animated file may have.
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct TileAnimation {
    pub name: String,
    pub pictures: Vec<Picture>,
    pub durations: Vec<Duration>,
}

#[derive(Default)]
pub(crate) struct Catalogue {
    pub images: Vec<ImageFile>,
    /// What is asked of each image, by its index.
    pub uses: HashMap<usize, ImageUses>,
    /// The frame of a tile in a map is an index into these, until the sprites are known.
    pub pictures: Vec<Picture>,
    /// Likewise for its animation.
    pub animations: Vec<TileAnimation>,
    /// What is amiss with the tilesets, though they can be used.
    pub warnings: Vec<Warning>,
    /// By the file's name in lower case.
    images_by_name: HashMap<String, Vec<usize>>,
    animations_by_name: HashMap<String, usize>,
}

impl Catalogue {
    pub(crate) fn new(images: Vec<ImageFile>) -> Self {
        let mut images_by_name = HashMap::<_, Vec<_>>::new();
        for (index, image) in images.iter().enumerate() {
            images_by_name
                .entry(lower_name(&image.path))
                .or_default()
                .push(index);
        }
        Self {
            images,
            images_by_name,
            ..Self::default()
        }
    }

    /// The whole of the image that `file` calls `written`.
    pub(super) fn find(&self, file: &Path, written: &str) -> Result<Picture, Lack> {
        let namesakes = self
            .images_by_name
            .get(&lower_name(written.replace('\\', "/").as_ref()))
            .map_or(&[][..], Vec::as_slice);
        let real = beside(file, written).canonicalize().map_err(|_| {
            let moved = namesakes.first().map(|&it| self.images[it].name.clone());
            Lack::Missing(written.into(), moved)
        })?;
        let is_it = |&&image: &&usize| {
            self.images[image]
                .path
                .canonicalize()
                .is_ok_and(|it| it == real)
        };
        let found = namesakes.iter().find(is_it);
        let &image = found.ok_or_else(|| Lack::Elsewhere(written.into()))?;
        if self.images[image].size.area() == 0 {
            return Err(Lack::Unreadable(written.into()));
        }
        Ok(Picture {
            image,
            rect: Rect::at(Point::default(), self.images[image].size),
        })
    }

    /// What `file` asks of an image.
    pub(super) fn uses_of(&mut self, image: usize, file: &Path) -> &mut ImageUses {
        let size = self.images[image].size;
        self.uses
            .entry(image)
            .or_insert_with(|| ImageUses::new(file, size))
    }

    /// Notes how a tileset cuts its images, and adds its animations. Those of a collection are named
    /// below `own_name`. Gives the index of each animated tile's animation.
    pub(super) fn add_tileset(&mut self, tileset: &Tileset, own_name: &str) -> HashMap<u32, usize> {
        let (file, mut folder) = (&tileset.file, own_name.to_owned());
        self.warnings.extend(
            tileset
                .doubt()
                .map(|it| WarningKind::UncutSheet.says(it).at(file)),
        );
        if let Some(sheet) = &tileset.sheet {
            self.uses_of(sheet.image, file).add_sheet(sheet, file);
            folder.clone_from(&self.images[sheet.image].name);
        }
        let (mut tiles, mut animations) = (tileset.tiles.iter().collect_vec(), HashMap::new());
        sort::by_key(&mut tiles, |(id, _)| **id);
        for (&id, tile) in tiles {
            let Some(Picture { image, rect }) = tileset.picture(id) else {
                continue;
            };
            let is_part = tileset.sheet.is_none() && rect.size() != self.images[image].size;
            if is_part {
                self.uses_of(image, file).parts.push((id, rect));
            }
            if !tile.boxes.is_empty() {
                self.uses_of(image, file)
                    .boxes
                    .push((rect, tile.boxes.clone()));
            }
            // The editor passes over a step whose tile has been deleted.
            let steps = tile
                .steps
                .iter()
                .filter_map(|step| Some((tileset.picture(step.tile)?, step.duration)));
            let (pictures, durations): (Vec<_>, _) = steps.unzip();
            if !pictures.is_empty() {
                for picture in &pictures {
                    self.uses_of(picture.image, file);
                }
                let name = name::join(&folder, &id.to_string());
                animations.insert(
                    id,
                    self.add_animation(TileAnimation {
                        name,
                        pictures,
                        durations,
                    }),
                );
            }
        }
        animations
    }

    /// Several maps may each embed one tileset. If they disagree, a later animation gets a suffix.
    pub(super) fn add_animation(&mut self, mut animation: TileAnimation) -> usize {
        let stem = animation.name.clone();
        for number in 2.. {
            match self.animations_by_name.get(&animation.name) {
                Some(&index) if self.animations[index] == animation => return index,
                Some(_) => animation.name = format!("{stem}_{number}"),
                None => break,
            }
        }
        self.animations_by_name
            .insert(animation.name.clone(), self.animations.len());
        self.animations.push(animation);
        self.animations.len() - 1
    }
}

/// The path that `file` calls `written`.
pub(super) fn beside(file: &Path, written: &str) -> PathBuf {
    let path = file.with_file_name("").join(written.replace('\\', "/"));
    in_any_case(&path).unwrap_or(path)
}

fn lower_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
