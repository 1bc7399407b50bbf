//! Typed values out of a `spritebake.json`, with errors that say which key is wrong.

use crate::format::tree::Value;

/// An error is a whole message, without the file's name.
pub(crate) type Parsed<T> = Result<T, String>;

/// How to store one key's value in a `T`.
pub(crate) type Key<T> = (&'static str, fn(&mut T, &Field<'_>) -> Parsed<()>);

/// Stores a value in `slot`, so that a [`Key`] is one expression.
pub(crate) fn set<T>(slot: &mut T, value: Parsed<impl Into<T>>) -> Parsed<()> {
    *slot = value?.into();
    Ok(())
}

/// A value and the way to it, such as `rules[2].pivot`.
pub(crate) struct Field<'a> {
    path: String,
    pub value: &'a Value,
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

    pub(crate) fn boolean(&self) -> Parsed<bool> {
        match self.value {
            Value::Bool(on) => Ok(*on),
            _ => self.expected("true or false"),
        }
    }

    pub(crate) fn decimal(&self) -> Parsed<f64> {
        let number = match self.value {
            Value::Number(number) => Some(*number),
            Value::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.map_or_else(|| self.expected("a number"), Ok)
    }

    pub(crate) fn whole<T: TryFrom<u64>>(&self) -> Parsed<T> {
        let number = self.decimal()?;
        match T::try_from(number as u64) {
            Ok(whole) if number >= 0.0 && number.fract() == 0.0 => Ok(whole),
            _ => {
                let most = u64::MAX >> (64 - 8 * size_of::<T>());
                self.expected(&format!("a whole number from 0 to {most}, not {number}"))
            }
        }
    }

    pub(crate) fn text(&self) -> Parsed<String> {
        match self.value {
            Value::String(text) => Ok(text.clone()),
            _ => self.expected("text in quotes"),
        }
    }

    /// A list, or one item without brackets.
    pub(crate) fn list<T>(&self, read: impl Fn(&Field<'_>) -> Parsed<T>) -> Parsed<Vec<T>> {
        let Value::Array(items) = self.value else {
            return Ok(vec![read(self)?]);
        };
        let field = |(index, value)| Field {
            path: format!("{}[{index}]", self.path),
            value,
        };
        items
            .iter()
            .enumerate()
            .map(|item| read(&field(item)))
            .collect()
    }

    /// Exactly `N` items, or one without brackets that stands for all.
    pub(crate) fn array<T: Copy, const N: usize>(
        &self,
        read: impl Fn(&Field<'_>) -> Parsed<T>,
    ) -> Parsed<[T; N]> {
        match self.value {
            Value::Array(_) => self
                .list(read)?
                .try_into()
                .or_else(|_| self.expected(&format!("{N} numbers"))),
            _ => Ok([read(self)?; N]),
        }
    }

    /// One of some named values. Case does not matter, nor does `-` against `_`.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Parsed<T> {
        let text = self.text()?;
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
        self.choice(
            &all.iter()
                .map(|&value| (name(value), value))
                .collect::<Vec<_>>(),
        )
    }

    /// Stores each key of an object in `target`.
    pub(crate) fn object<T>(&self, target: &mut T, keys: &[Key<T>]) -> Parsed<()> {
        let Value::Object(members) = self.value else {
            return self.expected("an object in { }");
        };
        for (index, (key, value)) in members.iter().enumerate() {
            let path = if self.path.is_empty() {
                key.clone()
            } else {
                format!("{}.{key}", self.path)
            };
            let Some((_, store)) = keys.iter().find(|(known, _)| known == key) else {
                let nearest = keys
                    .iter()
                    .map(|(known, _)| *known)
                    .min_by_key(|known| edit_distance(known, key));
                return Err(format!(
                    "unknown key `{path}`; did you mean `{}`?",
                    nearest.unwrap_or_default()
                ));
            };
            if members[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(format!("`{path}` is given twice; remove one"));
            }
            store(target, &Field { path, value })?;
        }
        Ok(())
    }
}

/// Insertions and deletions, so that swapped letters count as near.
fn edit_distance(known: &str, typed: &str) -> usize {
    let mut row: Vec<usize> = (0..=known.len()).collect();
    for typed in typed.bytes().take(64) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, known) in known.bytes().enumerate() {
            let best = if known.eq_ignore_ascii_case(&typed) {
                diagonal
            } else {
                row[index].min(row[index + 1]) + 1
            };
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row[known.len()]
}
