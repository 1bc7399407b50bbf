//! Bakes one layer of a level.

use std::collections::HashMap;

use super::fields::fields_of;
use super::tiles::{TileWriter, float, float_in, pair};
use super::tilesets::{Parsed, whole};
use crate::format::syntax::tree::Node;
use crate::input::level::baking::{CellGrid, Layer, Look, Object};
use crate::runtime::map_lattice::{GridPoint, Lattice};
use crate::runtime::{RectF, Size, Vec2};

/// The cells of a grid of `side` pixels that starts at `origin`.
pub(super) fn lattice_of(side: f32, origin: Vec2) -> Lattice {
    let cell_size = Vec2::new(side, side);
    Lattice {
        origin,
        step: cell_size,
        cell_size,
        ..Lattice::default()
    }
}

/// `definition` is the project's for this layer, if it has one.
pub(super) fn bake_layer(
    instance: Node<'_>,
    definition: Option<Node<'_>>,
    tiles: &mut TileWriter<'_, '_>,
) -> Parsed<()> {
    let name = instance.required("__identifier")?.text()?;
    let defined = |key| definition.map_or(Ok(0.0), |it| float_in(it, key));
    let lag = Vec2::new(defined("parallaxFactorX")?, defined("parallaxFactorY")?);
    if lag.x != 0.0
        && definition
            .and_then(|it| it.get("parallaxScaling"))
            .is_some_and(|it| it.flag().is_ok_and(|on| on))
    {
        tiles
            .reader
            .omit(format!("the parallax scaling of the layer {name:?}"));
    }
    let layer = Layer {
        path: name.clone(),
        name,
        is_visible: instance.optional("visible", Node::flag)?.unwrap_or(true),
        opacity: instance
            .optional("__opacity", float)?
            .unwrap_or(1.0)
            .clamp(0.0, 1.0),
        parallax: Vec2::new(1.0 - lag.x, 1.0 - lag.y),
        ..Layer::default()
    };
    let offset = Vec2::new(
        float_in(instance, "__pxTotalOffsetX")?,
        float_in(instance, "__pxTotalOffsetY")?,
    );
    let lattice = lattice_of(
        whole(instance.required("__gridSize")?)?.max(1) as f32,
        offset,
    );
    let size = Size::new(
        whole(instance.required("__cWid")?)?,
        whole(instance.required("__cHei")?)?,
    );
    let count = tiles.reader.spend_cells(size.area(), instance.line())?;
    let mut cells = CellGrid {
        lattice,
        first: GridPoint { x: 0, y: 0 },
        size,
        looks: Vec::new(),
        values: values_of(instance, count)?,
        value_names: Vec::new(),
    };
    for value in definition
        .into_iter()
        .flat_map(|it| it.children_of("intGridValues"))
    {
        let name = value
            .optional("identifier", Node::text)?
            .unwrap_or_default();
        cells
            .value_names
            .push((whole(value.required("value")?)?, name));
    }
    add_tiles(instance, &mut cells, count, tiles)?;
    for entity in instance.children_of("entityInstances") {
        let object = object_of(entity, &lattice, tiles)?;
        tiles.writer.object(&object);
    }
    tiles.writer.layer(&layer, Some(&cells));
    tiles.reader.check_length(&tiles.writer)
}

fn values_of(instance: Node<'_>, count: usize) -> Parsed<Vec<u32>> {
    let values = instance
        .children_of("intGridCsv")
        .map(whole)
        .collect::<Parsed<Vec<_>>>()?;
    match values.len() {
        found if found == 0 || found == count => Ok(values),
        found => Err(instance.error(format!("has {found} values, but its size gives {count}"))),
    }
}

/// LDtk can stack tiles and move them off the grid. A tile goes into its cell only if that is drawn
/// before all else that covers it, so the picture stays the same.
fn add_tiles(
    instance: Node<'_>,
    cells: &mut CellGrid,
    count: usize,
    tiles: &mut TileWriter<'_, '_>,
) -> Parsed<()> {
    let mut listed = instance
        .children_of("gridTiles")
        .chain(instance.children_of("autoLayerTiles"))
        .peekable();
    if listed.peek().is_none() {
        return Ok(());
    }
    let Some(tileset) = tiles.tileset(instance.required("__tilesetDefUid")?)? else {
        return Ok(());
    };
    let side = whole(tileset.definition.required("tileGridSize")?)? as f32;
    let Lattice { origin, step, .. } = cells.lattice;
    let (mut is_covered, mut numbers) = (vec![false; count], HashMap::new());
    cells.looks = vec![0; count];
    for tile in listed {
        let (at, flips) = (
            pair(tile.required("px")?)?,
            tile.optional("f", whole)?.unwrap_or(0),
        );
        let look = Look {
            flips_x: flips & 1 != 0,
            flips_y: flips & 2 != 0,
            opacity: tile.optional("a", float)?.unwrap_or(1.0).clamp(0.0, 1.0),
            ..Look::new(
                tiles.of_cell(tileset, tile)?,
                RectF::new(0.0, 0.0, side, side),
            )
        };
        let touched = |start: f32, count: u32| {
            (start / step.x) as usize
                ..(((start + side) / step.x).ceil() as usize).min(count as usize)
        };
        let (columns, rows) = (
            touched(at.x, cells.size.width),
            touched(at.y, cells.size.height),
        );
        let index = rows.start * cells.size.width as usize + columns.start;
        let fills_cell = side <= step.x
            && !columns.is_empty()
            && !rows.is_empty()
            && at == Vec2::new(columns.start as f32 * step.x, rows.start as f32 * step.x);
        if fills_cell && !is_covered[index] {
            let number = numbers.entry((look.tile, flips, look.opacity.to_bits()));
            cells.looks[index] = *number.or_insert_with(|| tiles.writer.look(&look));
        } else {
            tiles.writer.place(&Look {
                area: RectF::new(origin.x + at.x, origin.y + at.y, side, side),
                ..look
            });
        }
        // Where tiles are larger than cells, none is in a cell, so nothing need be marked.
        for row in rows.filter(|_| side <= step.x) {
            columns
                .clone()
                .for_each(|column| is_covered[row * cells.size.width as usize + column] = true);
        }
    }
    Ok(())
}

fn object_of(
    entity: Node<'_>,
    lattice: &Lattice,
    tiles: &mut TileWriter<'_, '_>,
) -> Parsed<Object> {
    let (at, pivot) = (
        pair(entity.required("px")?)?,
        entity.optional("__pivot", pair)?.unwrap_or_default(),
    );
    let position = Vec2::new(lattice.origin.x + at.x, lattice.origin.y + at.y);
    let (width, height) = (float_in(entity, "width")?, float_in(entity, "height")?);
    let class = entity.required("__identifier")?.text()?;
    Ok(Object {
        id: entity.optional("iid", Node::text)?.unwrap_or_default(),
        name: class.clone(),
        class,
        properties: fields_of(entity, lattice, tiles)?,
        tile: entity
            .optional("__tile", |rect| tiles.of_rect(rect))?
            .flatten(),
        position,
        area: RectF::new(
            position.x - pivot.x * width,
            position.y - pivot.y * height,
            width,
            height,
        ),
        ..Object::default()
    })
}
