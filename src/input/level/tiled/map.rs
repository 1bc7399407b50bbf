//! Bakes a map, layer by layer.

use std::collections::HashMap;
use std::path::Path;

use super::attributes::{Parsed, colour};
use super::cells::{self, Region, gid_of};
use super::geometry::{bounds_of, lattice_of, union};
use super::objects::{Instance, shape_of};
use super::properties::properties_of;
use super::tiles::{FLAGS, TileWriter};
use super::tileset::NumberedTileset;
use super::{document, tileset};
use crate::atlas::{name, sort};
use crate::format::syntax::text;
use crate::format::syntax::xml::Element;
use crate::host::{Error, ErrorKind, Result};
use crate::input::level::baking::{
    CellGrid, Header, Layer, Look, MOST_BYTES, Object, ShapeKind, TileRecord, bytes_in,
};
use crate::input::level::catalogue::beside;
use crate::input::level::reader::{LevelReader, in_file};
use crate::runtime::map_lattice::{GridPoint, Lattice};
use crate::runtime::{MapOrientation, RectF, Size, Vec2};

/// A layer with all that its groups pass on.
struct FlatLayer<'a> {
    element: &'a Element,
    layer: Layer,
    offset: Vec2,
}

#[derive(Default)]
struct FlatLayers<'a> {
    layers: Vec<FlatLayer<'a>>,
    /// Each layer has a copy of its groups' names and properties, so a small file could make many.
    inherited_bytes: usize,
}

struct Template {
    root: Element,
    tilesets: Vec<NumberedTileset>,
}

struct Baker<'a, 'r> {
    tiles: TileWriter<'a, 'r>,
    tilesets: Vec<NumberedTileset>,
    /// By their paths as the map writes them.
    templates: HashMap<String, Template>,
    is_infinite: bool,
    /// The number of the look for each global id, with the id's flags at the bottom of the index.
    looks: Vec<u32>,
}

pub(super) fn bake(
    reader: &mut LevelReader<'_>,
    map: &Element,
    tilesets: Vec<NumberedTileset>,
    path: &Path,
    name: &str,
) -> Result<()> {
    let mut flat = FlatLayers::default();
    flatten(map, &Layer::default(), Vec2::default(), &mut flat).map_err(in_file(path))?;
    let layers = flat.layers;
    let templates = read_templates(reader, &layers, path, name)?;
    let baker = Baker {
        tiles: TileWriter::new(reader, path),
        tilesets,
        templates,
        is_infinite: text::flag(map.text_of("infinite")) == Some(true),
        looks: Vec::new(),
    };
    let bytes = baker.bake(map, layers).map_err(in_file(path))?;
    reader.add_map(path, name.to_owned(), bytes)
}

fn flatten<'a>(
    group: &'a Element,
    above: &Layer,
    offset: Vec2,
    flat: &mut FlatLayers<'a>,
) -> Parsed<()> {
    let inherited_bytes = above.path.len() + bytes_in(&above.properties);
    let is_layer =
        |it: &&Element| matches!(&*it.name, "layer" | "objectgroup" | "imagelayer" | "group");
    for element in group.children.iter().filter(is_layer) {
        flat.inherited_bytes += inherited_bytes;
        if flat.inherited_bytes > MOST_BYTES {
            return Err(group.error(format!(
                "hands its layers more than the limit of {MOST_BYTES} bytes of properties"
            )));
        }
        let tint = colour(element.text_of("tintcolor")).unwrap_or([255; 4]);
        let layer = Layer {
            name: element.text_of("name").to_owned(),
            path: name::join(&above.path, element.text_of("name")),
            class: element.text_of("class").to_owned(),
            properties: properties_of(element, &above.properties),
            is_visible: above.is_visible && text::flag(element.text_of("visible")) != Some(false),
            tint: std::array::from_fn(|at| {
                ((u32::from(tint[at]) * u32::from(above.tint[at]) + 127) / 255) as u8
            }),
            opacity: above.opacity * element.float_or("opacity", 1.0)?.clamp(0.0, 1.0),
            parallax: Vec2::new(
                above.parallax.x * element.float_or("parallaxx", 1.0)?,
                above.parallax.y * element.float_or("parallaxy", 1.0)?,
            ),
            repeat: Vec2::default(),
        };
        let offset = Vec2::new(
            offset.x + element.float_or("offsetx", 0.0)?,
            offset.y + element.float_or("offsety", 0.0)?,
        );
        match &*element.name {
            "group" => flatten(element, &layer, offset, flat)?,
            _ => flat.layers.push(FlatLayer {
                element,
                layer,
                offset,
            }),
        }
    }
    Ok(())
}

