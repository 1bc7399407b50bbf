//! Gives a file in either form as the elements of the XML form.

use super::attributes::Parsed;
use crate::atlas::CollectVec;
use crate::format::syntax::tree::{Node, Value};
use crate::format::syntax::xml::Element;
use crate::format::syntax::{json_tree, xml};

pub(super) fn parse(text: &str) -> Parsed<Element> {
    if !text.trim_start().starts_with(['{', '/']) {
        return xml::parse(text);
    }
    let tree = json_tree::parse_tree(&with_cells_as_text(text))?;
    let root = tree.root();
    let name = match root.get("type").and_then(scalar).as_deref() {
        _ if root.get("layers").is_some() => "map",
        Some("map") => "map",
        Some("template") => "template",
        Some("tileset") => "tileset",
        _ if root.get("tilewidth").is_some() => "tileset",
        _ => "",
    };
    Ok(element(name, root))
}

/// Turns each `"data": [1, 2]` into `"data": "1, 2"`, as in the XML form. The parser would take
/// seconds over the numbers of a large map.
fn with_cells_as_text(text: &str) -> String {
    let (mut result, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once("\"data\"") {
        result.extend([before, "\"data\""]);
        rest = after;
        let Some(list) = after
            .trim_start()
            .strip_prefix(':')
            .and_then(|it| it.trim_start().strip_prefix('['))
        else {
            continue;
        };
        let mut end = list.as_bytes();
        while let [b'0'..=b'9' | b',' | b' ' | b'\n' | b'\t', later @ ..] = end {
            end = later;
        }
        if let [b']', ..] = end {
            let length = list.len() - end.len();
            result.extend([
                &after[..after.len() - list.len() - 1],
                "\"",
                &list[..length],
                "\"",
            ]);
            rest = &list[length + 1..];
        }
    }
    result + rest
}

fn element(name: &str, node: Node<'_>) -> Element {
    let mut own = empty(name, node);
    // These have the type as their name.
    let has_no_class = matches!(
        name,
        "map" | "tileset" | "layer" | "objectgroup" | "imagelayer" | "group"
    );
    for member in node.children() {
        let each = |name: &'static str| member.children().map(move |item| element(name, item));
        match (member.key, member.value) {
            ("type", _) if has_no_class => {}
            ("layers", _) => own.children.extend(member.children().map(layer)),
            ("tilesets", _) => own.children.extend(each("tileset")),
            ("tiles", _) => own.children.extend(member.children().map(tile)),
            ("objects", _) => own.children.extend(each("object")),
            ("animation", _) => {
                own.children
                    .push(list("animation", member, each("frame").collect_vec()))
            }
            ("properties", _) => own.children.push(properties(member)),
            ("chunks", _) => own.children.push(Element {
                children: each("chunk").collect_vec(),
                ..data(node)
            }),
            ("data", _) if name == "chunk" => own.text = cells(member),
            ("data", _) => own.children.push(Element {
                text: cells(member),
                ..data(node)
            }),
            ("image", _) => own.children.push(with(
                empty("image", member),
                node,
                &[("source", "image"), ("trans", "transparentcolor")],
            )),
            ("polygon" | "polyline", _) => own.children.push(points(member)),
            ("ellipse" | "point" | "capsule", Value::Bool(true)) | (_, Value::Object(_)) => {
                own.children.push(element(member.key, member))
            }
            (key, _) => own
                .attributes
                .extend(scalar(member).map(|value| (key.to_owned(), value))),
        }
    }
    own
}

fn layer(node: Node<'_>) -> Element {
    match node.get("type").and_then(scalar).as_deref() {
        Some("tilelayer") | None => element("layer", node),
        Some(kind) => element(kind, node),
    }
}

/// Before Tiled 1.2, tiles were the members of an object, with their ids as keys.
fn tile(node: Node<'_>) -> Element {
    let mut tile = element("tile", node);
    tile.attributes.push(("id".into(), node.key.into()));
    tile
}

/// They are still a list if a tool wrote them in an unusual way, such as `2.0`.
fn cells(data: Node<'_>) -> String {
    let cell = |it| scalar(it).unwrap_or("?".into());
    scalar(data).unwrap_or_else(|| data.children().map(cell).collect_vec().join(","))
}

fn data(layer: Node<'_>) -> Element {
    let mut data = with(
        empty("data", layer),
        layer,
        &[("encoding", "encoding"), ("compression", "compression")],
    );
    data.attributes.push(("encoding".into(), "csv".into()));
    data
}

fn points(node: Node<'_>) -> Element {
    let pair = |point: Node<'_>| {
        ["x", "y"]
            .map(|key| point.get(key).and_then(scalar).unwrap_or_default())
            .join(",")
    };
    let mut shape = empty(node.key, node);
    shape.attributes.push((
        "points".into(),
        node.children().map(pair).collect_vec().join(" "),
    ));
    shape
}

/// The items of a list have a `name`, a `type` and a `value`. The members of a class have only a key.
fn properties(node: Node<'_>) -> Element {
    let property = |item: Node<'_>| {
        let mut own = empty("property", item);
        let mut value = item;
        if let Value::Array(_) = node.value {
            own = with(own, item, &[("name", "name"), ("type", "type")]);
            value = item.get("value").unwrap_or(item);
        }
        let kind = match value.value {
            Value::Bool(_) => "bool",
            Value::Number(number) if number.fract() == 0.0 => "int",
            Value::Number(_) => "float",
            Value::Object(_) => "class",
            Value::Array(_) => "list",
            _ => "string",
        };
        // Of two attributes with one key, the first counts.
        let fallbacks = [
            ("name", item.key.to_owned()),
            ("type", kind.into()),
            ("value", scalar(value).unwrap_or_default()),
        ];
        own.attributes
            .extend(fallbacks.map(|(key, value)| (key.to_owned(), value)));
        own.children.push(properties(value));
        own
    };
    list(
        "properties",
        node,
        node.children().map(property).collect_vec(),
    )
}

/// `element` with attributes from `node`. Each pair has the key in XML, and then that in JSON.
fn with(mut element: Element, node: Node<'_>, keys: &[(&str, &str)]) -> Element {
    let found = keys
        .iter()
        .filter_map(|(own, key)| Some(((*own).to_owned(), scalar(node.get(key)?)?)));
    element.attributes.extend(found);
    element
}

fn list(name: &str, node: Node<'_>, children: Vec<Element>) -> Element {
    Element {
        children,
        ..empty(name, node)
    }
}

fn empty(name: &str, node: Node<'_>) -> Element {
    Element {
        name: name.to_owned(),
        line: node.line().unwrap_or(1),
        ..Element::default()
    }
}

fn scalar(node: Node<'_>) -> Option<String> {
    match node.value {
        Value::Bool(flag) => Some(flag.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) => Some(text.clone()),
        _ => None,
    }
}
