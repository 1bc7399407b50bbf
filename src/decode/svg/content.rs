//! Finds what a browser would show and resvg would silently leave out.

use std::collections::HashSet;

use resvg::usvg::roxmltree::{Document, Node};

use super::styles::{Link, Styles, css};
use crate::decode::cause::{Cause, Undrawable};

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// Refuses text, images and links to other files, where they would be drawn.
pub(super) fn check(xml: &Document<'_>, styles: &Styles<'_>) -> Result<(), Cause> {
    let links_to_css = |node: &Node<'_, '_>| {
        node.pi()
            .is_some_and(|instruction| instruction.target == "xml-stylesheet")
            || css(*node).is_some_and(|css| css.contains("@import"))
    };
    if let Some(node) = xml.descendants().find(links_to_css) {
        return Err(refusal(node, Undrawable::StyleSheet));
    }
    let links = xml.descendants().flat_map(|node| &styles.of(node).links);
    let linked = links.filter_map(Link::local_id).collect();
    Search { styles, linked }.visit(xml.root_element(), true)
}

/// About what is left out of the picture, but may well be of no matter.
pub(super) fn warnings(xml: &Document<'_>) -> Vec<String> {
    let is_animation = |node: Node<'_, '_>| {
        let name = node.tag_name().name();
        name.starts_with("animate")
            || matches!(name, "script" | "set")
            || css(node).is_some_and(|css| css.contains("@keyframes"))
    };
    let mut warnings = Vec::new();
    if xml.descendants().any(is_animation) {
        warnings.push(
            "its animations and scripts are not run, so the sprite is a still of the file as \
             written; export the frames as numbered files"
                .into(),
        );
    }
    if xml.input_text().contains("var(--") {
        warnings.push(
            "it uses CSS variables, and a property that is set with `var()` is ignored; \
             write the values in their place"
                .into(),
        );
    }
    warnings
}

struct Search<'s, 'a> {
    styles: &'s Styles<'a>,
    /// The ids that something links to. Such an element may be drawn wherever it lies.
    linked: HashSet<&'a str>,
}

impl Search<'_, '_> {
    /// Hidden layers often hold notes and reference images, which do no harm.
    fn visit(&self, element: Node<'_, '_>, parent_is_drawn: bool) -> Result<(), Cause> {
        if !matches!(element.tag_name().namespace(), None | Some(SVG_NAMESPACE)) {
            return Ok(());
        }
        let style = self.styles.of(element);
        let is_linked = element
            .attribute("id")
            .is_some_and(|id| self.linked.contains(id));
        let is_drawn = is_linked || (parent_is_drawn && !style.is_hidden && !is_data(element));
        if is_drawn && let Some(what) = undrawable(element, &style.links) {
            return Err(refusal(element, what));
        }
        let mut children = element.children().filter(Node::is_element);
        children.try_for_each(|child| self.visit(child, is_drawn))
    }
}

/// Whether an element only holds definitions, or what Illustrator keeps for itself.
fn is_data(element: Node<'_, '_>) -> bool {
    matches!(element.tag_name().name(), "defs" | "metadata")
        || element
            .attribute("requiredExtensions")
            .is_some_and(|names| names.contains("adobe"))
}

fn undrawable(element: Node<'_, '_>, links: &[Link<'_>]) -> Option<Undrawable> {
    // Editors leave empty text boxes behind.
    let has_words = || {
        element.descendants().any(|node| {
            node.has_tag_name("tref")
                || (node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty()))
        })
    };
    let external = links.iter().find(|link| link.local_id().is_none());
    match element.tag_name().name() {
        "text" | "flowRoot" if has_words() => Some(Undrawable::Text),
        "foreignObject" => Some(Undrawable::Html),
        "image" | "feImage" if external.is_some() => Some(Undrawable::Image),
        // An address can be a whole embedded file.
        _ => external.map(|link| Undrawable::Link(link.address.chars().take(80).collect())),
    }
}

fn refusal(node: Node<'_, '_>, what: Undrawable) -> Cause {
    let line = node.document().text_pos_at(node.range().start).row;
    Cause::Undrawable { what, line }
}
