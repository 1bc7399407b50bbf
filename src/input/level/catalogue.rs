//! The pictures and animations that the editors' files ask of the sprites.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::cutting::ImageUses;
use super::picture::{ImageFault, Picture};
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
    images_by_name: HashMap<String, Namesakes>,
    animations_by_name: HashMap<String, usize>,
}

/// The images that have one file name.
#[derive(Default)]
struct Namesakes {
    images: Vec<usize>,
    by_real_path: OnceLock<HashMap<PathBuf, usize>>,
}

impl Namesakes {
    /// The file system is asked only about images that an editor's file may mean, and only once.
    fn by_real_path(&self, all: &[ImageFile]) -> &HashMap<PathBuf, usize> {
        let real = |&image: &usize| Some((all[image].path.canonicalize().ok()?, image));
        self.by_real_path
            .get_or_init(|| self.images.iter().rev().filter_map(real).collect())
    }
}

impl Catalogue {
    pub(crate) fn new(images: Vec<ImageFile>) -> Self {
        let mut images_by_name = HashMap::<_, Namesakes>::new();
        for (index, image) in images.iter().enumerate() {
            images_by_name
                .entry(lower_name(&image.path))
                .or_default()
                .images
                .push(index);
        }
        Self {
            images,
            images_by_name,
            ..Self::default()
        }
    }

    /// The whole of the image that `file` calls `written`.
    pub(super) fn find(&self, file: &Path, written: &str) -> Result<Picture, ImageFault> {
        let namesakes = self
            .images_by_name
            .get(&lower_name(written.replace('\\', "/").as_ref()));
        let real = beside(file, written).canonicalize().map_err(|_| {
            let moved = namesakes.map(|it| self.images[it.images[0]].name.clone());
            ImageFault::Missing(written.into(), moved)
        })?;
        let found = namesakes.and_then(|it| it.by_real_path(&self.images).get(&real));
        let &image = found.ok_or_else(|| ImageFault::Elsewhere(written.into()))?;
        if self.images[image].size.area() == 0 {
            return Err(ImageFault::Unreadable(written.into()));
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

    /// An image is packed once, so only the first transparent colour that a file gives it counts.
    pub(super) fn set_colour_key(&mut self, image: usize, key: [u8; 3], file: &Path) {
        if *self.uses_of(image, file).colour_key.get_or_insert(key) != key {
            let name = &self.images[image].name;
            let message = format!(
                "gives {name:?} a second transparent colour, which is not used; use a copy of the image"
            );
            self.warnings.push(Warning::from(message).at(file));
        }
    }

    /// Notes how a tileset cuts its images, and adds its animations. Those of a collection are named
    /// below `own_name`. Gives the index of each animated tile's animation.
    pub(super) fn add_tileset(&mut self, tileset: &Tileset, own_name: &str) -> HashMap<u32, usize> {
        let (file, mut folder) = (&tileset.file, own_name.to_owned());
        self.warnings.extend(
            tileset
                .warning()
                .map(|it| WarningKind::UncutSheet.says(it).at(file)),
        );
        if let Some(sheet) = &tileset.sheet {
            self.uses_of(sheet.image, file).add_sheet(sheet, file);
            if let Some(key) = sheet.colour_key {
                self.set_colour_key(sheet.image, key, file);
            }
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
