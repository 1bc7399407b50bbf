//! The records of a font file, each of which is a line of the text form.

use super::binary;
use crate::atlas::CollectVec;
use crate::format::error::FormatError;
use crate::format::syntax::text::Decoded;
use crate::format::syntax::tree::{Node, Value};
use crate::format::syntax::xml::Element;
use crate::format::syntax::{json_tree, xml};

/// Whether `bytes`, which may be only the start of a file, have a word that fonts have. One of
/// these comes early in any font, whatever the order of its keys.
pub(crate) fn starts_like_a_font(bytes: &[u8]) -> bool {
    has_any(bytes, &["xadvance", "face=", "face\""])
}

/// Whether a whole file lists glyphs, though it may be damaged.
pub(crate) fn lists_glyphs(bytes: &[u8]) -> bool {
    has_any(bytes, &["xadvance"])
}

fn has_any(bytes: &[u8], words: &[&str]) -> bool {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    bytes.starts_with(binary::SIGNATURE) || words.iter().any(|word| text.contains(word))
}

/// The form is told by the content.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Element>, FormatError> {
    if let Some(rest) = bytes.strip_prefix(binary::SIGNATURE) {
        return binary::records(rest);
    }
    let decoded = Decoded::new(bytes);
    let text = &decoded.text;
    let records = match text.trim_start().chars().next() {
        Some('<') => xml_records(xml::parse(text)?),
        Some('{' | '/') => json_records(json_tree::parse_tree(text)?.root()),
        _ => text.lines().zip(1..).filter_map(text_record).collect_vec(),
    };
    decoded.check(records.iter().filter_map(|it| it.attribute("file")))?;
    Ok(records)
}

/// Most tools write lists, such as `"chars": [..]`. Those that convert the XML form keep its
/// nesting, as in `"font": {"chars": {"char": [..]}}`.
fn json_records(root: Node<'_>) -> Vec<Element> {
    let mut records = Vec::new();
    for member in root.get("font").unwrap_or(root).children() {
        let name = match member.key {
            "pages" | "chars" | "kernings" => member.key.trim_end_matches('s'),
            key => key,
        };
        let list = member.get(name).unwrap_or(member);
        match list.value {
            Value::Array(_) => {
                let items = list.children().enumerate();
                records.extend(items.map(|(index, item)| json_record(name, index, item)));
            }
            _ if list.children().next().is_some() => records.push(json_record(name, 0, list)),
            _ => {}
        }
    }
    records
}

/// A page may be only the name of its file, and its id is then its `index`.
fn json_record(name: &str, index: usize, node: Node<'_>) -> Element {
    let attribute = |field: Node<'_>| {
        let value = field
            .text()
            .or_else(|_| field.flag().map(|on| on.to_string()));
        Some((
            field.key.trim_start_matches(['_', '@']).to_owned(),
            value.ok()?,
        ))
    };
    let attributes = match node.value {
        Value::String(file) => vec![
            ("id".into(), index.to_string()),
            ("file".into(), file.clone()),
        ],
        _ => node.children().filter_map(attribute).collect_vec(),
    };
    Element {
        name: name.to_owned(),
        line: node.line().unwrap_or_default(),
        attributes,
        ..Element::default()
    }
}

/// The elements that the text form has as lines. Some lie in `<pages>`, `<chars>` or `<kernings>`.
fn xml_records(root: Element) -> Vec<Element> {
    let with_children = |mut element: Element| {
        let children = std::mem::take(&mut element.children);
        [element].into_iter().chain(children)
    };
    root.children
        .into_iter()
        .flat_map(with_children)
        .collect_vec()
}

/// A line such as `page id=0 file="ui 1.png"`.
fn text_record((text, line): (&str, usize)) -> Option<Element> {
    let (name, mut rest) = text.trim().split_once(char::is_whitespace)?;
    let mut attributes = Vec::new();
    while let Some((key, after)) = rest.split_once('=') {
        let (value, later) = split_value(after.trim_start());
        let key = key.split_whitespace().next_back().unwrap_or_default();
        attributes.push((key.to_owned(), value.to_owned()));
        rest = later;
    }
    Some(Element {
        name: name.to_owned(),
        line,
        attributes,
        ..Element::default()
    })
}

/// The value that `text` starts with, and what follows it. Nothing in quotes is escaped, and some
/// tools write `letter="""`, so only a quote before a space or the line's end closes a value.
fn split_value(text: &str) -> (&str, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        return text.split_once(char::is_whitespace).unwrap_or((text, ""));
    };
    let mut ends = quoted
        .match_indices('"')
        .map(|(at, _)| (&quoted[..at], &quoted[at + 1..]));
    ends.find(|(_, later)| later.chars().next().is_none_or(char::is_whitespace))
        .unwrap_or((quoted, ""))
}
