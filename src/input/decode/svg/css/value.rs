//! Reads a property's value as a browser does, and writes it in a form that resvg reads.

use super::colour::{self, Colour};
use super::fault::Fault;
use super::length::{length, width};
use super::property::{Kind, Property};
use super::syntax::{self, call, dimension};
use super::transform;

/// The functions with which a browser can give any kind of value.
#[rustfmt::skip]
const COMPUTATIONS: &[&str] = &[
    "calc(", "min(", "max(", "clamp(", "round(", "sin(", "cos(", "env(", "attr(", "if(",
];

#[rustfmt::skip]
const CLIPS_AND_IMAGES: &[&str] = &[
    "circle(", "ellipse(", "inset(", "path(", "polygon(", "rect(", "shape(", "xywh(", "-box",
    "gradient(", "url(",
];

#[derive(Clone)]
pub(super) enum Value {
    Plain(String),
    /// The nearest in sRGB to a colour that was written in another space.
    Converted(String),
    /// As if nothing had set it.
    Unset,
    /// As written. It can be read only once the element is known.
    WithVariables(String),
    /// As written.
    Unsupported(String),
}

impl Value {
    /// `None` if a browser skips the declaration.
    pub(super) fn parse(property: &Property, text: &str) -> Option<Self> {
        let text = text.trim();
        let lower = text.to_ascii_lowercase();
        let is_call = text.contains('(');
        let parsed = match (lower.as_str(), property.initial) {
            _ if is_call && lower.contains("var(") => Ok(Self::WithVariables(text.into())),
            ("initial", Some(initial)) => Ok(Self::Plain(initial.into())),
            ("inherit", None) => Ok(Self::Plain(lower.clone())),
            ("inherit" | "initial" | "revert" | "revert-layer" | "unset", _) => Ok(Self::Unset),
            ("currentcolor", _) if property.name == "color" => Ok(Self::Unset),
            _ => of_kind(property, text, &lower),
        };
        match parsed {
            Ok(value) => Some(value),
            Err(Fault::Invalid) if !COMPUTATIONS.iter().any(|name| lower.contains(name)) => None,
            Err(_) => Some(Self::Unsupported(text.into())),
        }
    }

    /// Like [`parse`](Self::parse). Only `transform` has another syntax in an attribute.
    pub(super) fn of_attribute(property: &Property, text: &str) -> Option<Self> {
        if property.kind == Kind::Transform && !text.contains("var(") {
            return text
                .parse::<svgtypes::Transform>()
                .is_ok()
                .then(|| Self::Plain(text.into()));
        }
        Self::parse(property, text)
    }
}

