//! JSON as people write it, with the order of keys and repeated keys kept.

use std::fmt;

use serde_core::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::error::FormatError;
use super::text::put;
use super::tree::{DEEPEST_NESTING, Tree, Value, too_deep};

/// Reads JSON in any Unicode encoding, with comments, trailing commas and single quotes.
#[cfg(feature = "build")]
pub(crate) fn parse(bytes: &[u8]) -> Result<Value, FormatError> {
    parse_tree(&super::text::Text::decode(bytes).content).map(|tree| tree.value)
}

pub(super) fn parse_tree(text: &str) -> Result<Tree, FormatError> {
    let strict = Strict::rewrite(text)?;
    match serde_json::from_slice(&strict.json) {
        Ok(value) => Ok(Tree::new(value, strict.value_lines)),
        Err(error) => Err(strict.explain(&error)),
    }
}

/// `text` as a JSON string literal.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    push_quoted(&mut quoted, text);
    quoted
}

pub(super) fn push_quoted(json: &mut String, text: &str) {
    // A slice pattern, because this runs for every name in unoptimised build scripts.
    let mut rest = text.as_bytes();
    while let [b' '..=b'!' | b'#'..=b'[' | b']'..=0xff, later @ ..] = rest {
        rest = later;
    }
    if rest.is_empty() {
        put!(json, "\"{text}\"");
    } else {
        put!(json, "{}", serde_json::Value::from(text));
    }
}

/// Lenient JSON rewritten as strict JSON, with every token on the line where it was.
#[derive(Default)]
struct Strict {
    json: Vec<u8>,
    /// The line on which each value starts, parents before their children.
    value_lines: Vec<usize>,
    line: usize,
    /// The first and last lines of each string that has several.
    long_strings: Vec<(usize, usize)>,
}

impl Strict {
    fn rewrite(text: &str) -> Result<Self, FormatError> {
        let mut strict = Self {
            line: 1,
            ..Self::default()
        };
        let mut open_brackets = Vec::new();
        let mut expects_value = true;
        let mut last_comma = None;
        let mut rest = text.as_bytes();
        while let [byte, later @ ..] = rest {
            if let Some(later) = strict.skip_blank(rest)? {
                rest = later;
                continue;
            }
            rest = later;
            let closes = matches!(byte, b'}' | b']');
            if let Some(comma) = last_comma.take().filter(|_| closes) {
                strict.json[comma] = b' ';
            }
            if std::mem::take(&mut expects_value) && !closes {
                strict.value_lines.push(strict.line);
            }
            match byte {
                b'"' | b'\'' => {
                    rest = strict.copy_string(*byte, rest);
                    continue;
                }
                b'{' | b'[' if open_brackets.len() == DEEPEST_NESTING => {
                    return Err(too_deep(strict.line));
                }
                b'{' | b'[' => {
                    open_brackets.push(*byte);
                    expects_value = *byte == b'[';
                }
                b'}' | b']' => drop(open_brackets.pop()),
                b':' => expects_value = true,
                b',' => {
                    last_comma = Some(strict.json.len());
                    expects_value = open_brackets.last() == Some(&b'[');
                }
                _ => {}
            }
            strict.json.push(*byte);
        }
        Ok(strict)
    }

    /// What follows the space or comment at the start of `text`, if there is one.
    fn skip_blank<'a>(&mut self, text: &'a [u8]) -> Result<Option<&'a [u8]>, FormatError> {
        let length = match text {
            [b' ' | b'\t' | b'\n', ..] => 1,
            // A no-break space, which comes with text copied from a web page.
            [0xc2, 0xa0, ..] => 2,
            [b'/', b'/', ..] => text.iter().take_while(|&&byte| byte != b'\n').count(),
            [b'/', b'*', inside @ ..] => {
                let end = inside.windows(2).position(|pair| pair == b"*/");
                4 + end.ok_or_else(|| FormatError::on_line(self.line, "a comment is not closed"))?
            }
            _ => return Ok(None),
        };
        let (blank, rest) = text.split_at(length);
        self.json.push(b' ');
        for &byte in blank {
            if byte == b'\n' {
                self.json.push(byte);
                self.line += 1;
            }
        }
        Ok(Some(rest))
    }

    /// Copies a string that `quote` opened, and gives what follows it. Control characters are
    /// escaped on the way, because Aseprite writes them bare.
    fn copy_string<'a>(&mut self, quote: u8, mut rest: &'a [u8]) -> &'a [u8] {
        let first_line = self.line;
        self.json.push(b'"');
        while let [byte, later @ ..] = rest {
            rest = later;
            match (*byte, later) {
                (byte, _) if byte == quote => {
                    self.json.push(b'"');
                    break;
                }
                (b'\\', [escaped @ b' '..=0xff, later @ ..]) => {
                    if *escaped != b'\'' {
                        self.json.push(b'\\');
                    }
                    self.json.push(*escaped);
                    rest = later;
                }
                (byte @ (..b' ' | b'"'), _) => {
                    self.line += usize::from(byte == b'\n');
                    self.json.extend(format!("\\u{byte:04x}").bytes());
                }
                (byte, _) => self.json.push(byte),
            }
        }
        if self.line > first_line {
            self.json
                .resize(self.json.len() + self.line - first_line, b'\n');
            self.long_strings.push((first_line, self.line));
        }
        rest
    }

    fn explain(&self, error: &serde_json::Error) -> FormatError {
        let line = error.line().max(1);
        let mut long_strings = self.long_strings.iter();
        if let Some(&(first, _)) = long_strings.find(|&&(first, last)| first < line && line <= last)
        {
            return FormatError::on_line(first, "invalid JSON: a string is not closed");
        }
        let message = error.to_string();
        let cause = match message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause)
        {
            _ if error.is_eof() => "the file ends too early",
            "invalid escape" => "invalid escape; write a backslash as \\\\, or use / in a path",
            "key must be a string" => "expected a key in double quotes",
            "expected ident" | "expected value" => "expected a value; text needs double quotes",
            cause => cause,
        };
        FormatError::on_line(line, format!("invalid JSON: {cause}"))
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::String(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element()? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = access.next_entry()? {
            entries.push(entry);
        }
        Ok(Value::Object(entries))
    }
}
