//! Writes a file anew as plain SVG, whose styles are all attributes that resvg reads.

use std::collections::{HashMap, HashSet};

use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::budget::Budget;
use super::css::{Style, StyleSheet, Variables};
use super::stroke::Stroke;
use super::structure::{self, MAX_DEPTH};
use super::symbols::Symbols;
use super::xml::{self, SVG_NAMESPACE};
use crate::host::Limits;
use crate::input::decode::cause::{Cause, Undrawable};
use crate::options::rules::Colour;

/// A file with any of these may draw an element differently for each `<use>` of it.
const DEPENDS_ON_USE: [&str; 3] = ["var(", "non-scaling-stroke", "pathLength"];

pub(super) struct PlainSvg<'a, 'x> {
    /// It holds nothing but elements.
    pub text: String,
    /// One for each of its elements, in order.
    pub origins: Vec<Origin<'a, 'x>>,
    /// The id of the group that shows each of the symbols.
    pub symbol_groups: Vec<String>,
    pub has_css_animations: bool,
    /// resvg would fill only the `viewBox` with it.
    pub background: Option<svgtypes::Color>,
}

pub(super) struct Origin<'a, 'x> {
    /// The element in the user's file.
    pub element: Node<'a, 'x>,
    /// As in [`Style`].
    pub undrawable: Option<Undrawable>,
    pub missing_variable: Option<String>,
}

pub(super) fn write<'a, 'x>(
    xml: &'a Document<'x>,
    symbols: Option<&Symbols<'a>>,
    current_colour: Option<Colour>,
    limits: Limits,
) -> Result<PlainSvg<'a, 'x>, Cause> {
    let root = xml.root_element();
    if !xml::is_svg_element(&root) || !root.has_tag_name("svg") {
        return Err(Cause::damaged("its outermost element is not <svg>"));
    }
    let copies_targets = DEPENDS_ON_USE
        .iter()
        .any(|word| xml.input_text().contains(word));
    if copies_targets {
        structure::check_links(xml, limits)?;
    }
    let mut work = Budget::new(limits);
    let sheet = StyleSheet::of(xml, &mut work)?;
    let mut writer = Writer {
        plain: PlainSvg {
            text: String::new(),
            origins: Vec::new(),
            symbol_groups: Vec::new(),
            background: None,
            has_css_animations: sheet.has_animations,
        },
        sheet,
        by_id: xml::by_id(xml),
        copies_targets,
        open: Vec::new(),
        circular: HashSet::new(),
        ids_made: 0,
        work,
        length: Budget::new(limits),
    };
    writer.root(root, symbols, current_colour)?;
    Ok(writer.plain)
}

struct Writer<'a, 'x> {
    plain: PlainSvg<'a, 'x>,
    sheet: StyleSheet,
    by_id: HashMap<&'a str, Node<'a, 'x>>,
    /// Whether each `<use>` gets its own copy of what it shows. The copy is its child, which resvg
    /// draws only through the link.
    copies_targets: bool,
    /// The elements whose end tags are still to be written.
    open: Vec<Node<'a, 'x>>,
    /// Each `<use>` that has led back to itself. It shows nothing from then on, since following every
    /// way round a circle would take exponential time.
    circular: HashSet<NodeId>,
    ids_made: usize,
    work: Budget,
    length: Budget,
}

/// What an element passes on to its children.
#[derive(Default)]
struct Inherited {
    variables: Variables,
    stroke: Stroke,
    /// The elements of a copy lose their ids, so that links lead to the originals.
    is_copy: bool,
}

impl<'a, 'x> Writer<'a, 'x> {
    fn root(
        &mut self,
        root: Node<'a, 'x>,
        symbols: Option<&Symbols<'a>>,
        current_colour: Option<Colour>,
    ) -> Result<(), Cause> {
        let (mut style, inherited) = self.style(root, &Inherited::default())?;
        style.set("xmlns", SVG_NAMESPACE.into());
        // As on a web page, a colour in the file overrides the one that it is given.
        if let Some(Colour([red, green, blue])) = current_colour
            && style.get("color").is_none()
        {
            style.set("color", format!("rgb({red},{green},{blue})"));
        }
        // A browser turns the outermost element about its middle, as it does any box.
        if style.get("transform").is_some() && style.get("transform-origin").is_none() {
            style.set("transform-origin", "center".into());
        }
        if let Some(symbols) = symbols {
            // Such a file hides itself in some way, since it is meant to be part of a page.
            for name in [
                "display",
                "visibility",
                "viewBox",
                "transform",
                "background-color",
                "id",
            ] {
                style.take(name);
            }
            style.set("width", symbols.viewport.width().to_string());
            style.set("height", symbols.viewport.height().to_string());
        }
        self.plain.background = style
            .take("background-color")
            .and_then(|colour| colour.parse().ok());
        self.start("svg", root, style)?;
        self.children(root, &inherited)?;
        for symbol in symbols.iter().flat_map(|symbols| &symbols.list) {
            let (mut group, mut instance, id) = (Style::default(), Style::default(), self.new_id());
            group.set("id", id.clone());
            self.plain.symbol_groups.push(id);
            instance.set("href", format!("#{}", symbol.id));
            instance.set("width", symbol.size.width().to_string());
            instance.set("height", symbol.size.height().to_string());
            self.start("g", root, group)?;
            self.start("use", root, instance)?;
            self.end("use");
            self.end("g");
        }
        self.end("svg");
        Ok(())
    }

