//! Tiled's tilesets, in files of their own or in a map.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::attributes::{Parsed, colour};
use super::document;
use crate::atlas::{BoxData, CollectVec, name};
use crate::format::syntax::xml::Element;
use crate::host::{Error, ErrorKind, Result};
use crate::input::level::catalogue::{Catalogue, beside};
use crate::input::level::picture::{ImageFault, Picture};
use crate::input::level::reader::{LevelReader, in_file};
use crate::input::level::tileset::{Tile, TileSheet, TileStep, TiledTileset, Tileset};
use crate::options::rules::Grid;
use crate::runtime::{Rect, Size};

/// A tileset as one map or template numbers it.
#[cfg_attr(not(feature = "levels"), expect(dead_code))]
pub(super) struct NumberedTileset {
    pub first_gid: u32,
    pub tiles: Rc<TiledTileset>,
}

/// Takes the tilesets out of the map or template at `path`, whose name is `name`.
pub(super) fn take_all(
    reader: &mut LevelReader<'_>,
    root: &mut Element,
    path: &Path,
    name: &str,
) -> Result<Vec<NumberedTileset>> {
    let folder = name::split(name).0;
    let elements = root
        .children
        .extract_if(.., |child| child.name == "tileset")
        .collect_vec();
    let mut tilesets = Vec::new();
    for element in elements {
        let first_gid = element.whole_or("firstgid", 1).map_err(in_file(path))?;
        let tiles = match element.attribute("source") {
            // Tiled's own tileset for automapping is in the program.
            Some(source) if source.starts_with(':') || source.starts_with("qrc:") => continue,
            Some(source) => {
                let file = beside(path, source);
                if !file.is_file() {
                    let message = format!("its tileset {source:?} is missing");
                    return Err(Error::at(ErrorKind::Io, path, message).involving(vec![file]));
                }
                let stem = name::normalise(&file.file_stem().unwrap_or_default().to_string_lossy());
                of_file(reader, &file, None, &name::join(folder, &stem))?
            }
            None => {
                let own = name::normalise(element.text_of("name")).replace('/', "_");
                let own = if name::fault(&own).is_some() {
                    name.to_owned()
                } else {
                    name::join(folder, &own)
                };
                add(&mut reader.levels.catalogue, element, path, &own)?
            }
        };
        tilesets.push(NumberedTileset { first_gid, tiles });
    }
    Ok(tilesets)
}

/// Each file is read once. `root` is its content, if that is at hand.
pub(super) fn of_file(
    reader: &mut LevelReader<'_>,
    path: &Path,
    root: Option<Element>,
    name: &str,
) -> Result<Rc<TiledTileset>> {
    let real = path.canonicalize().map_err(Error::io("read it", path))?;
    if let Some(known) = reader.tilesets.get(&real) {
        return Ok(Rc::clone(known));
    }
    let root = match root {
        Some(root) => root,
        None => document::parse(&reader.text(path)?).map_err(in_file(path))?,
    };
    if root.name != "tileset" {
        return Err(Error::at(
            ErrorKind::BadInput,
            path,
            "is used as a tileset, but is none",
        ));
    }
    let tiles = add(&mut reader.levels.catalogue, root, path, name)?;
    reader.tilesets.insert(real, Rc::clone(&tiles));
    Ok(tiles)
}

fn add(
    catalogue: &mut Catalogue,
    element: Element,
    path: &Path,
    name: &str,
) -> Result<Rc<TiledTileset>> {
    let mut tileset = Tileset {
        name: element.text_of("name").to_owned(),
        file: path.to_owned(),
        ..Tileset::default()
    };
    let tile_elements = read(&mut tileset, &element, catalogue).map_err(in_file(path))?;
    let animations = catalogue.add_tileset(&tileset, name);
    Ok(Rc::new(TiledTileset {
        tileset,
        element,
        tile_elements,
        animations,
    }))
}

