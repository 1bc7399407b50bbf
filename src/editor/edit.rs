//! An edit from the page: the file that it leads to, and what became of it.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{AppliesTo, Change};
use super::document::{Document, PathPart};
use super::placement::{Placement, place, rules_on};
use super::renaming::{Renaming, follow_renamings};
use super::rules_file::RulesFile;
use super::snapshot::Snapshot;
use super::target::{Reach, Target};
use super::written_rule::WrittenRule;
use crate::format::syntax::tree::{Node, Value};
use crate::host::{counted, some_of};
use crate::options::rules::{FromJson, Parsed};

pub(super) struct Edit {
    /// That of the rules which the page was showing.
    pub revision: String,
    target: Target,
    /// At least one. All go into the rule that suits the first.
    changes: Vec<Change>,
}

/// A rules file with an edit in it.
pub(super) struct Draft {
    /// An index into the rules files.
    pub index: usize,
    pub file: RulesFile,
    /// The way to the rule, unless nothing was left of it.
    rule: Option<Vec<PathPart>>,
}

impl FromJson for Edit {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        match node.object(|keys| {
            Ok((
                keys.get("revision")?,
                keys.get("target")?,
                keys.get::<Vec<_>>("changes")?,
            ))
        })? {
            (Some(revision), Some(target), Some(changes)) if !changes.is_empty() => Ok(Self {
                revision,
                target,
                changes,
            }),
            _ => Err(node.error("needs a `revision`, a `target` and `changes`")),
        }
    }
}

