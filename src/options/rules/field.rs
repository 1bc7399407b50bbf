//! Typed values out of a `spritebake.json`, with errors that say which key is wrong.

use std::collections::HashSet;
use std::sync::Arc;

use crate::format::syntax::tree::Value;
use crate::runtime::Size;

/// An error is a whole message, without the file's name.
pub(crate) type Parsed<T> = Result<T, String>;

/// A value that a key of `spritebake.json` can have.
pub(crate) trait FromField: Sized {
    fn from_field(field: &Field<'_>) -> Parsed<Self>;
}

/// A value and the way to it, such as `rules[2].pivot`.
pub(crate) struct Field<'a> {
    path: String,
    pub value: &'a Value,
}

/// An object that is being read. It notes the keys that are asked for, and refuses all others.
pub(crate) struct Object<'a> {
    path: &'a str,
    members: &'a [(String, Value)],
    known: Vec<&'static str>,
}

impl<'a> Field<'a> {
    pub(crate) fn root(value: &'a Value) -> Self {
        Self {
            path: String::new(),
            value,
        }
    }

    pub(crate) fn expected<T>(&self, what: &str) -> Parsed<T> {
        match self.path.as_str() {
            "" => Err(format!("the file must hold {what}")),
            path => Err(format!("`{path}` must be {what}")),
        }
    }

    pub(crate) fn read<T: FromField>(&self) -> Parsed<T> {
        T::from_field(self)
    }

    /// One of some named values. Case does not matter, nor does `-` against `_`.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Parsed<T> {
        let text: String = self.read()?;
        let wanted = text.trim().replace(['_', ' '], "-");
        match choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&wanted))
        {
            Some((_, value)) => Ok(*value),
            None => {
                let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
                self.expected(&format!("one of {}, not {text:?}", names.join(", ")))
            }
        }
    }

    /// One of `all`, by its name.
    pub(crate) fn named<T: Copy>(&self, all: &[T], name: fn(T) -> &'static str) -> Parsed<T> {
        let choices: Vec<_> = all.iter().map(|&value| (name(value), value)).collect();
        self.choice(&choices)
    }

    /// Reads an object. A key that `read` does not ask for is an error.
    pub(crate) fn object<T>(&self, read: impl FnOnce(&mut Object<'_>) -> Parsed<T>) -> Parsed<T> {
        let mut object = Object {
            path: &self.path,
            members: self.members()?,
            known: Vec::with_capacity(64),
        };
        let value = read(&mut object)?;
        object.check_keys().map(|()| value)
    }

    /// Reads each member of an object whose keys are the user's own.
    pub(crate) fn entries<T>(
        &self,
        read: impl Fn(&str, &Field<'_>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut seen = HashSet::new();
        let entry = |(key, value): &'a (String, Value)| {
            let path = path_to(&self.path, key);
            if !seen.insert(key) {
                return Err(format!("`{path}` is given twice; remove one"));
            }
            read(key, &Field { path, value })
        };
        self.members()?.iter().map(entry).collect()
    }

    fn members(&self) -> Parsed<&'a [(String, Value)]> {
        match self.value {
            Value::Object(members) => Ok(members),
            _ => self.expected("an object in { }"),
        }
    }
}

impl<'a> Object<'a> {
    /// The value of `key`, if the object has one.
    pub(crate) fn get<T: FromField>(&mut self, key: &'static str) -> Parsed<Option<T>> {
        self.known.push(key);
        // A slice pattern is quicker than an iterator unoptimised, and there may be many rules.
        let mut rest = self.members;
        while let [(name, value), later @ ..] = rest {
            if name.len() == key.len() && name == key {
                let path = path_to(self.path, key);
                return Field { path, value }.read().map(Some);
            }
            rest = later;
        }
        Ok(None)
    }

    /// A key of the object that nothing has asked for so far.
    pub(crate) fn first_unread(&self) -> Option<&'a str> {
        let mut keys = self.members.iter().map(|(key, _)| key.as_str());
        keys.find(|key| !self.known.contains(key))
    }

    fn check_keys(&self) -> Parsed<()> {
        if let Some(key) = self.first_unread() {
            let path = path_to(self.path, key);
            return Err(match nearest(key, &self.known) {
                Some(known) => format!("unknown key `{path}`; did you mean `{known}`?"),
                None => format!(
                    "unknown key `{path}`; the keys are {}",
                    self.known.join(", ")
                ),
            });
        }
        for (index, (key, _)) in self.members.iter().enumerate() {
            if self.members[..index].iter().any(|(other, _)| other == key) {
                let path = path_to(self.path, key);
                return Err(format!("`{path}` is given twice; remove one"));
            }
        }
        Ok(())
    }
}

fn path_to(object: &str, key: &str) -> String {
    match object {
        "" => key.to_owned(),
        _ => [object, ".", key].concat(),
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

impl FromField for bool {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        match field.value {
            Value::Bool(on) => Ok(*on),
            _ => field.expected("true or false"),
        }
    }
}

impl FromField for f64 {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let number = match field.value {
            Value::Number(number) => Some(*number),
            Value::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.map_or_else(|| field.expected("a number"), Ok)
    }
}

macro_rules! whole_numbers {
    ($($type:ty)*) => {$(
        impl FromField for $type {
            fn from_field(field: &Field<'_>) -> Parsed<Self> {
                let (number, least, most) = (field.read::<f64>()?, Self::MIN, Self::MAX);
                if number.fract() == 0.0 && (least as f64..=most as f64).contains(&number) {
                    return Ok(number as Self);
                }
                field.expected(&format!("a whole number from {least} to {most}, not {number}"))
            }
        }
    )*};
}

whole_numbers!(u8 u32 u64 usize i32);

impl FromField for String {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        match field.value {
            Value::String(text) => Ok(text.clone()),
            _ => field.expected("text in quotes"),
        }
    }
}

impl<T: FromField> FromField for Arc<T> {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        field.read().map(Self::new)
    }
}

/// A list, or one item without brackets.
impl<T: FromField> FromField for Vec<T> {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let Value::Array(items) = field.value else {
            return Ok(vec![field.read()?]);
        };
        let item = |(index, value)| {
            let path = format!("{}[{index}]", field.path);
            Field { path, value }.read()
        };
        items.iter().enumerate().map(item).collect()
    }
}

/// Exactly `N` numbers, or one without brackets that stands for all.
impl<T: FromField + Copy, const N: usize> FromField for [T; N] {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        match field.value {
            Value::Array(_) => (field.read::<Vec<T>>()?.try_into())
                .or_else(|_| field.expected(&format!("{N} numbers"))),
            _ => Ok([field.read()?; N]),
        }
    }
}

impl FromField for Size {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let [width, height] = field.read::<[u32; 2]>()?;
        Ok(Self::new(width, height))
    }
}
