//! The binary form: blocks of fixed fields, in little-endian order.

use super::charset;
use crate::atlas::CollectVec;
use crate::format::error::FormatError;
use crate::format::syntax::xml::Element;

pub(super) const SIGNATURE: &[u8] = b"BMF";

/// Each has its key in the text form.
#[derive(Clone, Copy)]
enum Field {
    Byte(&'static str),
    Unsigned(&'static str),
    Signed(&'static str),
    /// The number of a character, which may be -1.
    Id(&'static str),
}

use Field::{Byte, Id, Signed, Unsigned};

const COMMON: &[Field] = &[
    Unsigned("lineHeight"),
    Unsigned("base"),
    Unsigned("scaleW"),
    Unsigned("scaleH"),
];
const CHAR: &[Field] = &[
    Id("id"),
    Unsigned("x"),
    Unsigned("y"),
    Unsigned("width"),
    Unsigned("height"),
    Signed("xoffset"),
    Signed("yoffset"),
    Signed("xadvance"),
    Byte("page"),
    Byte("chnl"),
];
const KERNING: &[Field] = &[Id("first"), Id("second"), Signed("amount")];

/// `bytes` follow the signature.
pub(super) fn records(bytes: &[u8]) -> Result<Vec<Element>, FormatError> {
    let mut rest = match bytes {
        [3, rest @ ..] => rest,
        [] => return Err(cut_short()),
        [version, ..] => {
            return Err(FormatError::new(format!(
                "this font is in version {version} of BMFont's binary form, and only 3 can be read; export it as text"
            )));
        }
    };
    let mut records = Vec::new();
    while let [kind, later @ ..] = rest {
        let (length, later) = later.split_first_chunk().ok_or_else(cut_short)?;
        let length = u32::from_le_bytes(*length) as usize;
        let (block, later) = later.split_at_checked(length).ok_or_else(cut_short)?;
        // BMFont numbers the bits of its flags from the top, and some other tools from the bottom.
        match (kind, block) {
            (1, [_, _, flags, charset, ..]) => records.push(element(
                "info",
                vec![
                    ("unicode".into(), (flags & 0x42 != 0).to_string()),
                    ("charset".into(), charset::name_of(*charset).into()),
                ],
            )),
            (2, _) => {
                let mut common = record("common", COMMON, &mut &*block)?;
                let is_packed = block.get(10).is_some_and(|flags| flags & 0x81 != 0);
                (common.attributes).push(("packed".into(), is_packed.to_string()));
                records.push(common);
            }
            (3, _) => records.extend(pages(block)?),
            (4, _) => read_all("char", CHAR, block, &mut records)?,
            (5, _) => read_all("kerning", KERNING, block, &mut records)?,
            _ => {}
        }
        rest = later;
    }
    Ok(records)
}

fn pages(block: &[u8]) -> Result<Vec<Element>, FormatError> {
    let names = str::from_utf8(block).map_err(|_| {
        FormatError::new("a page's name is not UTF-8; rename the page, and export the font again")
    })?;
    let page = |(id, file): (usize, &str)| {
        element(
            "page",
            vec![("id".into(), id.to_string()), ("file".into(), file.into())],
        )
    };
    let names = names.split('\0').filter(|name| !name.is_empty());
    Ok(names.enumerate().map(page).collect_vec())
}

fn read_all(
    name: &str,
    fields: &[Field],
    mut block: &[u8],
    records: &mut Vec<Element>,
) -> Result<(), FormatError> {
    while !block.is_empty() {
        records.push(record(name, fields, &mut block)?);
    }
    Ok(())
}

/// Takes the `fields` from the start of `bytes`.
fn record(name: &str, fields: &[Field], bytes: &mut &[u8]) -> Result<Element, FormatError> {
    let mut attributes = Vec::new();
    for field in fields {
        let (key, value, rest) = match (*field, *bytes) {
            (Byte(key), [a, rest @ ..]) => (key, i32::from(*a), rest),
            (Unsigned(key), [a, b, rest @ ..]) => (key, u16::from_le_bytes([*a, *b]).into(), rest),
            (Signed(key), [a, b, rest @ ..]) => (key, i16::from_le_bytes([*a, *b]).into(), rest),
            (Id(key), [a, b, c, d, rest @ ..]) => (key, i32::from_le_bytes([*a, *b, *c, *d]), rest),
            _ => return Err(cut_short()),
        };
        attributes.push((key.to_owned(), value.to_string()));
        *bytes = rest;
    }
    Ok(element(name, attributes))
}

/// Its line is 0, since the file has none.
fn element(name: &str, attributes: Vec<(String, String)>) -> Element {
    Element {
        name: name.to_owned(),
        attributes,
        ..Element::default()
    }
}

fn cut_short() -> FormatError {
    FormatError::new("this binary font is cut short; export it again")
}