/// Gives the index of each tile among the children of `element`.
fn read(
    tileset: &mut Tileset,
    element: &Element,
    catalogue: &Catalogue,
) -> Parsed<HashMap<u32, usize>> {
    if let Some(image) = element.child("image") {
        // Tiled leaves out a column or a row that is not whole.
        let grid = Grid::cell_size(element.whole("tilewidth")?, element.whole("tileheight")?)
            .margin(element.whole_or("margin", 0)?)
            .spacing(element.whole_or("spacing", 0)?)
            .allow_spare(true);
        tileset.saved_columns = element.whole("columns").ok();
        tileset.sheet = picture_of(image, tileset, catalogue).map(|whole| TileSheet {
            image: whole.image,
            grid,
            size: whole.rect.size(),
            colour_key: colour(image.text_of("trans"))
                .map(|[red, green, blue, _]| [red, green, blue]),
        });
    }
    let mut indexes = HashMap::new();
    for (index, tile) in element
        .children
        .iter()
        .enumerate()
        .filter(|(_, it)| it.name == "tile")
    {
        let whole = tile
            .child("image")
            .and_then(|image| picture_of(image, tileset, catalogue));
        let steps = tile
            .all("animation")
            .flat_map(|it| it.all("frame"))
            .map(step);
        let objects = tile.all("objectgroup").flat_map(|it| it.all("object"));
        let own = Tile {
            picture: whole.map(|whole| part_of(whole, tile)).transpose()?,
            steps: steps.try_collect_vec()?,
            boxes: objects
                .filter_map(|it| collision_box(it).transpose())
                .try_collect_vec()?,
        };
        tileset.tiles.insert(tile.whole("id")?, own);
        indexes.insert(tile.whole("id")?, index);
    }
    Ok(indexes)
}

/// It notes why, if the image is not among the sprites.
fn picture_of(image: &Element, tileset: &mut Tileset, catalogue: &Catalogue) -> Option<Picture> {
    let found = match image.attribute("source") {
        Some(source) => catalogue.find(&tileset.file, source),
        None => Err(ImageFault::Embedded),
    };
    found
        .map_err(|lack| _ = tileset.lack.get_or_insert(lack))
        .ok()
}

/// A tile of a collection may show only a part of its image.
fn part_of(whole: Picture, tile: &Element) -> Parsed<Picture> {
    let size = whole.rect.size();
    let rect = Rect::new(
        tile.whole_or("x", 0)?,
        tile.whole_or("y", 0)?,
        tile.whole_or("width", size.width)?,
        tile.whole_or("height", size.height)?,
    );
    match rect.is_inside(size) && rect.size().area() > 0 {
        true => Ok(Picture { rect, ..whole }),
        false => Err(tile.error(format!("reaches outside its image, which is {size}"))),
    }
}

fn step(frame: &Element) -> Parsed<TileStep> {
    Ok(TileStep {
        tile: frame.whole("tileid")?,
        duration: Duration::from_millis(frame.whole("duration")?.max(1).into()),
    })
}

/// It is `None` unless the object is an upright rectangle.
fn collision_box(object: &Element) -> Parsed<Option<BoxData>> {
    let [x, y, width, height, rotation] =
        ["x", "y", "width", "height", "rotation"].map(|key| object.float_or(key, 0.0));
    let (x, y) = (x?, y?);
    let length = |start: f32, length: f32| ((start + length).round() - start.round()) as u32;
    let size = Size::new(length(x, width?), length(y, height?));
    let is_box = rotation? == 0.0
        && size.area() > 0
        && object.children.iter().all(|it| it.name == "properties");
    let name = [object.text_of("name"), object.class()]
        .into_iter()
        .find(|it| !it.is_empty());
    Ok(is_box.then(|| BoxData {
        name: name.unwrap_or("collision").to_owned(),
        x: x.round() as i32,
        y: y.round() as i32,
        size,
    }))
}
