//! What all the rules that match one file, sprite or animation say together.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::checked_rule::{CheckedRule, Subject};
use super::timing::Timing;
use super::values::RuleValues;
use crate::atlas::{BoxData, CueData};

/// It derefs to the last value of each plain key. Boxes, cues and timing stay in their rules, since
/// they can be long and a rule can match thousands of sprites.
#[derive(Clone, Default)]
pub(crate) struct MatchedRules(Option<Arc<Matched>>);

struct Matched {
    /// In rising order of precedence, and never empty.
    matches: Vec<Match>,
    /// With only one rule, its own values serve.
    merged: Option<RuleValues>,
}

pub(super) struct Match {
    pub entry: Arc<CheckedRule>,
    /// Whether the rule has a timing that is meant for this very animation, and so replaces an
    /// artist's.
    pub retimes: bool,
}

/// What a rule says, with the rule for messages to name.
#[derive(Clone, Copy)]
pub(crate) struct Said<'a, T> {
    pub value: T,
    pub rule: &'a CheckedRule,
}

impl MatchedRules {
    pub(super) fn new<'b>(
        entries: impl Iterator<Item = &'b Arc<CheckedRule>>,
        subject: Subject<'_>,
    ) -> Self {
        let matches = Vec::from_iter(entries.map(|entry| Match {
            entry: Arc::clone(entry),
            retimes: match &entry.rule.timing {
                Some(Timing::FramesPerSecond(_)) => entry.names(subject),
                Some(Timing::Durations(_)) => true,
                None => false,
            },
        }));
        let merged = (matches.len() > 1).then(|| {
            let mut merged = RuleValues::default();
            for each in &matches {
                merged.overlay(&each.entry.rule.values);
            }
            merged
        });
        Self((!matches.is_empty()).then(|| Arc::new(Matched { matches, merged })))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn matches(&self) -> &[Match] {
        match &self.0 {
            Some(matched) => &matched.matches,
            None => &[],
        }
    }

    fn entries(&self) -> impl DoubleEndedIterator<Item = &CheckedRule> {
        self.matches().iter().map(|each| &*each.entry)
    }

    pub(super) fn note_left_out(&self) {
        self.entries().for_each(CheckedRule::note_left_out);
    }

    /// Every box of every rule, even one that a later rule replaces.
    pub(crate) fn all_boxes(&self) -> impl Iterator<Item = &BoxData> {
        self.entries().flat_map(|entry| &entry.rule.boxes)
    }

    /// The file's `own` boxes and then the rules', less each whose name a later rule uses.
    pub(crate) fn boxes_added_to(&self, own: Vec<BoxData>) -> Vec<BoxData> {
        if self.is_empty() || self.all_boxes().next().is_none() {
            return own;
        }
        let of_rules = self.entries().rev().map(|entry| &entry.rule.boxes);
        let (mut boxes, mut later_names) = (Vec::new(), HashSet::new());
        for list in of_rules.chain([&own]) {
            let kept = list.iter().filter(|it| !later_names.contains(&it.name));
            boxes.extend(kept.rev().cloned());
            later_names.extend(list.iter().map(|it| &it.name));
        }
        boxes.reverse();
        boxes
    }

    /// The cues of all the rules.
    pub(crate) fn cues(&self) -> impl Iterator<Item = Said<'_, &CueData>> {
        self.entries().flat_map(|rule| {
            let cues = rule.rule.cues.iter();
            cues.map(move |value| Said { value, rule })
        })
    }

    /// The timing for the frames that no artist has timed.
    pub(crate) fn timing(&self) -> Option<Said<'_, &Timing>> {
        self.entries().rev().find_map(timing_of)
    }

    /// The timing that replaces an artist's.
    pub(crate) fn retiming(&self) -> Option<Said<'_, &Timing>> {
        timing_of(&self.matches().iter().rfind(|each| each.retimes)?.entry)
    }

    /// Whether these rules say nothing that `other` does not say too.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        let shared: HashSet<_> = other.entries().map(|entry| entry.index).collect();
        let mut own = self.entries().filter(|it| !shared.contains(&it.index));
        own.all(|CheckedRule { rule, .. }| {
            let mut both = RuleValues::clone(other);
            both.overlay(&rule.values);
            both == **other
                && (rule.boxes.iter()).all(|own| other.all_boxes().any(|it| it == own))
                && (rule.cues.iter()).all(|own| other.cues().any(|it| it.value == own))
                && (rule.timing.iter()).all(|own| other.timing().is_some_and(|it| it.value == own))
        })
    }
}

fn timing_of(rule: &CheckedRule) -> Option<Said<'_, &Timing>> {
    let value = rule.rule.timing.as_ref()?;
    Some(Said { value, rule })
}

impl Deref for MatchedRules {
    type Target = RuleValues;

    fn deref(&self) -> &RuleValues {
        static NOTHING: LazyLock<RuleValues> = LazyLock::new(RuleValues::default);
        match &self.0 {
            Some(matched) => match &matched.merged {
                Some(merged) => merged,
                None => &matched.matches[0].entry.rule.values,
            },
            None => &NOTHING,
        }
    }
}
