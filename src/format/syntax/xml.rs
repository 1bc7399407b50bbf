//! Reads XML into a tree of elements, and escapes text for it. Sparrow and property lists use it.

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::reader::Reader;

use super::text::{LineCounter, put};
use super::tree::{DEEPEST_NESTING, too_deep};
use crate::format::error::{FormatError, shown};

pub(crate) const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

#[derive(Default)]
pub(crate) struct Element {
    /// Without a namespace prefix.
    pub name: String,
    pub line: usize,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn attribute(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| name == key);
        found.map(|(_, value)| value.as_str())
    }

    pub fn error(&self, fault: impl AsRef<str>) -> FormatError {
        FormatError::on_line(self.line, format!("<{}> {}", self.name, fault.as_ref()))
    }

    fn open(tag: &BytesStart<'_>, line: usize) -> Result<Self, FormatError> {
        let mut element = Self {
            name: tag.local_name().into_inner().to_owned(),
            line,
            ..Self::default()
        };
        for attribute in tag.attributes() {
            let attribute = attribute
                .map_err(|error| element.error(format!("has a malformed attribute ({error})")))?;
            // Tools that never escape leave a bare `&` in names.
            let value = (attribute.normalized_value(XmlVersion::Implicit1_0))
                .unwrap_or_else(|_| attribute.value.clone());
            (element.attributes).push((attribute.key.into_inner().to_owned(), value.into_owned()));
        }
        Ok(element)
    }
}

/// The root element. Entities that a document declares are never expanded.
pub(crate) fn parse(text: &str) -> Result<Element, FormatError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut lines = LineCounter::new(text);
    let mut open: Vec<Element> = Vec::new();
    let mut root = None;
    loop {
        let line = lines.line_at(reader.buffer_position() as usize);
        let event = reader.read_event().map_err(|error| {
            let line = lines.line_at(reader.error_position() as usize);
            FormatError::on_line(line, format!("invalid XML: {error}"))
        })?;
        let depth = open.len();
        match (event, open.last_mut()) {
            (Event::Start(_), _) if depth == DEEPEST_NESTING => return Err(too_deep(line)),
            (Event::Start(_), None) if root.is_some() => {
                return Err(FormatError::on_line(
                    line,
                    "invalid XML: a second root element",
                ));
            }
            (Event::Start(tag), _) => open.push(Element::open(&tag, line)?),
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (closed, Some(parent)) => parent.children.extend(closed),
                (closed, None) => root = closed,
            },
            (Event::Text(text), Some(parent)) => parent.text.push_str(&text),
            (Event::CData(text), Some(parent)) => parent.text.push_str(&text),
            (Event::GeneralRef(entity), Some(parent)) => {
                push_entity(&mut parent.text, &entity, line)?;
            }
            (Event::Eof, Some(unclosed)) => {
                return Err(unclosed.error("is not closed: the file ends too early"));
            }
            (Event::Eof, None) => {
                return root.ok_or_else(|| FormatError::new("the XML holds no element"));
            }
            _ => {}
        }
    }
}

fn push_entity(text: &mut String, entity: &BytesRef<'_>, line: usize) -> Result<(), FormatError> {
    match (entity.resolve_char_ref(), resolve_predefined_entity(entity)) {
        (Ok(Some(character)), _) => text.push(character),
        (_, Some(replacement)) => text.push_str(replacement),
        _ => {
            let cause = format!(
                "invalid XML: unknown entity {}; write & as &amp;",
                shown(entity)
            );
            return Err(FormatError::on_line(line, cause));
        }
    }
    Ok(())
}

/// `text` as it must be written between tags or double quotes.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            // Readers turn these into spaces if they are bare.
            '\t' | '\n' | '\r' => put!(&mut escaped, "&#{};", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}
