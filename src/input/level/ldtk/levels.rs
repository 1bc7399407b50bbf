//! Bakes each level of a project as a map.

use std::collections::HashMap;
use std::path::Path;

use super::fields::fields_of;
use super::layers::{bake_layer, lattice_of};
use super::tiles::{TileWriter, float, float_in, pair};
use super::tilesets::{Parsed, Tilesets, whole};
use crate::atlas::{CollectVec, name};
use crate::format::syntax::json_tree;
use crate::format::syntax::tree::Node;
use crate::host::{Error, ErrorKind, Result};
use crate::input::level::baking::{Header, Layer, Look, TileRecord};
use crate::input::level::catalogue::beside;
use crate::input::level::picture::Picture;
use crate::input::level::reader::{LevelReader, in_file};
use crate::input::level::tiled::colour;
use crate::runtime::{Rect, RectF, Size, Vec2};

/// What the levels of a project share.
struct Project<'a> {
    path: &'a Path,
    tilesets: &'a Tilesets<'a>,
    /// By their `uid`s.
    layers: HashMap<u32, Node<'a>>,
    grid_size: f32,
}

pub(super) fn bake_all(
    reader: &mut LevelReader<'_>,
    root: Node<'_>,
    tilesets: &Tilesets<'_>,
    path: &Path,
    name: &str,
) -> Result<()> {
    let layers = root
        .children_of("defs")
        .filter(|it| it.key == "layers")
        .flat_map(Node::children);
    let project = Project {
        path,
        tilesets,
        layers: layers
            .filter_map(|it| Some((whole(it.get("uid")?).ok()?, it)))
            .collect(),
        grid_size: root
            .optional("defaultGridSize", float)
            .map_err(in_file(path))?
            .unwrap_or(16.0),
    };
    project.bake_world(reader, root, name)?;
    let worlds = root.children_of("worlds").collect_vec();
    for &world in &worlds {
        match worlds.len() {
            1 => project.bake_world(reader, world, name)?,
            _ => project.bake_world(reader, world, &below(name, world).map_err(in_file(path))?)?,
        }
    }
    Ok(())
}

/// The name of a world or a level that lies in `folder`.
fn below(folder: &str, node: Node<'_>) -> Parsed<String> {
    Ok(name::join(
        folder,
        &name::normalise(&node.required("identifier")?.text()?),
    ))
}

impl Project<'_> {
    fn bake_world(
        &self,
        reader: &mut LevelReader<'_>,
        world: Node<'_>,
        folder: &str,
    ) -> Result<()> {
        let layout = world
            .optional("worldLayout", Node::text)
            .map_err(in_file(self.path))?;
        // In a linear layout the levels have no place, but follow each other.
        let mut next = Vec2::default();
        for listed in world.children_of("levels") {
            let name = below(folder, listed).map_err(in_file(self.path))?;
            let written = listed
                .optional("externalRelPath", Node::text)
                .map_err(in_file(self.path))?;
            let (mut file, mut tree) = (self.path.to_owned(), None);
            if let Some(written) = written.filter(|_| listed.get("layerInstances").is_none()) {
                file = beside(self.path, &written);
                if !file.is_file() {
                    let message = format!("its level {written:?} is missing");
                    return Err(Error::at(ErrorKind::Io, self.path, message).involving(vec![file]));
                }
                tree = Some(json_tree::parse_tree(&reader.text(&file)?).map_err(in_file(&file))?);
            }
            let level = tree.as_ref().map_or(listed, |tree| tree.root());
            let mut tiles = TileWriter::new(reader, self.tilesets, self.path);
            let mut header = self.bake_level(level, &mut tiles).map_err(in_file(&file))?;
            match layout.as_deref() {
                Some("LinearHorizontal") => {
                    (header.world_position, next.x) = (next, next.x + header.size.width as f32)
                }
                Some("LinearVertical") => {
                    (header.world_position, next.y) = (next, next.y + header.size.height as f32)
                }
                _ => {}
            }
            let bytes = tiles.writer.finish(&header);
            reader.add_map(self.path, name, bytes)?;
        }
        Ok(())
    }

    fn bake_level(&self, level: Node<'_>, tiles: &mut TileWriter<'_, '_>) -> Parsed<Header> {
        let size = Size::new(
            whole(level.required("pxWid")?)?,
            whole(level.required("pxHei")?)?,
        );
        add_background(level, size, tiles)?;
        tiles.reader.check_length(&tiles.writer)?;
        // LDtk lists the front layer first.
        for instance in level
            .children_of("layerInstances")
            .collect_vec()
            .into_iter()
            .rev()
        {
            let definition = instance
                .optional("layerDefUid", whole)?
                .and_then(|uid| self.layers.get(&uid));
            bake_layer(instance, definition.copied(), tiles)?;
        }
        Ok(Header {
            size,
            background: level
                .optional("__bgColor", Node::text)?
                .and_then(|it| colour(&it)),
            id: level.optional("iid", Node::text)?.unwrap_or_default(),
            properties: fields_of(level, &lattice_of(self.grid_size, Vec2::default()), tiles)?,
            parallax_origin: Vec2::new(size.width as f32 / 2.0, size.height as f32 / 2.0),
            world_position: Vec2::new(float_in(level, "worldX")?, float_in(level, "worldY")?),
            world_depth: float_in(level, "worldDepth")? as i32,
            ..Header::default()
        })
    }
}