fn read_templates(
    reader: &mut LevelReader<'_>,
    layers: &[FlatLayer<'_>],
    path: &Path,
    name: &str,
) -> Result<HashMap<String, Template>> {
    let mut templates = HashMap::new();
    let objects = layers.iter().flat_map(|it| it.element.all("object"));
    for written in objects.filter_map(|it| it.attribute("template")) {
        if templates.contains_key(written) {
            continue;
        }
        let file = beside(path, written);
        if !file.is_file() {
            let message = format!("its template {written:?} is missing");
            return Err(Error::at(ErrorKind::Io, path, message).involving(vec![file]));
        }
        let mut root = document::parse(&reader.text(&file)?).map_err(in_file(&file))?;
        let tilesets = tileset::take_all(reader, &mut root, &file, name)?;
        templates.insert(written.to_owned(), Template { root, tilesets });
    }
    Ok(templates)
}

impl Baker<'_, '_> {
    fn bake(mut self, map: &Element, layers: Vec<FlatLayer<'_>>) -> Parsed<Vec<u8>> {
        let lattice = lattice_of(map)?;
        let bounds = self.bounds(map, &layers, &lattice)?;
        for FlatLayer {
            element,
            mut layer,
            offset,
        } in layers
        {
            let shift = Vec2::new(offset.x - bounds.x, offset.y - bounds.y);
            let origin = Vec2::new(lattice.origin.x + shift.x, lattice.origin.y + shift.y);
            let (lattice, mut cells) = (Lattice { origin, ..lattice }, None);
            match &*element.name {
                "layer" => cells = self.cells(element, lattice)?,
                "imagelayer" => self.image(element, &mut layer, shift),
                _ => self.objects(element, &lattice)?,
            }
            if !matches!(element.text_of("mode"), "" | "normal") {
                self.tiles
                    .reader
                    .omit(format!("the blend mode of the layer {:?}", layer.name));
            }
            self.tiles.writer.layer(&layer, cells.as_ref());
            self.tiles.reader.check_length(&self.tiles.writer)?;
        }
        let order = if lattice.orientation == MapOrientation::Orthogonal {
            map.text_of("renderorder")
        } else {
            ""
        };
        let origin = |key, start: f32| map.float_or(key, 0.0).map(|it| it - start);
        Ok(self.tiles.writer.finish(&Header {
            size: Size::new(bounds.width as u32, bounds.height as u32),
            lattice,
            draws_leftward: order.starts_with("left"),
            draws_upward: order.ends_with("up"),
            background: colour(map.text_of("backgroundcolor")),
            class: map.text_of("class").to_owned(),
            properties: properties_of(map, &[]),
            parallax_origin: Vec2::new(
                origin("parallaxoriginx", bounds.x)?,
                origin("parallaxoriginy", bounds.y)?,
            ),
            ..Header::default()
        }))
    }

    /// What the picture that Tiled exports covers: the cells under each layer's offset.
    fn bounds(&self, map: &Element, layers: &[FlatLayer<'_>], lattice: &Lattice) -> Parsed<RectF> {
        let mut region = None;
        for layer in layers
            .iter()
            .filter(|it| self.is_infinite && it.element.name == "layer")
        {
            region = Region::of_layer(layer.element, true)?
                .map(|own| own.with(region))
                .or(region);
        }
        let stated = Region {
            first: GridPoint { x: 0, y: 0 },
            size: Size::new(map.whole("width")?, map.whole("height")?),
        };
        let cells = bounds_of(region.unwrap_or(stated), lattice);
        let mut bounds = cells;
        for FlatLayer { offset, .. } in layers {
            bounds = union(
                bounds,
                RectF {
                    x: cells.x + offset.x,
                    y: cells.y + offset.y,
                    ..cells
                },
            );
        }
        let (x, y) = (bounds.x.floor(), bounds.y.floor());
        Ok(RectF::new(
            x,
            y,
            (bounds.x + bounds.width).ceil() - x,
            (bounds.y + bounds.height).ceil() - y,
        ))
    }

    fn cells(&mut self, layer: &Element, lattice: Lattice) -> Parsed<Option<CellGrid>> {
        let Some(region) = Region::of_layer(layer, self.is_infinite)? else {
            return Ok(None);
        };
        let reader = &mut *self.tiles.reader;
        let mut looks = cells::read(layer, region, &mut |count| {
            reader.spend_cells(count, Some(layer.line))
        })?;
        // A slice pattern and a table, since a map has millions of cells.
        let mut rest = &mut looks[..];
        while let [cell, later @ ..] = rest {
            #[expect(clippy::manual_rotate, reason = "the method would be a call")]
            let index = (*cell << 4 | *cell >> 28) as usize;
            *cell = match *self.looks.as_slice() {
                _ if *cell & !FLAGS == 0 => 0,
                ref known if index < known.len() && known[index] != 0 => known[index],
                _ => self.add_look(*cell, index, layer, &lattice)?,
            };
            rest = later;
        }
        Ok(Some(CellGrid {
            lattice,
            first: region.first,
            size: region.size,
            looks,
            values: Vec::new(),
            value_names: Vec::new(),
        }))
    }

    fn add_look(
        &mut self,
        gid: u32,
        index: usize,
        layer: &Element,
        lattice: &Lattice,
    ) -> Parsed<u32> {
        /// Bounds the table of looks.
        const LARGEST_GID: u32 = 1 << 20;

        let look = self
            .tiles
            .tile(gid, &self.tilesets, layer)?
            .in_cell(gid, lattice)?;
        if gid & !FLAGS > LARGEST_GID {
            return Err(layer.error(format!(
                "uses a tile whose global id is past the limit of {LARGEST_GID}"
            )));
        }
        self.looks.resize(self.looks.len().max(index + 1), 0);
        self.looks[index] = self.tiles.writer.look(&look);
        Ok(self.looks[index])
    }

    fn image(&mut self, element: &Element, layer: &mut Layer, corner: Vec2) {
        let Some(image) = element
            .child("image")
            .filter(|it| !it.text_of("source").is_empty())
        else {
            return;
        };
        let TileWriter {
            reader,
            writer,
            path,
            ..
        } = &mut self.tiles;
        let picture = match reader.levels.catalogue.find(path, image.text_of("source")) {
            Ok(picture) => picture,
            Err(lack) => return reader.omit(format!("the layer {:?}, since {lack}", layer.name)),
        };
        let size = picture.rect.size().to_vec2();
        let tile = writer.tile(&TileRecord {
            picture: reader.show(picture, path),
            ..TileRecord::default()
        });
        if let Some([red, green, blue, _]) = colour(image.text_of("trans")) {
            reader
                .levels
                .catalogue
                .set_colour_key(picture.image, [red, green, blue], path);
        }
        writer.place(&Look::new(
            tile,
            RectF::new(corner.x, corner.y, size.x, size.y),
        ));
        let repeat = |key, length| {
            if text::flag(element.text_of(key)) == Some(true) {
                length
            } else {
                0.0
            }
        };
        layer.repeat = Vec2::new(repeat("repeatx", size.x), repeat("repeaty", size.y));
    }

    fn objects(&mut self, group: &Element, lattice: &Lattice) -> Parsed<()> {
        let mut shown = Vec::new();
        for element in group.all("object") {
            let (object, look) = self.object(element, lattice)?;
            shown.extend(
                look.filter(|_| !object.is_hidden)
                    .map(|look| (element.float_or("y", 0.0).unwrap_or(0.0), look)),
            );
            self.tiles.writer.object(&object);
            self.tiles.reader.check_length(&self.tiles.writer)?;
        }
        if group.text_of("draworder") != "index" {
            sort::by(&mut shown, |a, b| a.0.total_cmp(&b.0));
        }
        shown
            .iter()
            .for_each(|(_, look)| self.tiles.writer.place(look));
        Ok(())
    }

    /// The object, and how it is shown if it is a tile.
    fn object(&mut self, own: &Element, lattice: &Lattice) -> Parsed<(Object, Option<Look>)> {
        let template = own
            .attribute("template")
            .and_then(|it| self.templates.get(it));
        let instance = Instance {
            own,
            template: template.and_then(|it| it.root.child("object")),
        };
        let mut object = shape_of(own, instance.template, lattice)?;
        if let Some(text) = instance.child("text") {
            let words = text.attribute("text").unwrap_or(&text.text);
            self.tiles.reader.omit(format!("the text {words:.30?}"));
        }
        if instance.child("capsule").is_some() {
            self.tiles.reader.omit("the round ends of capsules".into());
        }
        let gid = gid_of(instance.with("gid"))?;
        if gid & !FLAGS == 0 {
            return Ok((object, None));
        }
        let tilesets = template
            .filter(|_| own.attribute("gid").is_none())
            .map_or(&self.tilesets, |it| &it.tilesets);
        let tile = self.tiles.tile(gid, tilesets, own)?;
        let size = Some(instance.size()?)
            .filter(|it| it.x != 0.0 && it.y != 0.0)
            .unwrap_or(tile.size);
        let (at, share) = (object.position, tile.alignment(lattice.orientation));
        object.area = RectF::new(
            at.x - share.x * size.x,
            at.y - share.y * size.y,
            size.x,
            size.y,
        );
        (object.tile, object.shape, object.points) = (Some(tile.id), ShapeKind::Rect, Vec::new());
        if object.class.is_empty() {
            object.class.clone_from(&tile.class);
        }
        let inherited = instance.template.map_or_else(
            || tile.properties.clone(),
            |it| properties_of(it, &tile.properties),
        );
        object.properties = properties_of(own, &inherited);
        let look = turned_about(at, object.radians, tile.filling(object.area, gid)?);
        Ok((object, Some(look)))
    }
}

fn turned_about(pivot: Vec2, radians: f32, mut look: Look) -> Look {
    let (sin, cos) = f64::from(radians).sin_cos();
    let (sin, cos, area) = (sin as f32, cos as f32, &mut look.area);
    let (x, y) = (
        area.x + area.width / 2.0 - pivot.x,
        area.y + area.height / 2.0 - pivot.y,
    );
    (area.x, area.y) = (
        area.x + (x * cos - y * sin - x),
        area.y + (x * sin + y * cos - y),
    );
    Look { radians, ..look }
}
