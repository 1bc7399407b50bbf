//! Reads typed values out of JSON or a property list, with errors that know their line.

use super::text;
use crate::format::error::{FormatError, shown, shown_number};

/// How deep JSON and XML may nest. Real descriptors reach 8.
pub(crate) const DEEPEST_NESTING: usize = 64;

pub(crate) fn too_deep(line: usize) -> FormatError {
    let cause = format!("values are nested more than {DEEPEST_NESTING} deep, which is the limit");
    FormatError::on_line(line, cause)
}

/// A JSON value. Property lists are read into it too.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Number(f64),
    String(String),
    Array(Vec<Value>),
    Object(Vec<(String, Value)>),
}

/// A document. Its values are indexed in the order of the text, parents before children.
pub(crate) struct Tree {
    pub value: Value,
    /// For each value, the line on which it starts.
    lines: Vec<usize>,
    /// For each value, the index of the first value after it and its children.
    ends: Vec<usize>,
}

impl Tree {
    pub fn new(value: Value, lines: Vec<usize>) -> Self {
        fn push_ends(value: &Value, ends: &mut Vec<usize>) {
            let own = ends.len();
            ends.push(0);
            match value {
                Value::Array(items) => items.iter().for_each(|item| push_ends(item, ends)),
                Value::Object(entries) => {
                    entries.iter().for_each(|(_, item)| push_ends(item, ends))
                }
                _ => {}
            }
            ends[own] = ends.len();
        }
        let mut ends = Vec::with_capacity(lines.len());
        push_ends(&value, &mut ends);
        Self { value, lines, ends }
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            tree: self,
            index: 0,
            key: "",
            value: &self.value,
        }
    }
}

/// A value in a [`Tree`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree,
    /// Its index in the order of the text.
    index: usize,
    /// Its key, or for an item of a list the list's key.
    pub key: &'a str,
    pub value: &'a Value,
}

impl<'a> Node<'a> {
    pub fn line(self) -> Option<usize> {
        self.tree.lines.get(self.index).copied()
    }

    pub fn error(self, fault: impl AsRef<str>) -> FormatError {
        let cause = match self.index {
            0 => format!("the file {}", fault.as_ref()),
            _ => format!("`{}` {}", self.path(), fault.as_ref()),
        };
        FormatError::on_line(self.line(), cause)
    }

    /// The way to it, such as `rules[2].pivot`.
    pub fn path(self) -> String {
        let (mut path, mut above) = (String::new(), self.tree.root());
        let leads_here = |(_, child): &(usize, Node<'_>)| {
            (child.index..self.tree.ends[child.index]).contains(&self.index)
        };
        while let Some((position, child)) = above.children().enumerate().find(leads_here) {
            let key: String = child
                .key
                .chars()
                .take(120)
                .flat_map(char::escape_debug)
                .collect();
            path = match above.value {
                Value::Array(_) => format!("{path}[{position}]"),
                _ if above.index == 0 => key,
                _ => format!("{path}.{key}"),
            };
            above = child;
        }
        path
    }

    pub fn expected(self, wanted: &str) -> FormatError {
        let found = match self.value {
            Value::Null => "null".to_owned(),
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) => shown_number(*number),
            Value::String(text) => shown(text),
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "a set of keys".to_owned(),
        };
        self.error(format!("must be {wanted}, not {found}"))
    }

    /// The items of a list or the values of an object.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let (items, entries): (&[_], &[_]) = match self.value {
            Value::Array(items) => (items, &[]),
            Value::Object(entries) => (&[], entries),
            _ => (&[], &[]),
        };
        let items = items.iter().map(move |item| (self.key, item));
        let entries = entries.iter().map(|(key, item)| (key.as_str(), item));
        let mut next = self.index + 1;
        items.chain(entries).map(move |(key, value)| {
            let index = next;
            next = self.tree.ends[index];
            Node {
                index,
                key,
                value,
                ..self
            }
        })
    }

    /// The value under `key`, unless it is null.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let Value::Object(entries) = self.value else {
            return None;
        };
        let mut index = self.index + 1;
        for (name, value) in entries {
            if name == key && !matches!(value, Value::Null) {
                return Some(Node {
                    index,
                    key: name,
                    value,
                    ..self
                });
            }
            index = self.tree.ends[index];
        }
        None
    }

    /// The children of the value under `key`, if it is there.
    pub fn children_of(self, key: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.get(key).into_iter().flat_map(Node::children)
    }

    pub fn required(self, key: &str) -> Result<Node<'a>, FormatError> {
        self.get(key).ok_or_else(|| match self.value {
            Value::Object(_) => self.error(format!("has no value for {key:?}")),
            _ => self.expected(&format!("a set of keys with {key:?}")),
        })
    }

    /// Reads the value under `key` with `read`, if it is there.
    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Result<T, FormatError>,
    ) -> Result<Option<T>, FormatError> {
        self.get(key).map(read).transpose()
    }

    pub fn number(self) -> Result<f64, FormatError> {
        match self.value {
            Value::Number(number) => Some(*number),
            Value::String(text) => text::number(text),
            _ => None,
        }
        .ok_or_else(|| self.expected("a number"))
    }

    /// The numbers under `keys`, all of which must be there.
    pub fn numbers<const N: usize>(self, keys: [&str; N]) -> Result<[f64; N], FormatError> {
        let mut numbers = [0.0; N];
        for (number, key) in numbers.iter_mut().zip(keys) {
            *number = self.required(key)?.number()?;
        }
        Ok(numbers)
    }

    pub fn flag(self) -> Result<bool, FormatError> {
        match self.value {
            Value::Bool(flag) => Some(*flag),
            Value::Number(number) => text::flag(&number.to_string()),
            Value::String(text) => text::flag(text),
            _ => None,
        }
        .ok_or_else(|| self.expected("true or false"))
    }

    /// A string, or a number that stands for one, as the name of frame `7` may.
    pub fn text(self) -> Result<String, FormatError> {
        match self.value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(self.expected("text")),
        }
    }
}
