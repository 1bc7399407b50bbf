//! JSON as people write it, with the order of keys and repeated keys kept.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{
    CollectOptions, ParseOptions, ParseStringErrorKind, Scanner, ScannerOptions, ast, parse_to_ast,
};

use super::text::{self, LineCounter, put};
use super::tree::{DEEPEST_NESTING, Tree, Value, too_deep};
use crate::format::error::{FormatError, shown};

/// The parser's other extensions would hide mistakes. For one, JSON5's escapes would silently
/// read the path `ui\panel` as `uipanel`.
const LENIENCY: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_single_quoted_strings: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

const ENDS_EARLY: &str = "the file ends too early";
const OPEN_STRING: &str = "a string is not closed";

/// Reads a file in which every string is used.
#[cfg(feature = "build")]
pub(crate) fn parse(bytes: &[u8]) -> Result<Tree, FormatError> {
    let decoded = text::Decoded::new(bytes);
    let tree = parse_tree(&decoded.text)?;
    let mut waiting = vec![tree.root()];
    let nodes = std::iter::from_fn(|| {
        waiting
            .pop()
            .inspect(|node| waiting.extend(node.children()))
    });
    decoded.check(nodes.flat_map(|node| match node.value {
        Value::String(text) => [node.key, text],
        _ => [node.key, ""],
    }))?;
    Ok(tree)
}

/// It allows comments, trailing commas and single quotes.
pub(crate) fn parse_tree(text: &str) -> Result<Tree, FormatError> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &LENIENCY)
        .map_err(|error| explain(&error, text))?;
    let mut converter = Converter {
        counter: LineCounter::new(text),
        lines: Vec::new(),
    };
    let root = parsed.value.ok_or_else(|| invalid(1, ENDS_EARLY))?;
    let value = converter.convert(root, 0)?;
    Ok(Tree::new(value, converter.lines))
}

/// Turns the parser's values into ours, and notes the line on which each starts.
struct Converter<'a> {
    counter: LineCounter<'a>,
    lines: Vec<usize>,
}

impl Converter<'_> {
    fn convert(&mut self, parsed: ast::Value<'_>, depth: usize) -> Result<Value, FormatError> {
        let line = self.counter.line_at(parsed.start());
        self.lines.push(line);
        Ok(match parsed {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
            ast::Value::StringLit(string) => Value::String(string.value.into_owned()),
            ast::Value::NumberLit(number) => {
                let too_large = || invalid(line, &format!("{} is too large", shown(number.value)));
                Value::Number(text::number(number.value).ok_or_else(too_large)?)
            }
            _ if depth == DEEPEST_NESTING => return Err(too_deep(line)),
            ast::Value::Array(array) => {
                let mut items = Vec::with_capacity(array.elements.len());
                for item in array.elements {
                    items.push(self.convert(item, depth + 1)?);
                }
                Value::Array(items)
            }
            ast::Value::Object(object) => {
                let mut entries = Vec::with_capacity(object.properties.len());
                for entry in object.properties {
                    entries.push((
                        entry.name.into_string(),
                        self.convert(entry.value, depth + 1)?,
                    ));
                }
                Value::Object(entries)
            }
        })
    }
}

fn invalid(line: usize, cause: &str) -> FormatError {
    FormatError::on_line(line, format!("invalid JSON: {cause}"))
}

/// The parser's error, with the way out where we know one.
fn explain(error: &ParseError, text: &str) -> FormatError {
    use ParseErrorKind as Kind;

    let line = error.line_display();
    if let Some(start) = runaway_string(text, error.range().start) {
        return invalid(LineCounter::new(text).line_at(start), OPEN_STRING);
    }
    let cause = match error.kind() {
        Kind::NestingDepthExceeded => return too_deep(line),
        Kind::UnterminatedArray | Kind::UnterminatedObject | Kind::ExpectedObjectValue => {
            return invalid(text.lines().count(), ENDS_EARLY);
        }
        Kind::UnterminatedCommentBlock => "a comment is not closed",
        Kind::String(ParseStringErrorKind::UnterminatedStringLiteral) => OPEN_STRING,
        Kind::String(_) => "invalid escape; write a backslash as \\\\, or use / in a path",
        Kind::ExpectedComma => "expected a comma",
        Kind::ExpectedStringObjectProperty => "expected a key in double quotes",
        Kind::UnexpectedWord | Kind::UnexpectedToken => {
            "expected a value; text needs double quotes"
        }
        other => &other.to_string().to_lowercase(),
    };
    invalid(line, cause)
}

/// The start of the string that ends at `error_offset`, if it spans lines. Strings may do so,
/// since Aseprite writes line breaks bare, so a missing quote only shows at the next quote.
fn runaway_string(text: &str, error_offset: usize) -> Option<usize> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    loop {
        let token = scanner.scan().ok()??;
        let (start, end) = (scanner.token_start(), scanner.token_end());
        if end >= error_offset {
            let is_string = matches!(token, Token::String(_));
            let is_runaway = is_string && end == error_offset && text[start..end].contains('\n');
            return is_runaway.then_some(start);
        }
    }
}

/// `text` as a JSON string literal.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    push_quoted(&mut quoted, text);
    quoted
}

pub(crate) fn push_quoted(json: &mut String, text: &str) {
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
