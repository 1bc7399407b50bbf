//! Bounds the stack and the memory that parsing takes.
//!
//! The parsers recurse once for each level of nesting and each link, and copy whatever an entity
//! or a link stands for. So a small file could overflow the stack or grow without measure.

use std::collections::HashMap;

use quick_xml::events::Event;
use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::budget::Budget;
use super::css::Property;
use super::xml;
use crate::host::Limits;
use crate::input::decode::cause::Cause;

/// How deep elements may nest, counting each link as a level.
pub(super) const MAX_DEPTH: usize = 64;

/// The least that an element counts for, in bytes.
const ELEMENT_BYTES: u64 = 64;

/// Checks the nesting and the entities, before the XML is parsed into a tree.
pub(super) fn check_text(text: &str, limits: Limits) -> Result<(), Cause> {
    check_length(text.len() as u64, limits)?;
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    let mut depth = 0_usize;
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => return Err(too_deep()),
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(_)) => {
                check_entities(text, &text[..reader.buffer_position() as usize], limits)?;
            }
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) => return Err(Cause::Truncated),
            Ok(_) => {}
            Err(error) => return Err(Cause::damaged(format!("its XML is not valid: {error}"))),
        }
    }
}

/// Illustrator declares entities for styles and namespaces, so plain ones are allowed.
fn check_entities(text: &str, prologue: &str, limits: Limits) -> Result<(), Cause> {
    let mut longest = 0;
    for declaration in prologue.split("<!ENTITY").skip(1) {
        let quoted = declaration.trim_start_matches(|character| !matches!(character, '"' | '\''));
        let value = (quoted.chars().next()).and_then(|quote| quoted.split(quote).nth(1));
        let value = value.unwrap_or_default();
        if value.contains(['<', '&']) {
            return Err(Cause::Unsupported("an XML entity holds markup".into()));
        }
        longest = longest.max(value.len() as u64);
    }
    check_length(
        longest.saturating_mul(text.matches('&').count() as u64),
        limits,
    )
}

/// Checks the depth and the length that the file would have with every link written out. It reads
/// only attributes, and no CSS.
pub(super) fn check_links(xml: &Document<'_>, limits: Limits) -> Result<(), Cause> {
    let mut measurer = Measurer {
        by_id: xml::by_id(xml),
        measured: HashMap::new(),
    };
    check_length(measurer.measure(xml.root_element(), 0)?.bytes, limits)
}

/// An element with its children and everything that they link to.
#[derive(Clone, Copy, Default)]
struct Expansion {
    bytes: u64,
    levels: usize,
    shapes: u64,
}

struct Measurer<'a, 'x> {
    by_id: HashMap<&'a str, Node<'a, 'x>>,
    measured: HashMap<NodeId, Expansion>,
}

impl<'a, 'x> Measurer<'a, 'x> {
    fn measure(&mut self, element: Node<'a, 'x>, depth: usize) -> Result<Expansion, Cause> {
        let known = self.measured.get(&element.id()).copied();
        if depth + known.unwrap_or_default().levels > MAX_DEPTH {
            return Err(too_deep());
        } else if let Some(known) = known {
            return Ok(known);
        }
        // A link back to this element counts for nothing, since resvg does not follow a circle.
        self.measured.insert(element.id(), Expansion::default());

        let values = element
            .attributes()
            .map(|attribute| attribute.value().len() as u64);
        let mut whole = Expansion {
            bytes: ELEMENT_BYTES + values.sum::<u64>(),
            levels: 0,
            shapes: xml::is_shape(element.tag_name().name()).into(),
        };
        for (part, copies) in self.parts(element) {
            let part = self.measure(part, depth + 1)?;
            whole.bytes = whole
                .bytes
                .saturating_add(part.bytes.saturating_mul(copies));
            whole.levels = whole.levels.max(part.levels + 1);
            whole.shapes = whole
                .shapes
                .saturating_add(part.shapes.saturating_mul(copies));
        }
        let passed_on = inherited_bytes(element).saturating_mul(whole.shapes);
        whole.bytes = whole.bytes.saturating_add(passed_on);
        self.measured.insert(element.id(), whole);
        Ok(whole)
    }

    /// The children of `element` and what it links to, each with the most copies that are made.
    fn parts(&self, element: Node<'a, 'x>) -> Vec<(Node<'a, 'x>, u64)> {
        const BYTES_IN_A_CORNER: usize = 4;
        // The child of a `<use>` is drawn only if the link leads to it.
        let children = element
            .children()
            .filter(|child| child.is_element() && !element.has_tag_name("use"));
        let mut parts: Vec<_> = children.map(|child| (child, 1)).collect();
        // These are drawn in another place, but with the paints that they inherit where they lie.
        let inherits = matches!(element.tag_name().name(), "marker" | "mask" | "pattern");
        let holders = element
            .ancestors()
            .take(if inherits { MAX_DEPTH } else { 1 });
        for link in holders.flat_map(xml::links) {
            let copies = match link.property {
                "marker-mid" => element.range().len() / BYTES_IN_A_CORNER,
                _ => 1,
            };
            let target = link.local_id().and_then(|id| self.by_id.get(id));
            parts.extend(target.map(|&target| (target, copies as u64)));
        }
        parts
    }
}

/// What each shape in `element` costs for the styles that it inherits, which are parsed anew for it.
fn inherited_bytes(element: Node<'_, '_>) -> u64 {
    /// Each number in a list of dashes is also stored, and the list is then copied.
    const DASH_WEIGHT: usize = 16;
    /// Values up to this length are part of what any element costs.
    const USUAL_LENGTH: usize = 16;
    let bytes =
        element.attributes().map(
            |attribute| match (attribute.name(), attribute.value().len()) {
                (_, ..=USUAL_LENGTH) => 0,
                ("stroke-dasharray", length) => length * DASH_WEIGHT,
                (name, length) if Property::named(name).is_some_and(Property::is_inherited) => {
                    length
                }
                _ => 0,
            },
        );
    bytes.sum::<usize>() as u64
}

fn check_length(bytes: u64, limits: Limits) -> Result<(), Cause> {
    Budget::new(limits).spend(bytes)
}

pub(super) fn too_deep() -> Cause {
    Cause::Unsupported(format!(
        "its elements and links nest more than {MAX_DEPTH} deep"
    ))
}
