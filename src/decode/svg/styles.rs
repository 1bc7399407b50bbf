//! What each element links to and whether it is hidden, be it said in an attribute or in CSS.

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

/// The properties in which `url(..)` is a link.
const URL_PROPERTIES: &[&str] = &[
    "clip-path",
    "fill",
    "filter",
    "marker",
    "marker-end",
    "marker-mid",
    "marker-start",
    "mask",
    "stroke",
];

/// The style of every node in a file.
pub(super) struct Styles<'a>(Vec<Style<'a>>);

#[derive(Default)]
pub(super) struct Style<'a> {
    /// Only those that can change the picture.
    pub links: Vec<Link<'a>>,
    /// Whether its `display` is `none`.
    pub is_hidden: bool,
}

pub(super) struct Link<'a> {
    /// The attribute or CSS property that holds it.
    pub property: &'a str,
    pub address: &'a str,
}

impl<'a> Link<'a> {
    /// The id that it names in this file. `None` if it leads outside.
    pub(super) fn local_id(&self) -> Option<&'a str> {
        self.address.strip_prefix('#')
    }
}

/// The rules of all `<style>` elements.
pub(super) fn style_sheet<'a>(xml: &'a Document<'_>) -> StyleSheet<'a> {
    let mut sheet = StyleSheet::new();
    xml.descendants()
        .filter_map(css)
        .for_each(|text| sheet.parse_more(text));
    sheet
}

/// The text of `node`, if it is the text in a `<style>` element.
pub(super) fn css<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let is_css = node.is_text() && node.parent()?.has_tag_name("style");
    node.text().filter(|_| is_css)
}

impl<'a> Styles<'a> {
    pub(super) fn new(xml: &'a Document<'_>, mut sheet: StyleSheet<'a>) -> Self {
        // Matching is slow, and most rules only set colours.
        sheet.rules.retain(|rule| {
            let mut declarations = rule.declarations.iter();
            declarations
                .any(|declared| declared.name == "display" || declared.value.contains("url("))
        });
        Self(
            xml.descendants()
                .map(|node| Style::new(node, &sheet))
                .collect(),
        )
    }

    pub(super) fn of(&self, node: Node<'_, '_>) -> &Style<'a> {
        // A node's id is its place in the document.
        &self.0[node.id().get_usize()]
    }
}

impl<'a> Style<'a> {
    fn new(node: Node<'a, '_>, sheet: &StyleSheet<'a>) -> Self {
        let mut style = Self::default();
        if !node.is_element() {
            return style;
        }
        // A hyperlink draws nothing, and colour profiles are ignored in every type of file.
        let href_counts = !matches!(node.tag_name().name(), "a" | "color-profile");
        for attribute in node.attributes() {
            match attribute.name() {
                "href" if href_counts => style.add_link("href", attribute.value()),
                name => style.set(name, attribute.value()),
            }
        }
        let rules = sheet
            .rules
            .iter()
            .filter(|rule| rule.selector.matches(&Selectable(node)));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        for declared in rules
            .flat_map(|rule| rule.declarations.iter().copied())
            .chain(inline)
        {
            style.set(declared.name, declared.value);
        }
        style
    }

    fn set(&mut self, property: &'a str, value: &'a str) {
        if property == "display" {
            self.is_hidden = value.trim() == "none";
        } else if URL_PROPERTIES.contains(&property) {
            for url in value.split("url(").skip(1) {
                self.add_link(
                    property,
                    url.split_once(')').map_or(url, |(address, _)| address),
                );
            }
        }
    }

    fn add_link(&mut self, property: &'a str, address: &'a str) {
        let address = address.trim().trim_matches(['"', '\'']);
        if !address.is_empty() {
            self.links.push(Link { property, address });
        }
    }
}

/// An element as CSS selectors see it.
struct Selectable<'a, 'x>(Node<'a, 'x>);

impl simplecss::Element for Selectable<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.has_tag_name(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0
            .attribute(name)
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
