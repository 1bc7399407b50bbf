//! What all the rules that match one file, sprite or animation say together.

use std::collections::HashSet;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::checked_rule::{CheckedRule, SheetEntry, Subject};
use super::playback::{Playback, StepMarks};
use super::timing::Timing;
use super::values::RuleValues;
use crate::atlas::{CollectVec, CueData, MarkList, sort};

/// It derefs to the last value of each plain key. Marks, cues and timing stay in their rules, since
/// they can be long and a rule can match thousands of sprites.
#[derive(Clone, Default)]
pub(crate) struct MatchedRules(Option<Arc<Matched>>);

struct Matched {
    /// In rising order of precedence, and never empty.
    matches: Vec<Match>,
    /// With only one rule, its own values serve.
    merged: Option<RuleValues>,
    entries: OnceLock<Vec<SheetEntry>>,
}

#[derive(Clone)]
pub(super) struct Match {
    pub entry: Arc<CheckedRule>,
    /// Whether the rule has a timing that is meant for this very animation, and so replaces an
    /// artist's.
    pub retimes: bool,
    /// Whether it has marks, and matches the sprite or its file.
    marks_picture: bool,
    /// Whether it has marks, and matches an animation's name.
    marks_steps: bool,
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
        Self::of(
            entries
                .map(|entry| {
                    let Playback { timing, marks, .. } = &entry.rule.playback;
                    let marks = |names| !marks.is_empty() && entry.matches_any(names);
                    Match {
                        entry: Arc::clone(entry),
                        retimes: match timing {
                            Some(Timing::FramesPerSecond(_)) => entry.names(subject),
                            Some(Timing::Durations(_)) => true,
                            None => false,
                        },
                        marks_picture: marks(subject.file) || marks(subject.sprite.as_slice()),
                        marks_steps: marks(subject.animations),
                    }
                })
                .collect_vec(),
        )
    }

    /// These rules of an animation, with the entry that made it in its place among them.
    pub(crate) fn with_entry(&self, SheetEntry { rule, .. }: &SheetEntry) -> Self {
        rule.note_match();
        let mut matches = self.matches().to_vec();
        let own = Match {
            entry: Arc::clone(rule),
            retimes: rule.rule.playback.timing.is_some(),
            marks_picture: false,
            marks_steps: true,
        };
        matches.insert(
            matches.partition_point(|it| it.entry.index < rule.index),
            own,
        );
        Self::of(matches)
    }

    fn of(matches: Vec<Match>) -> Self {
        let merged = (matches.len() > 1).then(|| {
            let mut merged = RuleValues::default();
            for each in &matches {
                merged.overlay(&each.entry.rule.values);
            }
            merged
        });
        Self((!matches.is_empty()).then(|| {
            Arc::new(Matched {
                matches,
                merged,
                entries: OnceLock::new(),
            })
        }))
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

    /// The rules file that gives `font`, unless the builder does.
    pub(crate) fn file_of_font_rule(&self) -> Option<&Path> {
        let rule = self
            .entries()
            .rfind(|it| it.rule.values.file.font.is_some())?;
        rule.scope.file.as_deref()
    }

    /// The `animations` of all the rules. Of two with one name, only the later is among them.
    pub(crate) fn sheet_entries(&self) -> &[SheetEntry] {
        let Some(matched) = &self.0 else { return &[] };
        matched.entries.get_or_init(|| {
            let (all, mut names) = (self.entries().flat_map(|it| &it.entries), HashSet::new());
            let mut kept = all
                .rev()
                .filter(|it| names.insert(&it.name))
                .cloned()
                .collect_vec();
            kept.reverse();
            kept
        })
    }

    /// The boxes and points that the rules put on a sprite, whichever animation shows it.
    pub(crate) fn marks(&self) -> MarkList {
        let mut marks = MarkList::default();
        for each in self.matches() {
            if each.marks_picture {
                marks.overlay(&each.entry.rule.playback.marks);
            }
        }
        marks
    }

    /// Those that an animation's rules put on each of its steps that shows a sprite with the rules
    /// `of_sprite`. One of those wins if it comes later.
    pub(crate) fn marks_over(&self, of_sprite: &Self) -> MarkList {
        let (mut marks, mut all) = (MarkList::default(), Vec::new());
        all.extend(
            self.matches()
                .iter()
                .filter(|it| it.marks_steps)
                .map(|it| (&it.entry, false)),
        );
        if all.is_empty() {
            return marks;
        }
        all.extend(
            of_sprite
                .matches()
                .iter()
                .filter(|it| it.marks_picture)
                .map(|it| (&it.entry, true)),
        );
        sort::by_key(&mut all, |(entry, _)| entry.index);
        for (entry, is_of_sprite) in all {
            match is_of_sprite {
                true => marks.remove_namesakes(&entry.rule.playback.marks),
                false => marks.overlay(&entry.rule.playback.marks),
            }
        }
        marks
    }

    /// The marks that the rules put on some steps only.
    pub(crate) fn step_marks(&self) -> impl Iterator<Item = Said<'_, &StepMarks>> {
        self.entries().flat_map(|rule| {
            let all = rule.rule.playback.step_marks.iter();
            all.map(move |value| Said { value, rule })
        })
    }

    /// The cues of all the rules.
    pub(crate) fn cues(&self) -> impl Iterator<Item = Said<'_, &CueData>> {
        self.entries().flat_map(|rule| {
            let cues = rule.rule.playback.cues.iter();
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
            let mut marks = rule.playback.marks.clone();
            marks.remove_copies(&other.marks());
            let Playback {
                timing,
                cues,
                step_marks,
                ..
            } = &rule.playback;
            both == **other
                && marks.is_empty()
                && rule.animations.is_none()
                && (step_marks.iter()).all(|own| other.step_marks().any(|it| it.value == own))
                && (cues.iter()).all(|own| other.cues().any(|it| it.value == own))
                && (timing.iter()).all(|own| other.timing().is_some_and(|it| it.value == own))
        })
    }
}

fn timing_of(rule: &CheckedRule) -> Option<Said<'_, &Timing>> {
    let value = rule.rule.playback.timing.as_ref()?;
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
