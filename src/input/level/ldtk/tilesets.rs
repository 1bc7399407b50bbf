//! The tilesets of a project.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use crate::format::FormatError;
use crate::format::syntax::tree::Node;
use crate::input::level::catalogue::Catalogue;
use crate::input::level::tileset::{TileSheet, Tileset};
use crate::options::rules::Grid;
use crate::runtime::Size;

/// The largest distance, which keeps sums of them exact and in range.
pub(super) const LARGEST: f64 = 1e7;

pub(super) type Parsed<T> = Result<T, FormatError>;

#[cfg_attr(not(feature = "levels"), expect(dead_code))]
pub(super) struct LdtkTileset<'a> {
    pub tileset: Tileset,
    pub definition: Node<'a>,
    /// By the ids of the tiles.
    pub notes: HashMap<u32, TileNotes>,
}

/// The enum tags and the custom data of a tile.
#[derive(Default)]
pub(super) struct TileNotes {
    pub tags: Vec<Rc<str>>,
    pub data: Option<Rc<str>>,
}

/// By their `uid`s. One without an image of its own has neither a sheet nor a lack.
pub(super) type Tilesets<'a> = HashMap<u32, LdtkTileset<'a>>;

pub(super) fn read_all<'a>(
    catalogue: &mut Catalogue,
    project: Node<'a>,
    path: &Path,
    name: &str,
) -> Parsed<Tilesets<'a>> {
    let mut tilesets = HashMap::new();
    for definition in project.required("defs")?.children_of("tilesets") {
        let mut tileset = Tileset {
            name: definition.required("identifier")?.text()?,
            file: path.to_owned(),
            saved_columns: definition.get("__cWid").and_then(|it| whole(it).ok()),
            ..Tileset::default()
        };
        match definition
            .optional("relPath", Node::text)?
            .map(|it| catalogue.find(path, &it))
        {
            Some(Ok(whole)) => {
                tileset.sheet = Some(sheet(definition, whole.image, whole.rect.size())?)
            }
            Some(Err(lack)) => tileset.lack = Some(lack),
            None => {}
        }
        catalogue.add_tileset(&tileset, name);
        tilesets.insert(
            whole(definition.required("uid")?)?,
            LdtkTileset {
                tileset,
                definition,
                notes: notes(definition)?,
            },
        );
    }
    Ok(tilesets)
}

fn notes(definition: Node<'_>) -> Parsed<HashMap<u32, TileNotes>> {
    let mut notes = HashMap::<_, TileNotes>::new();
    for tag in definition.children_of("enumTags") {
        let name = Rc::from(tag.required("enumValueId")?.text()?);
        for id in tag.children_of("tileIds") {
            notes
                .entry(whole(id)?)
                .or_default()
                .tags
                .push(Rc::clone(&name));
        }
    }
    for entry in definition.children_of("customData") {
        let id = whole(entry.required("tileId")?)?;
        notes.entry(id).or_default().data = entry.optional("data", Node::text)?.map(Rc::from);
    }
    Ok(notes)
}

/// LDtk counts a last column or row that is not whole.
fn sheet(definition: Node<'_>, image: usize, size: Size) -> Parsed<TileSheet> {
    let side = whole(definition.required("tileGridSize")?)?.max(1);
    let spacing = definition.optional("spacing", whole)?.unwrap_or(0);
    let padding = definition.optional("padding", whole)?.unwrap_or(0);
    let padded = |length: u32| {
        let count = length
            .saturating_sub(2 * padding)
            .div_ceil(side + spacing)
            .max(1);
        padding + count * (side + spacing) - spacing
    };
    Ok(TileSheet {
        image,
        grid: Grid::cell_size(side, side)
            .margin(padding)
            .spacing(spacing)
            .allow_spare(true),
        size: Size::new(padded(size.width), padded(size.height)),
        colour_key: None,
    })
}

pub(super) fn whole(node: Node<'_>) -> Parsed<u32> {
    let number = node.number().ok().filter(|it| (0.0..=LARGEST).contains(it));
    Ok(number.ok_or_else(|| node.expected(&format!("a number from 0 to {LARGEST}")))? as u32)
}
