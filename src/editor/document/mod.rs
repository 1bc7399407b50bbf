//! Changes the text of a JSON file, and leaves its comments, order and spacing as they are.
//!
//! jsonc-parser's own editing puts each new member on a line of its own, which would spread every
//! `{ "match": .., "pivot": .. }` that it touched. So only its positions are used.

mod layout;
mod path;
#[cfg(test)]
mod tests;

use self::layout::{Layout, Splice};
pub(super) use self::path::PathPart;
use crate::format::syntax::json_tree::parse_tree;
use crate::format::syntax::tree::Value;

/// An error says why the text cannot be changed, without the file's name.
pub(super) struct Document {
    pub text: String,
}

impl Document {
    /// Adds `rule` to the file's `rules` at `index`, and gives the way to it.
    pub(super) fn insert_rule(
        &mut self,
        index: usize,
        rule: &Value,
    ) -> Result<Vec<PathPart>, String> {
        let tree = parse_tree(&self.text).map_err(|cause| cause.to_string())?;
        let (list, count) = ([PathPart::from("rules")], tree.value.members().len());
        if tree.value.get("rules").is_none() {
            let empty = Value::Array(Vec::new());
            self.splice(|layout| layout.insert(&[], count, Some("rules"), &empty))?;
        }
        self.bracket_lone_rule()?;
        self.splice(|layout| layout.insert(&list, index, None, rule))?;
        Ok(vec![PathPart::from("rules"), PathPart::Index(index)])
    }

    /// A file with one rule may leave out the brackets, but the ways to its rules lead through them.
    pub(super) fn bracket_lone_rule(&mut self) -> Result<(), String> {
        self.splice(|layout| Some(layout.bracket(&[PathPart::from("rules")])))
    }

    pub(super) fn remove(&mut self, path: &[PathPart]) -> Result<(), String> {
        self.splice(|layout| layout.remove(path))
    }

    /// Like [`update`](Self::update), for a rule or a part of one. A rule that is laid out just as a
    /// new one would be stays so, which spreads it over lines as it grows.
    pub(super) fn update_rule(
        &mut self,
        path: &[PathPart],
        old: &Value,
        new: &Value,
    ) -> Result<(), String> {
        let rule = path.get(..2).unwrap_or(path);
        let mut respelt = Self {
            text: self.text.clone(),
        };
        respelt.respell(rule)?;
        let is_plain = respelt.text == self.text;
        self.update(path, old, new)?;
        if is_plain { self.respell(rule) } else { Ok(()) }
    }

    fn respell(&mut self, path: &[PathPart]) -> Result<(), String> {
        let tree = parse_tree(&self.text).map_err(|cause| cause.to_string())?;
        let value = path
            .iter()
            .try_fold(&tree.value, |parent, step| match step {
                PathPart::Key(key) => parent.get(key),
                PathPart::Index(index) => parent.items().get(*index),
            });
        self.splice(|layout| layout.replace(path, value?))
    }

    /// Turns the value at `path` from `old` into `new`, and touches only what differs.
    fn update(&mut self, path: &[PathPart], old: &Value, new: &Value) -> Result<(), String> {
        let below = |step: PathPart| [path, &[step]].concat();
        match (old, new) {
            _ if old == new => {}
            (Value::Object(before), Value::Object(after)) => {
                // A member that has only changed its key keeps its place and its comments.
                let differing = before.iter().zip(after).filter(|(a, b)| a.0 != b.0);
                let may_be_renaming = before.len() == after.len() && differing.count() == 1;
                for (at, ((was, value), (key, same))) in before.iter().zip(after).enumerate() {
                    if may_be_renaming && was != key && value == same {
                        self.splice(|layout| layout.rename(path, at, key))?;
                        let mut renamed = before.clone();
                        renamed[at].0.clone_from(key);
                        return self.update(path, &Value::Object(renamed), new);
                    }
                }
                let mut keys = Vec::from_iter(before.iter().map(|(key, _)| key));
                // A new member follows the one that it follows in `new`.
                let mut next = 0;
                for (key, value) in after {
                    if let Some(was) = old.get(key) {
                        self.update(&below(key.as_str().into()), was, value)?;
                    } else {
                        self.splice(|layout| layout.insert(path, next, Some(key), value))?;
                        keys.insert(next, key);
                    }
                    next = keys.iter().position(|it| *it == key).map_or(0, |at| at + 1);
                }
                for (key, _) in before.iter().filter(|(key, _)| new.get(key).is_none()) {
                    self.remove(&below(key.as_str().into()))?;
                }
            }
            (Value::Array(before), Value::Array(after)) if before.len() == after.len() => {
                for (index, (was, item)) in before.iter().zip(after).enumerate() {
                    self.update(&below(PathPart::Index(index)), was, item)?;
                }
            }
            _ => self.splice(|layout| layout.replace(path, new))?,
        }
        Ok(())
    }

    /// `plan` gives splices in the order of the text, or `None` if its path leads nowhere.
    fn splice(
        &mut self,
        plan: impl FnOnce(&Layout<'_>) -> Option<Vec<Splice>>,
    ) -> Result<(), String> {
        let splices = plan(&Layout::of(&self.text)?).ok_or("the rule is not where it was")?;
        for Splice { range, text } in splices.into_iter().rev() {
            self.text.replace_range(range, &text);
        }
        Ok(())
    }
}
