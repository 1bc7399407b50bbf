//! Tiled's custom properties.

use std::collections::HashSet;

use super::attributes::colour;
use crate::atlas::CollectVec;
use crate::format::syntax::text;
use crate::format::syntax::xml::Element;
use crate::input::level::baking::{Property, Value};

/// Those of `element`, after those of `inherited` that it does not set itself.
pub(super) fn properties_of(element: &Element, inherited: &[Property]) -> Vec<Property> {
    let listed = element.all("properties").flat_map(|it| it.all("property"));
    let listed = listed.chain(element.all("item")).collect_vec();
    let names: HashSet<_> = listed.iter().map(|it| it.text_of("name")).collect();
    let kept = inherited
        .iter()
        .filter(|it| !names.contains(&*it.name))
        .cloned();
    kept.chain(listed.into_iter().filter_map(property))
        .collect_vec()
}

/// It is `None` for a colour or an object that is not set.
fn property(element: &Element) -> Option<Property> {
    // Text of several lines is the element's content.
    let written = element.attribute("value").unwrap_or(&element.text);
    let number = text::number(written);
    let value = match (element.text_of("type"), number) {
        ("bool", _) => Value::Bool(text::flag(written) == Some(true)),
        ("int", Some(number)) => Value::Int(number as i32),
        ("float", Some(number)) => Value::Float(number as f32),
        ("color", _) => Value::Colour(colour(written)?),
        ("object", None | Some(0.0)) => return None,
        ("object", _) => Value::Object(written.to_owned()),
        ("class", _) => Value::Class(properties_of(element, &[])),
        ("list", _) => {
            let unnamed = |item: Property| Property {
                name: String::new(),
                ..item
            };
            Value::List(
                properties_of(element, &[])
                    .into_iter()
                    .map(unnamed)
                    .collect_vec(),
            )
        }
        _ => Value::Text(written.to_owned()),
    };
    Some(Property {
        name: element.text_of("name").to_owned(),
        value,
    })
}
