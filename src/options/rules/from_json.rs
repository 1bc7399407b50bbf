//! Typed values out of a `spritebake.json`, with errors that say which key is wrong.

use std::collections::HashSet;
use std::sync::Arc;

use crate::atlas::CollectVec;
use crate::format::FormatError;
use crate::format::syntax::tree::{Node, Value};
use crate::runtime::Size;

pub(crate) type Parsed<T> = Result<T, FormatError>;

/// A value that a key of `spritebake.json` can have.
pub(crate) trait FromJson: Sized {
    fn from_json(node: Node<'_>) -> Parsed<Self>;
}

/// An object that is being read. It notes the keys that are asked for, and refuses all others.
pub(crate) struct Object<'a> {
    members: Vec<Node<'a>>,
    known: Vec<&'static str>,
}

impl<'a> Node<'a> {
    pub(crate) fn read<T: FromJson>(self) -> Parsed<T> {
        T::from_json(self)
    }

    /// One of some named values. Case does not matter, nor does `-` against `_`.
    pub(crate) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Parsed<T> {
        let wanted = self.text()?.trim().replace(['_', ' '], "-");
        let found = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
        found.map(|(_, value)| *value).ok_or_else(|| {
            let names = choices.iter().map(|(name, _)| *name).collect_vec();
            self.expected(&format!("one of {}", names.join(", ")))
        })
    }

    /// One of `all`, by its name.
    pub(crate) fn named<T: Copy>(self, all: &[T], name: fn(T) -> &'static str) -> Parsed<T> {
        let choices = all.iter().map(|&value| (name(value), value)).collect_vec();
        self.choice(&choices)
    }

    /// Reads an object. A key that `read` does not ask for is an error.
    pub(crate) fn object<T>(self, read: impl FnOnce(&mut Object<'_>) -> Parsed<T>) -> Parsed<T> {
        let mut object = Object {
            members: self.members()?,
            known: Vec::with_capacity(64),
        };
        let value = read(&mut object)?;
        let Some(unknown) = object.first_unread() else {
            return Ok(value);
        };
        let advice = match nearest(unknown.key, &object.known) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the keys are {}", object.known.join(", ")),
        };
        let cause = format!("unknown key `{}`; {advice}", unknown.path());
        Err(FormatError::on_line(unknown.line(), cause))
    }

    /// The values of an object, in which no key may repeat.
    pub(crate) fn members(self) -> Parsed<Vec<Self>> {
        if !matches!(self.value, Value::Object(_)) {
            return Err(self.expected("an object in { }"));
        }
        let (members, mut seen) = (self.children().collect_vec(), HashSet::new());
        match members.iter().find(|member| !seen.insert(member.key)) {
            Some(repeat) => Err(repeat.error("is given twice; remove one")),
            None => Ok(members),
        }
    }
}

impl<'a> Object<'a> {
    /// The value of `key`, if the object has one.
    pub(crate) fn get<T: FromJson>(&mut self, key: &'static str) -> Parsed<Option<T>> {
        match self.node(key) {
            Some(member) => member.read().map(Some),
            None => Ok(None),
        }
    }

    /// Like [`get`](Self::get), for a value that the caller reads.
    pub(crate) fn node(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.known.push(key);
        // A slice pattern is quicker than an iterator unoptimised, and there may be many rules.
        let mut rest = self.members.as_slice();
        while let [member, later @ ..] = rest {
            if member.key.len() == key.len() && member.key == key {
                return Some(*member);
            }
            rest = later;
        }
        None
    }

    /// A member of the object that nothing has asked for so far.
    pub(crate) fn first_unread(&self) -> Option<Node<'a>> {
        let mut members = self.members.iter().copied();
        members.find(|member| !self.known.contains(&member.key))
    }
}

/// The known key that `typed` is most likely a slip for, if any is near.
fn nearest<'k>(typed: &str, known: &[&'k str]) -> Option<&'k str> {
    let typed: String = typed.chars().take(64).collect();
    let typed = typed.to_ascii_lowercase();
    let distance = |key: &&str| strsim::osa_distance(key, &typed);
    let is_near = |key: &&str| distance(key) <= key.len().max(typed.len()) / 3;
    known.iter().copied().filter(is_near).min_by_key(distance)
}

impl FromJson for bool {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        node.flag()
    }
}

impl FromJson for f64 {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        node.number()
    }
}

impl FromJson for String {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        node.text()
    }
}

macro_rules! whole_numbers {
    ($($type:ty)*) => {$(
        impl FromJson for $type {
            fn from_json(node: Node<'_>) -> Parsed<Self> {
                let (number, least, most) = (node.number()?, Self::MIN, Self::MAX);
                if number.fract() == 0.0 && (least as f64..=most as f64).contains(&number) {
                    return Ok(number as Self);
                }
                Err(node.expected(&format!("a whole number from {least} to {most}")))
            }
        }
    )*};
}

whole_numbers!(u8 u32 u64 usize i32);

impl<T: FromJson> FromJson for Arc<T> {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        node.read().map(Self::new)
    }
}

/// A list, or one item without brackets.
impl<T: FromJson> FromJson for Vec<T> {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        match node.value {
            Value::Array(_) => node.children().map(Node::read).try_collect_vec(),
            _ => Ok(vec![node.read()?]),
        }
    }
}

/// Exactly `N` numbers, or one without brackets that stands for all.
impl<T: FromJson + Copy, const N: usize> FromJson for [T; N] {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        match node.value {
            Value::Array(_) => (node.read::<Vec<T>>()?.try_into())
                .map_err(|_| node.error(format!("must be {N} numbers"))),
            _ => Ok([node.read()?; N]),
        }
    }
}

impl FromJson for Size {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let [width, height] = node.read::<[u32; 2]>()?;
        Ok(Self::new(width, height))
    }
}
