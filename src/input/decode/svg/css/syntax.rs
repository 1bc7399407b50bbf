//! Cuts CSS into its parts, minding strings, escapes and brackets.

/// How deep brackets and blocks may nest, which bounds the recursion of the parsers.
pub(super) const MAX_NESTING: usize = 8;

pub(super) fn without_comments(mut text: &str) -> String {
    let (mut kept, mut at) = (String::new(), 0);
    while at < text.len() {
        match text.as_bytes()[at..] {
            [b'/', b'*', ..] => {
                kept += &text[..at];
                text = text[at + 2..].split_once("*/").map_or("", |(_, rest)| rest);
                at = 0;
            }
            _ => at = end_of_token(text.as_bytes(), at),
        }
    }
    kept + text
}

/// The place after the string, escape or single byte at `start`.
fn end_of_token(bytes: &[u8], start: usize) -> usize {
    match bytes[start] {
        b'\\' => start + 2,
        quote @ (b'"' | b'\'') => {
            let mut at = start + 1;
            while at < bytes.len() && bytes[at] != quote && bytes[at] != b'\n' {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            at + 1
        }
        _ => start + 1,
    }
}

/// The place of the first of `wanted` that is outside all strings and brackets.
pub(super) fn find(text: &str, wanted: &[u8]) -> Option<usize> {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 0_usize, 0);
    while at < bytes.len() {
        match bytes[at] {
            b'a'..=b'z' | b'0'..=b'9' => {}
            byte if depth == 0 && wanted.contains(&byte) => return Some(at),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at = end_of_token(bytes, at);
    }
    None
}

/// What comes before and after the first of `separators`. Without one, all comes before.
pub(super) fn until<'a>(text: &'a str, separators: &[u8]) -> (&'a str, &'a str) {
    find(text, separators).map_or((text, ""), |at| (&text[..at], &text[at + 1..]))
}

/// The trimmed parts between `separators`, without the empty ones.
pub(super) fn split<'a>(mut text: &'a str, separators: &[u8]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let (part, rest) = until(text, separators);
        parts.extend(Some(part.trim()).filter(|part| !part.is_empty()));
        text = rest;
    }
    parts
}

pub(super) fn words(text: &str) -> Vec<&str> {
    split(text, b" \t\r\n")
}

/// Such as `rotate(1deg)`.
pub(super) struct Call<'a> {
    /// In lower case.
    pub name: String,
    pub arguments: &'a str,
    /// What follows it.
    pub rest: &'a str,
}

/// The call with which `text` begins.
pub(super) fn call(text: &str) -> Option<Call<'_>> {
    let (name, rest) = identifier(text)?;
    let (arguments, rest) = until(rest.strip_prefix('(')?, b")");
    Some(Call {
        name: name.to_ascii_lowercase(),
        arguments: arguments.trim(),
        rest: rest.trim_start(),
    })
}

/// The name with which `text` begins, without its escapes, and the rest.
pub(super) fn identifier(text: &str) -> Option<(String, &str)> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '\u{80}'..);
    let (mut name, mut rest) = (String::new(), text);
    loop {
        let plain;
        (plain, rest) = rest.split_at(rest.find(|c| !is_plain(c)).unwrap_or(rest.len()));
        name += plain;
        let Some(escape) = rest.strip_prefix('\\') else {
            return (!name.is_empty()).then_some((name, rest));
        };
        let digits = escape
            .bytes()
            .take(6)
            .take_while(u8::is_ascii_hexdigit)
            .count();
        if let Ok(code) = u32::from_str_radix(&escape[..digits], 16) {
            name.push(char::from_u32(code)?);
            rest = escape[digits..]
                .strip_prefix(' ')
                .unwrap_or(&escape[digits..]);
        } else {
            let mut characters = escape.chars();
            name.push(characters.next()?);
            rest = characters.as_str();
        }
    }
}

pub(super) fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// A number and its unit, which may be empty, in lower case.
pub(super) fn dimension(text: &str) -> Option<(f64, String)> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let number = digits
        .parse()
        .ok()
        .filter(|n: &f64| n.abs() <= f32::MAX.into())?;
    Some((number, text[digits.len()..].to_ascii_lowercase()))
}