impl Edit {
    /// What the buttons for undoing and redoing call it.
    pub(super) fn label(&self) -> &'static str {
        self.changes[0].key
    }

    /// It is `None` if the rules say so already. An error is the reason for refusing.
    pub(super) fn draft(&self, snapshot: &Snapshot) -> Result<Option<Draft>, String> {
        let (placement, reach) = place(snapshot, &self.target, &self.changes[0])?;
        let (index, old) = match &placement {
            Placement::Into(rule) => (rule.file, rule.keys.clone()),
            Placement::New(new) => (
                new.file,
                Value::Object(vec![("match".into(), Value::String(new.pattern.clone()))]),
            ),
        };
        self.check_renamings(&old)?;
        if let Placement::Into(rule) = &placement {
            self.check_spreading(rule, snapshot, &reach)?;
        }
        let new = self.applied_to(&old, snapshot, &reach);
        if new == old {
            return self
                .check_nothing_to_remove(snapshot, &reach)
                .map(|()| None);
        }
        let file = &snapshot.files[index];
        let write = || {
            let mut document = Document { text: file.text() };
            document.bracket_lone_rule()?;
            let path = match &placement {
                Placement::Into(rule) => rule.path(),
                Placement::New(new) => document.insert_rule(new.index, &old)?,
            };
            if let Placement::Into(rule) = &placement {
                let renamings = Renaming::all(&self.changes, &old, &new);
                follow_renamings(&mut document, snapshot, rule, &renamings)?;
            }
            let is_idle = matches!(new.members(), [(key, _)] if key == "match");
            match is_idle {
                true => document.remove(&path)?,
                false => document.update_rule(&path, &old, &new)?,
            }
            let (file, rule) = (file.with_text(&document.text)?, (!is_idle).then_some(path));
            Ok(Some(Draft { index, file, rule }))
        };
        write().map_err(|cause: String| format!("{} cannot be edited: {cause}.", file.label()))
    }

    fn applied_to(&self, rule: &Value, snapshot: &Snapshot, reach: &Reach) -> Value {
        let shortest = steps_of(snapshot, reach).map(<[_]>::len).min();
        let mut rule = rule.clone();
        for change in &self.changes {
            change.apply(&mut rule, shortest.unwrap_or(0));
        }
        rule
    }

    /// In a rule that lacks the old name, a renaming would only add a copy.
    fn check_renamings(&self, rule: &Value) -> Result<(), String> {
        match (self.changes.iter()).find_map(|it| it.old_name_missing_in(rule)) {
            Some(was) => Err(format!(
                "{was:?} comes from another rule, so apply the edit to that one."
            )),
            None => Ok(()),
        }
    }

    /// To change one step of a box or a point, the rule must list it by step. That has to mean the
    /// same for everything else that the rule reaches.
    fn check_spreading(
        &self,
        rule: &WrittenRule,
        snapshot: &Snapshot,
        reach: &Reach,
    ) -> Result<(), String> {
        if !self.changes.iter().any(|it| it.spreads_mark_of(&rule.keys)) {
            return Ok(());
        }
        let advice = "so apply the edit to one animation";
        if BTreeSet::from_iter(steps_of(snapshot, reach).map(<[_]>::len)).len() > 1 {
            return Err(format!("Those animations differ in length, {advice}."));
        }
        let frames = BTreeSet::from_iter(steps_of(snapshot, reach).flatten().copied());
        match rule.entry.is_some() || frames == reach.sprites {
            true => Ok(()),
            false => Err(format!(
                "That comes from {}, which is not for whole animations alone, {advice}.",
                rule.label
            )),
        }
    }

    /// If a removal changes nothing, this says which rule or file sets the value.
    fn check_nothing_to_remove(&self, snapshot: &Snapshot, reach: &Reach) -> Result<(), String> {
        if self.changes.iter().any(|change| change.value.is_some()) {
            return Ok(());
        }
        let mut rules = rules_on(snapshot, reach)
            .into_iter()
            .filter_map(|it| snapshot.rule(it));
        Err(
            match rules.rfind(|rule| self.changes[0].is_set_in(&rule.keys)) {
                Some(rule) => format!("That comes from {}, so remove it there.", rule.label),
                None => "No rule sets that. If the art itself has it, remove it there.".into(),
            },
        )
    }

    /// Says where `draft` has put the edit and which rules override it, given the folder `after` it.
    /// It is an error if they do so everywhere.
    pub(super) fn report(&self, draft: &Draft, after: &Snapshot) -> Result<Vec<String>, String> {
        let mut rules = after.written_rules();
        let own = rules.find(|(_, it)| it.file == draft.index && Some(it.path()) == draft.rule);
        let Some((number, rule)) = own else {
            return Ok(vec![format!("Removed a rule from {}.", draft.file.label())]);
        };
        let mut notes = vec![format!("Saved in {}.", rule.label)];
        let Some(change) = self.changes.iter().find(|change| change.value.is_some()) else {
            return Ok(notes);
        };
        let reached = reached_by(after, number, change.applies_to);
        let mut lost = BTreeMap::<_, Vec<_>>::new();
        for (name, rules) in &reached {
            let others = rules.iter().filter(|&&it| it != number);
            let mut others = others.filter_map(|&it| Some((after.rule(it)?, it > number)));
            if let Some((winner, _)) =
                others.rfind(|(it, is_later)| change.loses_to(&it.keys, *is_later))
            {
                lost.entry(&winner.label).or_default().push(name);
            }
        }
        let overrides = lost.iter().map(|(winner, names)| {
            format!(
                "For {}, it is overridden by {winner}.",
                some_of(names.iter())
            )
        });
        let overrides = Vec::from_iter(overrides);
        // Marks on some steps leave the others to this edit.
        let is_in_vain = change.applies_to != AppliesTo::SpriteOrAnimation
            && lost.values().map(Vec::len).sum::<usize>() == reached.len();
        if is_in_vain && !reached.is_empty() {
            let count = counted(overrides.len(), "other rule");
            return Err(format!(
                "Not saved, since {count} would hide it. {}",
                overrides.join(" ")
            ));
        }
        notes.extend(overrides);
        Ok(notes)
    }
}

/// The frames of each animation in `reach`.
fn steps_of<'a>(snapshot: &'a Snapshot, reach: &Reach) -> impl Iterator<Item = &'a [usize]> {
    let animations = &snapshot.catalogue.animations;
    (reach.animations.iter()).map(|&at| &animations[at].details.frames[..])
}

/// The name and the rules of all that the rule with this number applies to.
fn reached_by(snapshot: &Snapshot, number: usize, applies_to: AppliesTo) -> Vec<(&str, &[usize])> {
    let all = &snapshot.catalogue;
    let files = all.files.iter().map(|it| (&*it.name, &*it.rules));
    let sprites = all.sprites.iter().map(|it| (&*it.name, &*it.rules));
    let animations = all.animations.iter().map(|it| (&*it.name, &*it.rules));
    let mut items: Vec<_> = match applies_to {
        AppliesTo::File => files.collect(),
        AppliesTo::Sprite => sprites.collect(),
        AppliesTo::Animation => animations.collect(),
        AppliesTo::SpriteOrAnimation => animations.chain(sprites).collect(),
    };
    items.retain(|(_, rules)| rules.contains(&number));
    items
}
