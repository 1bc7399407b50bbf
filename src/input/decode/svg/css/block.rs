//! The declarations of one rule or `style` attribute.

use super::property::Property;
use super::syntax;
use super::value::Value;

#[derive(Default)]
pub(super) struct Block {
    /// At most one for each property.
    pub declarations: Vec<Declaration>,
    pub variables: Vec<Variable>,
    pub has_nested_rules: bool,
}

pub(super) struct Declaration {
    pub property: &'static Property,
    pub value: Value,
    pub is_important: bool,
}

/// Such as `--tint: red`.
pub(super) struct Variable {
    pub name: String,
    pub text: String,
    pub is_important: bool,
}

impl Block {
    /// `text` has no comments.
    pub(super) fn parse(text: &str) -> Self {
        let mut block = Self::default();
        for declaration in syntax::split(text, b";") {
            let (name, value) = syntax::until(declaration, b":");
            let (name, (value, is_important)) = (name.trim(), without_importance(value));
            if name.starts_with("--") {
                let (name, text) = (name.into(), value.into());
                block.variables.push(Variable {
                    name,
                    text,
                    is_important,
                });
            } else if declaration.contains('{') && syntax::find(declaration, b"{").is_some() {
                block.has_nested_rules = true;
            } else if !value.is_empty() {
                let name = name.to_ascii_lowercase();
                for (name, value) in longhands(name.trim_start_matches("-webkit-"), value) {
                    block.add(name, value, is_important);
                }
            }
        }
        block
    }

    pub(super) fn is_empty(&self) -> bool {
        self.declarations.is_empty() && self.variables.is_empty()
    }

    /// Whether it sets something, and all of that can be drawn as it is written.
    pub(super) fn is_supported(&self) -> bool {
        !self.is_empty() && !self.declarations.iter().any(Declaration::prefers_fallback)
    }

    fn add(&mut self, name: &str, text: &str, is_important: bool) {
        let Some(property) = Property::named(name) else {
            return;
        };
        let Some(value) = Value::parse(property, text) else {
            return;
        };
        let new = Declaration {
            property,
            value,
            is_important,
        };
        match self
            .declarations
            .iter_mut()
            .find(|old| old.property.name == name)
        {
            None => self.declarations.push(new),
            Some(old) if old.is_important && !is_important => {}
            // An author who sets a property twice in one block means the first as a fallback.
            Some(old) if new.prefers_fallback() && matches!(old.value, Value::Plain(_)) => {
                old.is_important = is_important
            }
            Some(old) => *old = new,
        }
    }
}

impl Declaration {
    fn prefers_fallback(&self) -> bool {
        matches!(self.value, Value::Converted(_) | Value::Unsupported(_))
    }
}

fn without_importance(value: &str) -> (&str, bool) {
    match value.rsplit_once('!') {
        Some((value, word)) if word.trim().eq_ignore_ascii_case("important") => {
            (value.trim(), true)
        }
        _ => (value.trim(), false),
    }
}

/// The properties that a declaration sets, each with its value.
fn longhands<'a>(name: &'a str, value: &'a str) -> Vec<(&'a str, &'a str)> {
    match name {
        "marker" => ["marker-start", "marker-mid", "marker-end"]
            .map(|name| (name, value))
            .into(),
        "mask-image" => vec![("mask", value)],
        "background" if value.contains("url(") || value.contains("gradient(") => {
            vec![("background-image", value)]
        }
        "background" => Vec::from_iter(
            syntax::words(value)
                .into_iter()
                .map(|word| ("background-color", word)),
        ),
        "font" => {
            let font = svgtypes::FontShorthand::from_str(value);
            Vec::from_iter(font.ok().map(|font| ("font-size", font.font_size)))
        }
        _ => vec![(name, value)],
    }
}
