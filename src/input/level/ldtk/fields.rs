//! The fields of levels and entities.

use super::tiles::{TileWriter, float_in};
use super::tilesets::Parsed;
use crate::format::syntax::tree::{self, Node};
use crate::input::level::baking::{Property, Value};
use crate::input::level::tiled::colour;
use crate::runtime::Vec2;
use crate::runtime::map_lattice::{GridPoint, Lattice};

/// The fields of `owner` that are not null. A point is a cell of `lattice`.
pub(super) fn fields_of(
    owner: Node<'_>,
    lattice: &Lattice,
    tiles: &mut TileWriter<'_, '_>,
) -> Parsed<Vec<Property>> {
    let mut properties = Vec::new();
    for field in owner.children_of("fieldInstances") {
        let Some(written) = field.get("__value") else {
            continue;
        };
        let (name, kind) = (
            field.required("__identifier")?.text()?,
            field.required("__type")?.text()?,
        );
        let value = match kind
            .strip_prefix("Array<")
            .and_then(|it| it.strip_suffix('>'))
        {
            Some(kind) => {
                let mut items = Vec::new();
                for item in written
                    .children()
                    .filter(|it| *it.value != tree::Value::Null)
                {
                    items.extend(value(item, kind, lattice, tiles)?.map(|value| Property {
                        name: String::new(),
                        value,
                    }));
                }
                Some(Value::List(items))
            }
            None => value(written, &kind, lattice, tiles)?,
        };
        properties.extend(value.map(|value| Property { name, value }));
    }
    Ok(properties)
}

fn value(
    node: Node<'_>,
    kind: &str,
    lattice: &Lattice,
    tiles: &mut TileWriter<'_, '_>,
) -> Parsed<Option<Value>> {
    Ok(Some(match kind {
        "Bool" => Value::Bool(node.flag()?),
        "Int" => Value::Int(node.number()? as i32),
        "Float" => Value::Float(node.number()? as f32),
        "Color" => Value::Colour(colour(&node.text()?).ok_or_else(|| node.expected("a colour"))?),
        "EntityRef" => Value::Object(node.required("entityIid")?.text()?),
        "Point" => {
            let area = lattice.area_of(GridPoint {
                x: float_in(node, "cx")? as i32,
                y: float_in(node, "cy")? as i32,
            });
            Value::Point(Vec2::new(
                area.x + area.width / 2.0,
                area.y + area.height / 2.0,
            ))
        }
        "Tile" => return Ok(tiles.of_rect(node)?.map(Value::Tile)),
        _ => Value::Text(node.text()?),
    }))
}