/// `lower` is `text` in lower case.
fn of_kind(property: &Property, text: &str, lower: &str) -> Result<Value, Fault> {
    let checked = |is_valid: bool| is_valid.then(|| lower.to_owned()).ok_or(Fault::Invalid);
    let is_word = || lower.starts_with(|c: char| c.is_ascii_alphabetic()) && !lower.contains('(');
    let plain = match (property.kind, lower) {
        (Kind::Paint, _) => return paint(text, lower),
        (Kind::Colour, _) => return colour_value(lower),
        (Kind::Geometry, "auto") | (Kind::Transform | Kind::TransformPart, "none") => {
            return Ok(Value::Unset);
        }
        (Kind::Missing(idle), _) if lower.trim_end_matches("px") == idle => {
            return Ok(Value::Unset);
        }
        (Kind::Missing(_), _) => Err(Fault::Unsupported),
        (Kind::Dashes | Kind::Link | Kind::Filter | Kind::PathData, "none") => checked(true),
        (Kind::Opacity, _) => {
            checked(dimension(lower).is_some_and(|(_, unit)| unit.is_empty() || unit == "%"))
        }
        (Kind::MiterLimit, _) => {
            checked(dimension(lower).is_some_and(|(limit, unit)| limit >= 0.0 && unit.is_empty()))
        }
        (Kind::FontSize | Kind::Display, _) if is_word() => checked(true),
        (Kind::Display, _) => Err(Fault::Invalid),
        // It only sets the size of `em`, so it is no reason to refuse a file.
        (Kind::FontSize, _) => return Ok(width(lower).map_or(Value::Unset, Value::Plain)),
        (Kind::Length | Kind::Geometry, _) => length(lower),
        (Kind::Width, _) => width(lower),
        (Kind::Dashes, _) => joined(syntax::split(lower, b", \t\r\n").into_iter().map(width)),
        (Kind::Keyword(words), _) => {
            let found = words.iter().find(|word| word.eq_ignore_ascii_case(text));
            found.map(|&word| word.to_owned()).ok_or(Fault::Invalid)
        }
        (Kind::PaintOrder, _) => {
            let is_known = |word| matches!(word, "normal" | "fill" | "stroke" | "markers");
            checked(lower.split_whitespace().all(is_known))
        }
        (Kind::Link, _) => match link(text) {
            Some((link, "")) => Ok(link),
            _ if CLIPS_AND_IMAGES.iter().any(|name| lower.contains(name)) => {
                Err(Fault::Unsupported)
            }
            _ => Err(Fault::Invalid),
        },
        (Kind::Filter, _) => filters(text),
        (Kind::Transform, _) => transform::parse(lower),
        (Kind::TransformPart, _) => transform::parse_part(property.name, lower),
        (Kind::TransformOrigin, _) => {
            let part = |word: &str| dimension(word).map_or(Ok(word.into()), |_| length(word));
            let origin = joined(syntax::words(lower).into_iter().map(part))?;
            checked(origin.parse::<svgtypes::TransformOrigin>().is_ok()).and(Ok(origin))
        }
        (Kind::PathData, _) => {
            let path = call(text)
                .filter(|call| call.name == "path")
                .ok_or(Fault::Invalid)?;
            Ok(syntax::unquoted(path.arguments).into())
        }
    };
    plain.map(Value::Plain)
}

fn joined(parts: impl Iterator<Item = Result<String, Fault>>) -> Result<String, Fault> {
    let parts = parts.collect::<Result<Vec<_>, _>>()?;
    (!parts.is_empty())
        .then(|| parts.join(" "))
        .ok_or(Fault::Invalid)
}

fn colour_value(text: &str) -> Result<Value, Fault> {
    let Colour { text, is_converted } = colour::parse(text)?;
    Ok(if is_converted {
        Value::Converted(text)
    } else {
        Value::Plain(text)
    })
}

fn paint(text: &str, lower: &str) -> Result<Value, Fault> {
    if let "none" | "context-fill" | "context-stroke" = lower {
        return Ok(Value::Plain(lower.into()));
    }
    let Some((link, fallback)) = link(text) else {
        return colour_value(lower);
    };
    let fallback = match fallback.to_ascii_lowercase().as_str() {
        "" | "none" => return Ok(Value::Plain(link)),
        colour => colour::parse(colour)?.text,
    };
    Ok(Value::Plain(format!("{link} {fallback}")))
}

/// The `url(..)` with which `text` begins, and the rest.
fn link(text: &str) -> Option<(String, &str)> {
    let call = call(text).filter(|call| call.name == "url")?;
    // An address needs its quotes if it holds a space or a bracket.
    Some((format!("url({})", call.arguments), call.rest))
}

fn filters(mut text: &str) -> Result<String, Fault> {
    let mut filters = Vec::new();
    while !text.is_empty() {
        let filter = call(text).ok_or(Fault::Invalid)?;
        let argument = |word: &str| match dimension(word) {
            Some(_) => Ok(length(word).unwrap_or_else(|_| word.into())),
            None => Ok(colour::parse(word)?.text),
        };
        let arguments = match filter.arguments {
            as_written if as_written.is_empty() || filter.name == "url" => as_written.to_owned(),
            other => joined(
                syntax::words(&other.to_ascii_lowercase())
                    .into_iter()
                    .map(argument),
            )?,
        };
        filters.push(format!("{}({arguments})", filter.name));
        text = filter.rest;
    }
    let filters = filters.join(" ");
    let is_valid =
        svgtypes::FilterValueListParser::from(filters.as_str()).all(|filter| filter.is_ok());
    is_valid.then_some(filters).ok_or(Fault::Invalid)
}
