//! Looks into JSON values, changes them, and spells them as a person would.

use crate::format::syntax::json_tree::quote;
use crate::format::syntax::tree::Value;

impl Value {
    pub(super) const EMPTY: Self = Self::Object(Vec::new());

    /// Anything but an object has none.
    pub(super) fn members(&self) -> &[(String, Self)] {
        match self {
            Self::Object(members) => members,
            _ => &[],
        }
    }

    /// As in a rules file, one item needs no brackets.
    pub(super) fn items(&self) -> &[Self] {
        match self {
            Self::Array(items) => items,
            one => std::slice::from_ref(one),
        }
    }

    pub(super) fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        let member = self.members().iter().find(|(name, _)| name == key);
        member.map(|(_, value)| value)
    }

    /// Replaces, appends or removes a member of an object.
    pub(super) fn set(&mut self, key: &str, value: Option<Self>) {
        let Self::Object(members) = self else { return };
        match (members.iter().position(|(name, _)| name == key), value) {
            (Some(at), Some(value)) => members[at].1 = value,
            (Some(at), None) => drop(members.remove(at)),
            (None, Some(value)) => members.push((key.to_owned(), value)),
            (None, None) => {}
        }
    }

    /// It is `None` in place of an object without members.
    pub(super) fn unless_empty(self) -> Option<Self> {
        (self != Self::EMPTY).then_some(self)
    }

    /// `padding` goes inside the braces of an object.
    pub(super) fn on_one_line(&self, padding: &str) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Bool(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
            Self::String(text) => quote(text),
            Self::Array(items) => {
                let items = items.iter().map(|item| item.on_one_line(padding));
                format!("[{}]", Vec::from_iter(items).join(", "))
            }
            Self::Object(members) if members.is_empty() => "{}".into(),
            Self::Object(members) => {
                let member = |(key, value): &(String, Self)| {
                    format!("{}: {}", quote(key), value.on_one_line(padding))
                };
                let members = Vec::from_iter(members.iter().map(member)).join(", ");
                format!("{{{padding}{members}{padding}}}")
            }
        }
    }
}