    fn children(&mut self, parent: Node<'a, 'x>, inherited: &Inherited) -> Result<(), Cause> {
        for child in parent.children() {
            self.work.spend(1)?;
            if xml::is_svg_element(&child) && !child.has_tag_name("style") {
                self.element(child, None, inherited)?;
            }
        }
        Ok(())
    }

    fn element(
        &mut self,
        element: Node<'a, 'x>,
        new_id: Option<String>,
        parent: &Inherited,
    ) -> Result<(), Cause> {
        let tag = element.tag_name().name();
        let (mut style, mut inherited) = self.style(element, parent)?;
        if let Some(id) = new_id {
            style.set("id", id);
        }
        let copy = self.link(element, &mut style);
        self.start(tag, element, style)?;
        if let Some((target, id)) = copy {
            inherited.is_copy = true;
            self.element(target, Some(id), &inherited)?;
        } else if tag != "use" {
            self.children(element, &inherited)?;
        }
        self.end(tag);
        Ok(())
    }

    /// Sets the `href` of `element`. Gives what a `<use>` must hold a copy of, and the copy's id.
    fn link(
        &mut self,
        element: Node<'a, 'x>,
        style: &mut Style<'a>,
    ) -> Option<(Node<'a, 'x>, String)> {
        let address = xml::href(element)?;
        style.set("href", address.into());
        let target = *self.by_id.get(address.trim().strip_prefix('#')?)?;
        if !self.copies_targets || !element.has_tag_name("use") || !xml::is_svg_element(&target) {
            return None;
        }
        if target == element || self.open.contains(&target) {
            self.circular.insert(element.id());
        }
        if self.circular.contains(&element.id()) {
            style.take("href");
            return None;
        }
        let id = self.new_id();
        style.set("href", format!("#{id}"));
        Some((target, id))
    }

    fn style(
        &mut self,
        element: Node<'a, 'x>,
        parent: &Inherited,
    ) -> Result<(Style<'a>, Inherited), Cause> {
        if parent.is_copy {
            // Its attributes are read once more for each copy, however little is left of them.
            self.work
                .spend(element.attributes().map(|it| it.value().len() as u64).sum())?;
        }
        let mut style = Style::of(element, &self.sheet, &parent.variables, &mut self.work)?;
        if parent.is_copy {
            style.take("id");
        }
        let tag = element.tag_name().name();
        join_transforms(&mut style, element);
        if tag.ends_with("Gradient") && style.get("color-interpolation") == Some("linearRGB") {
            style.refuse("color-interpolation", "linearRGB");
        }
        let mut stroke = parent.stroke;
        if self.copies_targets {
            stroke.follow(&style, tag, self.open.is_empty());
            stroke.adjust(&mut style, tag);
        }
        // resvg reads these two only from CSS.
        let blending = ["mix-blend-mode", "isolation"].map(|name| {
            style
                .take(name)
                .map_or_else(String::new, |value| format!("{name}:{value};"))
        });
        if blending != ["", ""] {
            style.set("style", blending.concat());
        }
        let inherited = Inherited {
            variables: style.variables.clone(),
            stroke,
            is_copy: parent.is_copy,
        };
        Ok((style, inherited))
    }

    fn start(&mut self, tag: &str, element: Node<'a, 'x>, style: Style<'_>) -> Result<(), Cause> {
        if self.open.len() > MAX_DEPTH {
            return Err(structure::too_deep());
        }
        let text = &mut self.plain.text;
        let before = text.len();
        text.extend(["<", tag]);
        for (name, value) in &style.attributes {
            text.extend([" ", name, "=\"", &quick_xml::escape::escape(value), "\""]);
        }
        text.push('>');
        self.length.spend((text.len() - before) as u64)?;
        self.open.push(element);
        self.plain.origins.push(Origin {
            element,
            undrawable: style.undrawable,
            missing_variable: style.missing_variable,
        });
        Ok(())
    }

    fn end(&mut self, tag: &str) {
        self.open.pop();
        self.plain.text.extend(["</", tag, ">"]);
    }

    /// An id that the file does not use.
    fn new_id(&mut self) -> String {
        loop {
            self.ids_made += 1;
            let id = format!("spritebake-{}", self.ids_made);
            if !self.by_id.contains_key(id.as_str()) {
                return id;
            }
        }
    }
}

/// Makes one attribute of all the properties that move an element.
fn join_transforms(style: &mut Style<'_>, element: Node<'_, '_>) {
    let (tag, is_root) = (
        element.tag_name().name(),
        element.parent_element().is_none(),
    );
    let has_attribute = element.has_attribute("transform");
    // A filter's step may have another attribute called `scale`.
    if tag.starts_with("fe") {
        return;
    }
    let parts = ["translate", "rotate", "scale", "transform"].map(|name| style.take(name));
    let transform = String::from_iter(parts.into_iter().flatten());
    let reference_box = style
        .take("transform-box")
        .filter(|name| name != "view-box" && !is_root);
    if transform.is_empty() {
        return;
    }
    // The size of an element's own box is not known before resvg has read the file. A mere move
    // does not depend on it.
    let matrix = transform.parse::<svgtypes::Transform>().unwrap_or_default();
    if let Some(name) = reference_box
        && [matrix.a, matrix.b, matrix.c, matrix.d] != [1.0, 0.0, 0.0, 1.0]
    {
        style.refuse("transform-box", &name);
    }
    // Paints have their own names for the attribute, and only CSS can give them this one.
    let name = match tag {
        "linearGradient" | "radialGradient" if !has_attribute => "gradientTransform",
        "pattern" if !has_attribute => "patternTransform",
        _ => "transform",
    };
    style.set(name, transform);
}
