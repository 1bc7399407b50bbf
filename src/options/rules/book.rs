//! All of a run's rules, and which of them apply to a name.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::checked_rule::{CheckedRule, Subject};
use super::frame_list::FrameLists;
use super::index::{Clue, PatternIndex};
use super::matched::MatchedRules;
use super::rule::Rule;
use super::scope::Scope;
use super::values::RuleValues;
use crate::atlas::name;
use crate::host::{Error, Result};

pub(crate) const RULES_FILE: &str = "spritebake.json";

#[derive(Default)]
pub(crate) struct RuleBook {
    pub frame_lists: FrameLists,
    /// In rising order of precedence.
    pub(super) rules: IndexedRules,
    pub(super) includes: IndexedRules,
    /// A pattern for everything in each folder that has `include` patterns.
    filtered_folders: IndexedRules,
    /// The inputs that are art in memory, by their index.
    in_memory: HashMap<usize, InMemory>,
}

/// Art that the script hands over. It obeys the rules of every folder, as if it lay there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InMemory {
    Added,
    /// A folder has a file of the same name. A rule there that leaves that file out makes room for
    /// this one, so it does not leave this one out too.
    Replacement,
}

#[derive(Default)]
pub(super) struct IndexedRules {
    pub all: Vec<Arc<CheckedRule>>,
    index: PatternIndex,
}

impl RuleBook {
    /// Adds the rules of one file, or of the builder. A file that some pattern in `includes`
    /// could match, and none does, is left out.
    pub(crate) fn add(
        &mut self,
        includes: &[String],
        rules: Vec<Rule>,
        scope: Scope,
    ) -> Result<()> {
        let scope = Arc::new(scope);
        if !includes.is_empty() {
            self.filtered_folders.add(Rule::new("**"), &scope)?;
        }
        let includes =
            (includes.iter()).map(|pattern| self.includes.add(Rule::new(pattern), &scope));
        let rules = rules.into_iter().map(|rule| {
            self.frame_lists.add(&rule, &scope);
            self.rules.add(rule, &scope)
        });
        Error::all(includes.chain(rules)).map(drop)
    }

    /// Lets the folders' rules see the input with this index.
    pub(crate) fn add_in_memory(&mut self, input: usize, art: InMemory) {
        self.in_memory.insert(input, art);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rules.all.is_empty() && self.includes.all.is_empty()
    }

    /// The values for a file, or `None` if `include` or `exclude` leaves it out.
    pub(crate) fn values_if_packed(&self, file: Subject<'_>) -> Option<MatchedRules> {
        let values = self.values_for(file);
        if !self.includes(file) {
            values.note_left_out();
            return None;
        }
        (!values.excludes()).then_some(values)
    }

    /// Whether the `include` patterns let the file in. Those of a folder choose only among its
    /// own files.
    fn includes(&self, file: Subject<'_>) -> bool {
        let applies = |entry: &&Arc<CheckedRule>| {
            entry.scope.sees_input(file.input) && entry.applies_to(file)
        };
        // Every pattern is tried, so that each learns whether it matched.
        self.includes.all.is_empty()
            || self.includes.candidates(file).filter(applies).count() > 0
            || !(self.filtered_folders.candidates(file)).any(|entry| applies(&entry))
    }

    pub(crate) fn values_for(&self, subject: Subject<'_>) -> MatchedRules {
        if self.rules.all.is_empty() {
            return MatchedRules::default();
        }
        let values = MatchedRules::new(self.matching(subject), subject);
        if values.excludes() {
            values.note_left_out();
        }
        values
    }

    /// The values for the animation of a rule's `frames`. The rules for the animation that it has
    /// `replaced` reach it too, but those that match its own name come later, and so win.
    pub(crate) fn values_for_list(&self, list: Subject<'_>, replaced: Subject<'_>) -> MatchedRules {
        let inherited = self.matching(replaced);
        let inherited = inherited.filter(|it| it.rule.frames.is_none() && !it.applies_to(list));
        MatchedRules::new(inherited.chain(self.matching(list)), replaced)
    }

    /// In rising order of precedence.
    fn matching(&self, subject: Subject<'_>) -> impl Iterator<Item = &Arc<CheckedRule>> {
        let candidates = self.rules.candidates(subject);
        candidates.filter(move |entry| self.sees(entry, subject) && entry.applies_to(subject))
    }

    /// Whether the rule was written where it can apply to the subject's input.
    fn sees(&self, entry: &CheckedRule, subject: Subject<'_>) -> bool {
        let makes_room = || entry.rule.values.excludes() && entry.matches_any(subject.file);
        entry.scope.sees_input(subject.input)
            || match subject.input.and_then(|input| self.in_memory.get(&input)) {
                Some(InMemory::Added) => true,
                Some(InMemory::Replacement) => !makes_room(),
                None => false,
            }
    }

    /// Whether the rules were written in a folder that is left out.
    pub(crate) fn is_left_out(&self, scope: &Scope) -> bool {
        let file = name::join(&scope.folder, RULES_FILE);
        !scope.folder.is_empty()
            && self
                .values_for(Subject::file(scope.input, &[&file]))
                .excludes()
    }

    pub(crate) fn any(&self, test: impl Fn(&RuleValues) -> bool) -> bool {
        self.rules.all.iter().any(|entry| test(&entry.rule.values))
    }

    /// The name that rules give a file, whose name without its extension is `stem`.
    pub(crate) fn new_name(&self, subject: Subject<'_>, stem: &str) -> Option<String> {
        let naming = self.matching(subject).filter(|it| it.new_name.is_some());
        let CheckedRule {
            new_name,
            scope,
            glob,
            ..
        } = &**naming.last()?;
        let mut names = [stem].into_iter().chain(subject.file.iter().copied());
        let captures = names.find_map(|name| glob.capture(scope.relative(name)?))?;
        Some(scope.resolve(&new_name.as_ref()?.fill(name::split(stem).1, &captures)))
    }
}

/// All else in the book follows from the rules, the `include` patterns and the sources.
impl Hash for RuleBook {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.rules, &self.includes).hash(state);
    }
}

impl IndexedRules {
    fn add(&mut self, rule: Rule, scope: &Arc<Scope>) -> Result<()> {
        let entry = CheckedRule::new(self.all.len(), rule, scope)?;
        for Clue { start, later } in entry.glob.clues() {
            let start = name::join(&scope.folder, &start);
            self.index.insert(&Clue { start, later }, entry.index);
        }
        let entry = Arc::new(entry);
        self.all.push(Arc::clone(&entry));
        (self.all).extend(entry.entries.iter().map(|it| Arc::clone(&it.rule)));
        Ok(())
    }

    /// Those that may match, in the order in which they were added.
    fn candidates(&self, subject: Subject<'_>) -> impl Iterator<Item = &Arc<CheckedRule>> {
        let mut candidates = Vec::new();
        for names in [subject.file, subject.sprite.as_slice(), subject.animations] {
            for name in names {
                self.index.candidates(name, &mut candidates);
            }
        }
        candidates.sort_unstable();
        candidates.dedup();
        candidates.into_iter().map(|entry| &self.all[entry])
    }
}

impl Hash for IndexedRules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.all.len().hash(state);
        // A file's rules lie together, and a path is slow to hash.
        for entries in self.all.chunk_by(|a, b| Arc::ptr_eq(&a.scope, &b.scope)) {
            (entries.len(), &entries[0].scope).hash(state);
            entries.iter().for_each(|entry| entry.rule.hash(state));
        }
    }
}
