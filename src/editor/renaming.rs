//! Keeps rules such as that for `hero/attack_right` in effect when a part of the sheet is renamed.

use std::collections::HashSet;

use super::change::Change;
use super::document::Document;
use super::snapshot::Snapshot;
use super::target::{Reach, below};
use super::written_rule::WrittenRule;
use crate::atlas::name;
use crate::format::syntax::tree::Value;
use crate::options::rules::{Glob, escape_pattern};

pub(super) struct Renaming<'a> {
    part: Part,
    was: &'a str,
    name: &'a str,
}

#[derive(Clone, Copy)]
enum Part {
    Entry,
    Lane,
    Region,
}

impl<'a> Renaming<'a> {
    /// What `changes` rename, in making the rule `old` into `new`.
    pub(super) fn all(changes: &'a [Change], old: &'a Value, new: &'a Value) -> Vec<Self> {
        let entries = changes.iter().filter_map(Change::renamed_entry);
        let mut all = Vec::from_iter(entries.map(|(was, name)| Self {
            part: Part::Entry,
            was,
            name,
        }));
        all.extend(Self::between(Part::Lane, &lanes(old), &lanes(new)));
        let [before, after] = [old, new].map(|rule| names_in(rule, "regions"));
        all.extend(Self::between(Part::Region, &before, &after));
        all
    }

    /// A name that has only moved keeps its rules.
    fn between(part: Part, before: &[&'a str], after: &[&'a str]) -> Vec<Self> {
        let is_renamed = |(was, name): &(&&str, &&str)| {
            before.len() == after.len()
                && !(was.is_empty() || name.is_empty())
                && !(after.contains(was) || before.contains(name))
        };
        let pairs = before.iter().zip(after).filter(is_renamed);
        pairs.map(|(was, name)| Self { part, was, name }).collect()
    }

    /// `pattern` with the new name, where it seems to have the old one.
    fn in_pattern(&self, pattern: &str) -> Option<String> {
        let (was, name) = (escape_pattern(self.was), escape_pattern(self.name));
        let mut parts = Vec::from_iter(pattern.split('/').map(str::to_owned));
        match self.part {
            Part::Entry => {
                let last = parts.last_mut()?;
                *last = name + last.strip_prefix(&was)?;
            }
            Part::Lane => {
                let last = parts.last_mut()?;
                *last = format!("{}{name}", last.strip_suffix(&was)?);
            }
            Part::Region => *parts.iter_mut().rfind(|it| **it == was)? = name,
        }
        Some(parts.join("/"))
    }

    /// The new name of a sprite or an animation of the sheet that `owner` cuts, if it gets one. Both
    /// names lack that of the sheet.
    fn new_name(&self, item: &str, owner: &Value) -> Option<String> {
        let (was, name) = (self.was, self.name);
        // The longest that fits is the item's own: `attack_two_up` is not of the entry `attack`.
        let is_of = |names: Vec<&str>, fits: &dyn Fn(&str) -> bool| {
            let fitting = names.into_iter().filter(|it| fits(it));
            fitting.max_by_key(|it| it.len()) == Some(was)
        };
        let starts_with = |text: &str, start: &str, separator: char| {
            (text.strip_prefix(start)).is_some_and(|it| it.is_empty() || it.starts_with(separator))
        };
        let (region, last) = name::split(item);
        let ends_with = |end: &str| {
            (last.strip_suffix(end)).is_some_and(|it| it.is_empty() || it.ends_with('_'))
        };
        match self.part {
            Part::Entry => is_of(names_in(owner, "animations"), &|it| {
                starts_with(last, it, '_')
            })
            .then(|| name::join(region, &format!("{name}{}", &last[was.len()..]))),
            Part::Lane => is_of(lanes(owner), &ends_with)
                .then(|| format!("{}{name}", &item[..item.len() - was.len()])),
            Part::Region => {
                starts_with(item, was, '/').then(|| format!("{name}{}", &item[was.len()..]))
            }
        }
    }
}

fn lanes(rule: &Value) -> Vec<&str> {
    let keys = ["rows", "columns", "runs"];
    let names = keys.iter().find_map(|key| rule.get("grid")?.get(key));
    let texts = names
        .map_or(&[][..], Value::items)
        .iter()
        .map(|it| match it {
            Value::String(name) => name.as_str(),
            _ => "",
        });
    texts.collect()
}

fn names_in<'a>(rule: &'a Value, key: &str) -> Vec<&'a str> {
    let members = rule.get(key).map_or(&[][..], Value::members);
    members.iter().map(|(name, _)| name.as_str()).collect()
}

/// Changes the pattern of each rule in the file of `owner` that reaches only what is being renamed.
pub(super) fn follow_renamings(
    document: &mut Document,
    snapshot: &Snapshot,
    owner: &WrittenRule,
    renamings: &[Renaming<'_>],
) -> Result<(), String> {
    let all = &snapshot.catalogue;
    let in_file = snapshot.written_rules();
    let in_file = in_file.filter(|(_, it)| it.file == owner.file && it.entry.is_none());
    let (own, others): (Vec<_>, Vec<_>) = in_file.partition(|(_, it)| it.index == owner.index);
    let ([(own, _)], [_, ..]) = (&own[..], renamings) else {
        return Ok(());
    };
    let files = Reach::of_rule(all, *own).files;
    let sheets =
        HashSet::<&str>::from_iter(files.iter().map(|&at| &*all.files[at].details.sheet_name));
    let folder = &snapshot.files[owner.file].folder;
    // An item's new name, from the folder of the rules file.
    let new_name = |renaming: &Renaming<'_>, item: &str| {
        let mut parts = item
            .rmatch_indices('/')
            .map(|(at, _)| (&item[..at], &item[at + 1..]));
        let (sheet, rest) = parts.find(|(sheet, _)| sheets.contains(sheet))?;
        let renamed = name::join(sheet, &renaming.new_name(rest, &owner.keys)?);
        below(folder, &renamed).map(str::to_owned)
    };

    for (number, rule) in others {
        let reach = Reach::of_rule(all, number);
        // A rule for an animation also reaches its frames, whose names stay.
        let reached = match reach.animations.is_empty() {
            true => Vec::from_iter(reach.sprites.iter().map(|&at| &all.sprites[at].name)),
            false => Vec::from_iter(reach.animations.iter().map(|&at| &all.animations[at].name)),
        };
        let followed = |renaming| {
            let names = reached.iter().map(|item| new_name(renaming, item));
            let names: Vec<_> = names.collect::<Option<_>>()?;
            let matches_all = |pattern: &str| {
                Glob::new(pattern).is_ok_and(|glob| names.iter().all(|it| glob.matches(it)))
            };
            (renaming.in_pattern(&rule.pattern))
                .filter(|pattern| matches_all(pattern) && !matches_all(&rule.pattern))
        };
        if let Some(pattern) = renamings.iter().find_map(followed) {
            let mut keys = rule.keys.clone();
            keys.set("match", Some(Value::String(pattern)));
            document.update_rule(&rule.path(), &rule.keys, &keys)?;
        }
    }
    Ok(())
}