/// A level's background image becomes a layer behind all others.
fn add_background(level: Node<'_>, size: Size, tiles: &mut TileWriter<'_, '_>) -> Parsed<()> {
    /// How often a background may repeat in one level.
    const MOST_COPIES: u64 = 1 << 16;

    let Some(written) = level.optional("bgRelPath", Node::text)? else {
        return Ok(());
    };
    let found = tiles.reader.levels.catalogue.find(tiles.path, &written);
    let Ok(image) = found.map_err(|lack| tiles.reader.omit(format!("a background, since {lack}")))
    else {
        return Ok(());
    };
    let mut place = |rect: Rect, area: RectF| {
        let picture = tiles.reader.show(Picture { rect, ..image }, tiles.path);
        let tile = tiles.writer.tile(&TileRecord {
            picture,
            ..TileRecord::default()
        });
        tiles.writer.place(&Look::new(tile, area));
    };
    let whole = image.rect;
    if level.optional("bgPos", Node::text)?.as_deref() == Some("Repeat") {
        let (columns, rows) = (
            size.width.div_ceil(whole.width),
            size.height.div_ceil(whole.height),
        );
        if Size::new(columns.max(1), rows.max(1)).area() > MOST_COPIES {
            return Err(level.error(format!(
                "repeats its background more than the limit of {MOST_COPIES} times"
            )));
        }
        for down in spans(size.height, whole.height, float_in(level, "bgPivotY")?) {
            for across in spans(size.width, whole.width, float_in(level, "bgPivotX")?) {
                let rect = Rect::new(across.from, down.from, across.length, down.length);
                place(
                    rect,
                    RectF::new(
                        across.at as f32,
                        down.at as f32,
                        rect.width as f32,
                        rect.height as f32,
                    ),
                );
            }
        }
    } else if let Some(position) = level.get("__bgPos") {
        let (corner, scale) = (
            pair(position.required("topLeftPx")?)?,
            pair(position.required("scale")?)?,
        );
        let crop = position
            .children_of("cropRect")
            .map(float)
            .collect::<Parsed<Vec<_>>>()?;
        let [x, y, width, height] = crop
            .try_into()
            .map_err(|_| position.error("needs a `cropRect` of four numbers"))?;
        let (left, top) = (
            (x.round() as u32).min(whole.width - 1),
            (y.round() as u32).min(whole.height - 1),
        );
        let length = |length: f32, room: u32| (length.round() as u32).clamp(1, room);
        let rect = Rect::new(
            left,
            top,
            length(width, whole.width - left),
            length(height, whole.height - top),
        );
        place(
            rect,
            RectF::new(corner.x, corner.y, width * scale.x, height * scale.y),
        );
    }
    let name = "Background".to_owned();
    tiles.writer.layer(
        &Layer {
            path: name.clone(),
            name,
            ..Layer::default()
        },
        None,
    );
    Ok(())
}

/// A stretch of a repeated image along one axis.
struct Span {
    /// Where it starts in the level.
    at: u32,
    /// Where it starts in the image.
    from: u32,
    length: u32,
}

/// The stretches that fill `room`, so that the image's `pivot` lies on the level's.
fn spans(room: u32, image: u32, pivot: f32) -> Vec<Span> {
    let mut from =
        ((pivot * (image as f32 - room as f32)).round() as i64).rem_euclid(image.into()) as u32;
    let (mut spans, mut at) = (Vec::new(), 0);
    while at < room {
        let length = (image - from).min(room - at);
        spans.push(Span { at, from, length });
        (at, from) = (at + length, 0);
    }
    spans
}
