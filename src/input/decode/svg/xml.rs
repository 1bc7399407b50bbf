//! What the stages ask of an XML tree.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use crate::input::decode::cause::{Cause, Undrawable};

pub(super) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";

/// The properties in which `url(..)` is a link.
#[rustfmt::skip]
const URL_PROPERTIES: &[&str] = &[
    "clip-path", "fill", "filter", "marker-end", "marker-mid", "marker-start", "mask", "stroke",
];

pub(super) fn parse(text: &str) -> Result<Document<'_>, Cause> {
    let with_entities = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text, with_entities)
        .map_err(|error| Cause::damaged(format!("its XML is not valid: {error}")))
}

/// Whether `node` is an element of SVG, and not one that an editor keeps for itself.
pub(super) fn is_svg_element(node: &Node<'_, '_>) -> bool {
    node.is_element() && matches!(node.tag_name().namespace(), None | Some(SVG_NAMESPACE))
}

pub(super) fn is_shape(tag: &str) -> bool {
    matches!(
        tag,
        "circle" | "ellipse" | "line" | "path" | "polygon" | "polyline" | "rect"
    )
}

/// The first element with each id.
pub(super) fn by_id<'a, 'x>(xml: &'a Document<'x>) -> HashMap<&'a str, Node<'a, 'x>> {
    let elements = xml.descendants().rev();
    elements
        .filter_map(|node| Some((node.attribute("id")?, node)))
        .collect()
}

pub(super) fn href<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    let mut attributes = element.attributes();
    let plain = attributes.find(|it| it.name() == "href" && it.namespace().is_none());
    plain
        .map(|it| it.value())
        .or_else(|| element.attribute((XLINK_NAMESPACE, "href")))
}

pub(super) struct Link<'a> {
    /// The attribute that holds it.
    pub property: &'a str,
    pub address: &'a str,
}

impl<'a> Link<'a> {
    /// The id that it names in this file. `None` if it leads outside.
    pub(super) fn local_id(&self) -> Option<&'a str> {
        self.address.strip_prefix('#')
    }
}

/// The links in an element's attributes that can change the picture.
pub(super) fn links<'a>(element: Node<'a, '_>) -> Vec<Link<'a>> {
    let mut links = Vec::new();
    let mut add = |property, address: &'a str| {
        let address = address.trim().trim_matches(['"', '\'']);
        links.extend((!address.is_empty()).then_some(Link { property, address }));
    };
    // A hyperlink draws nothing, and browsers have dropped SVG's own colour profiles.
    let href_counts = !matches!(element.tag_name().name(), "a" | "color-profile");
    for attribute in element.attributes() {
        match attribute.name() {
            "href" if href_counts => add("href", attribute.value()),
            name if URL_PROPERTIES.contains(&name) => {
                for url in attribute.value().split("url(").skip(1) {
                    let url = url.trim_start();
                    let end = url
                        .chars()
                        .next()
                        .filter(|first| matches!(first, '"' | '\''));
                    let url = url.trim_start_matches(['"', '\'']);
                    add(name, url.split(end.unwrap_or(')')).next().unwrap_or(url));
                }
            }
            _ => {}
        }
    }
    links
}

pub(super) fn refusal(node: Node<'_, '_>, what: Undrawable) -> Cause {
    let line = node.document().text_pos_at(node.range().start).row;
    Cause::Undrawable { what, line }
}
