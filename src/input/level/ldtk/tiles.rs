//! The tiles that a level shows.

use std::collections::HashMap;
use std::path::Path;

use super::tilesets::{LARGEST, LdtkTileset, Parsed, TileNotes, Tilesets, whole};
use crate::atlas::CollectVec;
use crate::format::syntax::tree::Node;
use crate::input::level::baking::{MapWriter, Property, TileId, TileRecord, Value, lack_of};
use crate::input::level::picture::Picture;
use crate::input::level::reader::LevelReader;
use crate::runtime::{Rect, Vec2};

/// Writes the tiles of one level, each once.
pub(super) struct TileWriter<'a, 'r> {
    pub reader: &'a mut LevelReader<'r>,
    pub writer: MapWriter,
    /// The project's.
    pub path: &'a Path,
    tilesets: &'a Tilesets<'a>,
    /// By the `uid` of the tileset, and the place in that.
    used: HashMap<(u32, Rect), TileId>,
}

impl<'a, 'r> TileWriter<'a, 'r> {
    pub(super) fn new(
        reader: &'a mut LevelReader<'r>,
        tilesets: &'a Tilesets<'a>,
        path: &'a Path,
    ) -> Self {
        Self {
            reader,
            writer: MapWriter::new(),
            path,
            tilesets,
            used: HashMap::new(),
        }
    }

    /// The tileset that `uid` names. It is `None` if it has no image to bake, as LDtk's icons do not.
    pub(super) fn tileset(&mut self, uid: Node<'_>) -> Parsed<Option<&'a LdtkTileset<'a>>> {
        let found = self
            .tilesets
            .get(&whole(uid)?)
            .ok_or_else(|| uid.error("names a tileset that the project lacks"))?;
        match (&found.tileset.sheet, &found.tileset.lack) {
            (Some(_), _) => return Ok(Some(found)),
            (None, Some(_)) => return Err(uid.error(lack_of(&found.tileset, 0))),
            (None, None) if found.definition.get("embedAtlas").is_some() => self
                .reader
                .omit("LDtk's built-in icons, which are not in the project".into()),
            (None, None) => self.reader.omit(format!(
                "the tileset {:?}, which has no image",
                found.tileset.name
            )),
        }
        Ok(None)
    }

    /// The tile of a layer, which has its id in `t` and its place in `src`.
    pub(super) fn of_cell(&mut self, tiles: &LdtkTileset<'_>, tile: Node<'_>) -> Parsed<TileId> {
        let side = whole(tiles.definition.required("tileGridSize")?)?;
        let corner = pair(tile.required("src")?)?;
        self.tile(
            tiles,
            Rect::new(corner.x as u32, corner.y as u32, side, side),
            tile,
        )
    }

    /// The tile of an entity or a field, which may span several cells.
    pub(super) fn of_rect(&mut self, rect: Node<'_>) -> Parsed<Option<TileId>> {
        let Some(tiles) = self.tileset(rect.required("tilesetUid")?)? else {
            return Ok(None);
        };
        let [x, y, width, height] =
            ["x", "y", "w", "h"].map(|key| rect.required(key).and_then(whole));
        self.tile(tiles, Rect::new(x?, y?, width?, height?), rect)
            .map(Some)
    }

    fn tile(&mut self, tiles: &LdtkTileset<'_>, rect: Rect, user: Node<'_>) -> Parsed<TileId> {
        let key = (whole(tiles.definition.required("uid")?)?, rect);
        if let Some(&known) = self.used.get(&key) {
            return Ok(known);
        }
        let tileset = &tiles.tileset;
        let sheet = tileset
            .sheet
            .as_ref()
            .filter(|it| rect.is_inside(it.size) && rect.size().area() > 0);
        let found = sheet.and_then(|sheet| Some((sheet.image, sheet.cells()?)));
        let (image, cells) = found.ok_or_else(|| {
            user.error(format!(
                "lies past the end of the tileset {:?}",
                tileset.name
            ))
        })?;
        let (first, spacing) = (
            cells.rect(0),
            tiles.definition.optional("spacing", whole)?.unwrap_or(0),
        );
        let along = |at: u32| at.saturating_sub(first.x) / (first.width + spacing);
        let id = along(rect.y)
            .saturating_mul(cells.columns() as u32)
            .saturating_add(along(rect.x));
        let is_cell = rect.size() == first.size();
        let mut record = TileRecord {
            picture: self.reader.show(Picture { image, rect }, self.path),
            animation: is_cell
                .then(|| self.reader.animation_of_cell(tileset, id))
                .flatten(),
            id,
            tileset: tileset.name.clone(),
            ..TileRecord::default()
        };
        if let Some(notes) = tiles.notes.get(&id) {
            describe(&mut record, notes);
        }
        let written = self.writer.tile(&record);
        self.used.insert(key, written);
        Ok(written)
    }
}

fn describe(record: &mut TileRecord, notes: &TileNotes) {
    let text = |name: &str, text: &str| Property {
        name: name.into(),
        value: Value::Text(text.into()),
    };
    record
        .properties
        .extend(notes.data.iter().map(|it| text("data", it)));
    if let Some(first) = notes.tags.first() {
        record.class = first.to_string();
        record.properties.push(Property {
            name: "tags".into(),
            value: Value::List(notes.tags.iter().map(|it| text("", it)).collect_vec()),
        });
    }
}

/// A list of two numbers.
pub(super) fn pair(node: Node<'_>) -> Parsed<Vec2> {
    let mut items = node.children().map(float);
    let mut next = || {
        items
            .next()
            .unwrap_or_else(|| Err(node.expected("two numbers")))
    };
    Ok(Vec2::new(next()?, next()?))
}

pub(super) fn float(node: Node<'_>) -> Parsed<f32> {
    let number = node.number().ok().filter(|it| it.abs() <= LARGEST);
    Ok(
        number.ok_or_else(|| node.expected(&format!("a number from -{LARGEST} to {LARGEST}")))?
            as f32,
    )
}

/// The number under `key`, or else 0.
pub(super) fn float_in(node: Node<'_>, key: &str) -> Parsed<f32> {
    Ok(node.optional(key, float)?.unwrap_or(0.0))
}
