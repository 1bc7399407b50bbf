//! The filters that keep a name as text in the language that a template writes.

use crate::atlas::name;
use crate::format::syntax::text::put;

/// Leaves room for the atlas's name in the name of a file.
const LONGEST_ID: usize = 120;

/// A string literal for C and its relatives, in ASCII.
pub(super) fn c_string(text: &str) -> String {
    // Octal escapes end after three digits, while hexadecimal ones run on. `??` starts a trigraph.
    byte_literal(text, b"\"\\?", |out, byte| put!(out, "\\{byte:03o}"))
}

/// A string literal for any version of Lua, in ASCII.
pub(super) fn lua_string(text: &str) -> String {
    byte_literal(text, b"\"\\", |out, byte| put!(out, "\\{byte:03}"))
}

fn byte_literal(text: &str, special: &[u8], push_escape: fn(&mut String, u8)) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        match byte {
            _ if special.contains(&byte) => literal.extend(['\\', char::from(byte)]),
            b' '..=b'~' => literal.push(char::from(byte)),
            _ => push_escape(&mut literal, byte),
        }
    }
    literal + "\""
}

/// One field of a CSV file.
pub(super) fn csv_field(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// `text` as lower-case ASCII letters, digits and underscores, with no digit first.
pub(super) fn identifier(text: &str) -> String {
    let mut id = String::new();
    let words = text.split(|character: char| !character.is_alphanumeric());
    for word in words.filter(|word| !word.is_empty()) {
        if !id.is_empty() || word.starts_with(|first: char| first.is_ascii_digit()) {
            id.push('_');
        }
        for character in word.chars() {
            match character.is_ascii() {
                true => id.push(character.to_ascii_lowercase()),
                false => put!(&mut id, "u{:04x}", u32::from(character)),
            }
        }
    }
    id.truncate(LONGEST_ID);
    if id.is_empty() {
        "unnamed".to_owned()
    } else {
        id
    }
}

/// A different identifier for each name. Where several want one, a name that already is that
/// identifier keeps it, or else the first does. The others get `_2`, `_3` and so on.
pub(super) fn distinct_identifiers<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let names: Vec<_> = names.collect();
    let mut ids: Vec<_> = names.iter().map(|name| identifier(name)).collect();
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&index| ids[index] != names[index]);
    let mut in_order = Vec::from_iter(order.iter().map(|&index| ids[index].clone()));
    name::number_repeats(&mut in_order, '_');
    for (index, id) in order.into_iter().zip(in_order) {
        ids[index] = id;
    }
    ids
}
