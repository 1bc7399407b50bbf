//! Finds what a browser would show and resvg would silently leave out.

use std::collections::{BTreeSet, HashSet};

use resvg::usvg::roxmltree::{Document, Node};

use super::plain::PlainSvg;
use super::symbols::has_picture;
use super::xml::{self, Link};
use crate::host::{Warning, WarningKind};
use crate::input::decode::cause::{Cause, Undrawable};

/// Refuses text, images, links to other files and styles that resvg lacks, where they would be
/// drawn. Hidden layers often hold notes and reference images, which do no harm.
///
/// `tree` is the parsed text of `plain`. The result is the warnings.
pub(super) fn check(tree: &Document<'_>, plain: &PlainSvg<'_, '_>) -> Result<Vec<Warning>, Cause> {
    let (by_id, mut missing_variables) = (xml::by_id(tree), BTreeSet::new());
    let (mut waiting, mut seen) = (vec![(tree.root_element(), true)], HashSet::new());
    while let Some((element, inherits_visible)) = waiting.pop() {
        let is_visible = element
            .attribute("visibility")
            .map_or(inherits_visible, |value| value == "visible");
        if is_hidden(element) || !seen.insert((element.id(), is_visible)) {
            continue;
        }
        // The first node is the document itself.
        let origin = &plain.origins[element.id().get_usize() - 1];
        let (tag, links) = (element.tag_name().name(), xml::links(element));
        if is_visible || element.has_children() || tag == "use" {
            let content = undrawable(origin.element, &links, is_visible);
            if let Some(what) = content.or_else(|| origin.undrawable.clone()) {
                return Err(xml::refusal(origin.element, what));
            }
            missing_variables.extend(origin.missing_variable.as_deref());
        }
        let children = element.children().rev().filter(|child| !is_data(*child));
        waiting.extend(children.map(|child| (child, is_visible)));
        let targets = links.iter().filter_map(|link| by_id.get(link.local_id()?));
        waiting.extend(targets.map(|&target| (target, is_visible || tag != "use")));
    }
    Ok(warnings(tree, plain, missing_variables.first().copied()))
}

/// About what is left out of the picture, but may well be of no matter.
fn warnings(
    tree: &Document<'_>,
    plain: &PlainSvg<'_, '_>,
    missing_variable: Option<&str>,
) -> Vec<Warning> {
    let mut tags = tree.descendants().map(|node| node.tag_name().name());
    let is_animation = |tag: &str| tag.starts_with("animate") || matches!(tag, "script" | "set");
    let mut warnings = Vec::new();
    if plain.has_css_animations || tags.clone().any(is_animation) {
        warnings.push(WarningKind::StillOfAnimatedSvg.says(
            "its animations and scripts are not run, so the sprite is a still of the file as \
             written; export the frames as numbered files",
        ));
    }
    if let Some(name) = missing_variable {
        warnings.push(WarningKind::MissingCssVariable.says(format!(
            "it uses CSS variables that it does not define, such as {name:?}, so their properties \
             are left unset; define them, or give each `var()` a fallback"
        )));
    }
    if !has_picture(tree.root_element()) && tags.any(xml::is_shape) {
        warnings.push(WarningKind::SvgWithoutPicture.says(
            "all its shapes are definitions that nothing shows, so the sprite is blank; make each \
             picture a `<symbol>` with an id",
        ));
    }
    warnings
}

/// Whether nothing in an element can show, whatever its children say.
fn is_hidden(element: Node<'_, '_>) -> bool {
    let tag = element.tag_name().name();
    // `display` does nothing to what is only ever drawn through a link.
    let is_linked_only = matches!(tag, "filter" | "marker" | "mask" | "symbol");
    let is_clear = element
        .attribute("opacity")
        .is_some_and(|opacity| opacity.parse() == Ok(0.0));
    !is_linked_only && (is_clear || element.attribute("display") == Some("none"))
}

/// Whether an element only holds definitions, or what Illustrator keeps for itself.
fn is_data(element: Node<'_, '_>) -> bool {
    matches!(element.tag_name().name(), "defs" | "metadata" | "symbol")
        || element
            .attribute("requiredExtensions")
            .is_some_and(|names| names.contains("adobe"))
}

/// `element` is in the user's file, which still has its text.
fn undrawable(element: Node<'_, '_>, links: &[Link<'_>], is_visible: bool) -> Option<Undrawable> {
    // Editors leave empty text boxes behind.
    let has_words = || {
        let mut texts = element
            .children()
            .filter(Node::is_text)
            .filter_map(|node| node.text());
        texts.any(|text| !text.trim().is_empty())
    };
    let is_in_text = || {
        let mut tags = element.ancestors().map(|node| node.tag_name().name());
        tags.any(|tag| matches!(tag, "text" | "flowRoot"))
    };
    let external = links.iter().find(|link| link.local_id().is_none());
    match element.tag_name().name() {
        "desc" | "title" => None,
        "tref" if is_visible => Some(Undrawable::Text),
        _ if is_visible && has_words() && is_in_text() => Some(Undrawable::Text),
        "foreignObject" => Some(Undrawable::Html),
        "image" | "feImage" if external.is_some() => Some(Undrawable::Image),
        // An address can be a whole embedded file.
        _ => external
            .map(|link| Undrawable::Link(link.address.chars().take(Undrawable::QUOTED).collect())),
    }
}
