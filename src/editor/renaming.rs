//! Keeps rules such as that for `hero/attack_right` in effect when a part of the sheet is renamed.

use std::collections::HashSet;

use super::change::Change;
use super::document::Document;
use super::snapshot::Snapshot;
use super::target::Reach;
use super::written_rule::WrittenRule;
use crate::atlas::name;
use crate::format::syntax::tree::Value;
use crate::options::rules::escape_pattern;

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
        all.extend(Self::between(Part::Region, &regions(old), &regions(new)));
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

    /// `pattern` with the new name, if it has the old one.
    fn applied_to(&self, pattern: &str) -> Option<String> {
        let (was, name) = (escape_pattern(self.was), escape_pattern(self.name));
        let (folder, last) = pattern.split_at(pattern.rfind('/').map_or(0, |at| at + 1));
        match self.part {
            Part::Entry => {
                let lane = last.strip_prefix(&was)?;
                (lane.is_empty() || lane.starts_with(['_', '*']))
                    .then(|| format!("{folder}{name}{lane}"))
            }
            Part::Lane => {
                let entry = last.strip_suffix(&was)?;
                (entry.is_empty() || entry.ends_with(['_', '*']))
                    .then(|| format!("{folder}{entry}{name}"))
            }
            Part::Region => {
                let mut parts = Vec::from_iter(pattern.split('/'));
                *parts.iter_mut().rfind(|it| **it == was)? = &name;
                Some(parts.join("/"))
            }
        }
    }

    /// Whether the animation or the sprite `item` gets another name, given that it is of the sheet.
    fn affects(&self, item: &str, owner: &WrittenRule) -> bool {
        let entries = owner.keys.get("animations").map_or(&[][..], Value::members);
        let last = name::split(item).1;
        // The entry `attack` does not make `attack_two_up`.
        let is_of_longer = |(other, _): &(String, Value)| {
            other.len() > self.was.len()
                && last
                    .strip_prefix(other)
                    .is_some_and(|it| it.is_empty() || it.starts_with('_'))
        };
        self.applied_to(&escape_pattern(item)).is_some()
            && !(matches!(self.part, Part::Entry) && entries.iter().any(is_of_longer))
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

fn regions(rule: &Value) -> Vec<&str> {
    let members = rule.get("regions").map_or(&[][..], Value::members);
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
    let sheets = Reach::of_rule(all, *own).files;
    let cells = all.sprites.iter().filter(|it| sheets.contains(&it.details));
    let folders: HashSet<_> = cells.map(|it| name::split(&it.name).0).collect();
    let is_of_sheet =
        |item: &&String| folders.contains(name::split(item).0) || folders.contains(item.as_str());

    for (number, rule) in others {
        let reach = Reach::of_rule(all, number);
        // A rule for an animation also reaches its frames, whose names stay.
        let reached = match reach.animations.is_empty() {
            true => Vec::from_iter(reach.sprites.iter().map(|&at| &all.sprites[at].name)),
            false => Vec::from_iter(reach.animations.iter().map(|&at| &all.animations[at].name)),
        };
        let follows = |renaming: &&Renaming<'_>| {
            !reached.is_empty()
                && (reached.iter()).all(|it| is_of_sheet(it) && renaming.affects(it, owner))
        };
        let mut renamings = renamings.iter().filter(follows);
        if let Some(pattern) = renamings.find_map(|it| it.applied_to(&rule.pattern)) {
            let mut keys = rule.keys.clone();
            keys.set("match", Some(Value::String(pattern)));
            document.update_rule(&rule.path(), &rule.keys, &keys)?;
        }
    }
    Ok(())
}
