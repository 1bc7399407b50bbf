//! Finds the patterns that match nothing, and the keys that have no effect.
//!
//! The audit is shown each file, sprite and animation that is packed. A key has an effect if one of
//! them meets all that the key [needs](Need), and no later rule overrides the key there.

mod keys;
mod need;

use std::collections::HashMap;

use self::keys::{SetKey, keys_of};
pub(crate) use self::need::Need;
use super::book::RuleBook;
use super::checked_rule::CheckedRule;
use super::matched::MatchedRules;
use crate::atlas::CollectVec;
use crate::host::{Warning, WarningKind, Warnings};

pub(crate) struct Audit<'b> {
    book: &'b RuleBook,
    /// For each rule in the book.
    rules: Vec<Vec<AuditedKey>>,
}

struct AuditedKey {
    key: SetKey,
    outcome: Outcome,
}

/// The best that a key has done on any subject, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// It is an index into the key's needs.
    Lacks(usize),
    /// It is the index of the later rule.
    OverriddenBy(usize),
    Effective,
}

impl<'b> Audit<'b> {
    pub(crate) fn new(book: &'b RuleBook) -> Self {
        let audited = |key: SetKey| AuditedKey {
            outcome: match key.needs {
                [] => Outcome::Effective,
                _ => Outcome::Lacks(0),
            },
            key,
        };
        let entries = book.rules.all.iter();
        let rules =
            entries.map(|entry| keys_of(&entry.rule).into_iter().map(audited).collect_vec());
        Self {
            book,
            rules: rules.collect_vec(),
        }
    }

    /// Looks at one subject, which has these `rules`.
    pub(crate) fn note(&mut self, rules: &MatchedRules, meets: impl Fn(Need) -> bool) {
        let mut keys = (rules.matches().iter()).flat_map(|it| &self.rules[it.entry.index]);
        if keys.all(|key| key.outcome == Outcome::Effective) {
            return;
        }
        // For each target, the value that wins and the index of its rule.
        let mut winners = HashMap::new();
        for matched in rules.matches().iter().rev() {
            let rule = matched.entry.index;
            let is_met = |need| match need {
                Need::OpenTiming if matched.retimes => true,
                Need::NotStandalone => rules.sprite.standalone != Some(true),
                Need::Masked => rules.sprite.hit_mask == Some(true),
                _ => meets(need),
            };
            for AuditedKey { key, outcome } in &mut self.rules[rule] {
                if let Some(need) = key.needs.iter().position(|&need| !is_met(need)) {
                    *outcome = Outcome::Lacks(need).max(*outcome);
                    continue;
                }
                for setting in &key.settings {
                    let here = match *winners
                        .entry(setting.target)
                        .or_insert((setting.value, rule))
                    {
                        (value, _) if value == setting.value => Outcome::Effective,
                        (_, later) => Outcome::OverriddenBy(later),
                    };
                    *outcome = here.max(*outcome);
                }
            }
        }
    }

    pub(crate) fn report(self, warnings: &mut Warnings) {
        let includes = self.book.includes.all.iter().map(|it| (it, &[][..]));
        let rules = (self.book.rules.all.iter()).zip(self.rules.iter().map(Vec::as_slice));
        for (entry, keys) in includes.chain(rules) {
            for warning in self.complaints(entry, keys) {
                let warning = warning.about(&entry.rule.pattern);
                if self.book.is_left_out(&entry.scope) {
                    break;
                }
                warnings.push(match &entry.scope.file {
                    Some(file) => warning.at(file),
                    None => warning,
                });
            }
        }
    }

    /// One message for each reason why some of the rule's keys do nothing.
    fn complaints(&self, entry: &CheckedRule, keys: &[AuditedKey]) -> Vec<Warning> {
        let pattern = &entry.rule.pattern;
        if !entry.has_matched() && entry.entry_name.is_some() {
            // The rule that it is part of says why.
            return Vec::new();
        }
        if !entry.has_matched() {
            let is_narrowing = |key: &&AuditedKey| entry.is_for_files || key.key.name == "exclude";
            let hint = match keys.iter().find(is_narrowing) {
                Some(narrowing) if entry.has_passed_over_animation() => format!(
                    ", since a rule with `{}` cannot match an animation; give that key a rule of its own that matches the file",
                    narrowing.key.name
                ),
                _ => String::new(),
            };
            let message = format!("the pattern {pattern:?} matches nothing{hint}");
            return vec![WarningKind::UnmatchedPattern.says(message)];
        }
        // Several atlases may each take a part of one folder, and the rule may be for another part.
        if entry.has_matched_left_out() {
            return Vec::new();
        }
        let mut by_reason = Vec::<(String, Vec<String>)>::new();
        for AuditedKey { key, outcome } in keys {
            let reason = match *outcome {
                Outcome::Lacks(need) => format!("it matches {}", key.needs[need].lack()),
                Outcome::OverriddenBy(later) => {
                    let later = self.book.rules.all[later].describe();
                    format!("later rules win on all that it matches, such as {later}")
                }
                Outcome::Effective => continue,
            };
            let name = format!("`{}`", key.name);
            match by_reason.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, names)) => names.push(name),
                None => by_reason.push((reason, vec![name])),
            }
        }
        let word = |(reason, names): (String, Vec<String>)| {
            let verb = if names.len() == 1 { "has" } else { "have" };
            let names = names.join(" and ");
            let rule = entry.describe_in_file();
            let message = format!("{names} {verb} no effect in {rule}, since {reason}");
            WarningKind::Because(names + &reason).says(message)
        };
        by_reason.into_iter().map(word).collect_vec()
    }
}
