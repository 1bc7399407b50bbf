//! All of a run's rules, and which of them apply to a name.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::frame_list::FrameLists;
use super::glob::{Glob, unescape_pattern};
use super::index::{Clue, PatternIndex};
use super::new_name::NameTemplate;
use super::rule::Rule;
use super::scope::Scope;
use super::values::{FileRules, MatchedRules, RuleValues};
use crate::error::{Error, Result};
use crate::name;
use crate::warnings::Warnings;

pub(crate) const RULES_FILE: &str = "spritebake.json";

/// What rules are asked about.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub input: Option<usize>,
    /// The file's name with and without its extension.
    pub file: &'a [&'a str],
    /// The sprite's own name, which may be a new one, or a cell's or a frame's.
    pub sprite: Option<&'a str>,
    /// The animations that it is, or is part of.
    pub animations: &'a [&'a str],
    pub is_animation: bool,
}

impl<'a> Subject<'a> {
    /// A whole file, under its `names` with and without the extension.
    pub(crate) fn file(input: Option<usize>, names: &'a [&'a str]) -> Self {
        Self {
            input,
            file: names,
            sprite: None,
            animations: &[],
            is_animation: false,
        }
    }
}

#[derive(Default)]
pub(crate) struct RuleBook {
    pub frame_lists: FrameLists,
    /// In rising order of precedence.
    rules: Entries,
    includes: Entries,
    /// A pattern for everything in each folder that has `include` patterns.
    filtered_folders: Entries,
}

#[derive(Default)]
struct Entries {
    all: Vec<Entry>,
    index: PatternIndex,
}

struct Entry {
    pattern: String,
    values: Arc<RuleValues>,
    frames: Option<Vec<String>>,
    scope: Arc<Scope>,
    glob: Glob,
    new_name: Option<NameTemplate>,
    /// Whether the rule says something that only a whole file can obey.
    is_for_files: bool,
    has_matched: AtomicBool,
    /// Whether it has matched something of the kind that its keys are for.
    has_acted: AtomicBool,
}

/// What a rule must match for some of its keys to do anything.
enum Needs {
    Animation,
    Aseprite,
}

impl Needs {
    fn is_met_by(&self, subject: Subject<'_>) -> bool {
        let extension = name::split_extension(subject.file.first().unwrap_or(&"")).1;
        match self {
            Self::Animation => subject.is_animation,
            Self::Aseprite => ["aseprite", "ase"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(extension)),
        }
    }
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
            if let Some(frames) = &rule.frames
                && let Some(name) = unescape_pattern(&rule.pattern)
            {
                self.frame_lists.add(scope.resolve(&name), frames, &scope);
            }
            self.rules.add(rule, &scope)
        });
        Error::all(includes.chain(rules)).map(drop)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rules.all.is_empty() && self.includes.all.is_empty()
    }

    /// The values for a file, or `None` if `include` or `exclude` leaves it out.
    pub(crate) fn values_if_packed(&self, file: Subject<'_>) -> Option<MatchedRules> {
        let values = self.values_for(file);
        (self.includes(file) && !values.excludes()).then_some(values)
    }

    /// Whether the `include` patterns let the file in.
    fn includes(&self, subject: Subject<'_>) -> bool {
        // Every pattern is tried, so that each learns whether it matched.
        self.includes.all.is_empty()
            || self.includes.matching(subject).count() > 0
            || self.filtered_folders.matching(subject).next().is_none()
    }

    pub(crate) fn values_for(&self, subject: Subject<'_>) -> MatchedRules {
        let mut values = MatchedRules::default();
        if !self.rules.all.is_empty() {
            for entry in self.rules.matching(subject) {
                values.add(&entry.values);
            }
        }
        values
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
        self.rules.all.iter().any(|entry| test(&entry.values))
    }

    /// The name that rules give a file, whose name without its extension is `stem`.
    pub(crate) fn new_name(&self, subject: Subject<'_>, stem: &str) -> Option<String> {
        let naming = self
            .rules
            .matching(subject)
            .filter(|entry| entry.new_name.is_some());
        let Entry {
            new_name,
            scope,
            glob,
            ..
        } = naming.last()?;
        let mut names = [stem].into_iter().chain(subject.file.iter().copied());
        let captures = names.find_map(|name| glob.capture(scope.relative(name)?))?;
        Some(scope.resolve(&new_name.as_ref()?.fill(name::split(stem).1, &captures)))
    }

    /// Warns of each rule that has matched nothing so far.
    pub(crate) fn warn_of_unmatched(&self, warnings: &mut Warnings) {
        for entry in self.includes.all.iter().chain(&self.rules.all) {
            let missed = match entry.needs() {
                _ if !entry.has_matched.load(Ordering::Relaxed) => "nothing",
                _ if entry.has_acted.load(Ordering::Relaxed) => continue,
                Some(Needs::Animation) => "no animation, so its `cues` do nothing",
                Some(Needs::Aseprite) => "no Aseprite file, so its layers and slices do nothing",
                None => continue,
            };
            let message = format!("the pattern {:?} matches {missed}", entry.pattern);
            match &entry.scope.file {
                _ if self.is_left_out(&entry.scope) => {}
                Some(file) => warnings.about(file, message),
                None => warnings.push(message),
            }
        }
    }
}

/// All else in the book follows from the rules and the `include` patterns.
impl Hash for RuleBook {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.rules, &self.includes).hash(state);
    }
}

impl Entries {
    fn add(&mut self, rule: Rule, scope: &Arc<Scope>) -> Result<()> {
        let entry = Entry::new(rule, scope)?;
        for Clue { start, later } in entry.glob.clues() {
            let start = name::join(&scope.folder, &start);
            self.index.insert(&Clue { start, later }, self.all.len());
        }
        self.all.push(entry);
        Ok(())
    }

    /// In the order in which they were added.
    fn matching(&self, subject: Subject<'_>) -> impl Iterator<Item = &Entry> {
        let mut candidates = Vec::new();
        for names in [subject.file, subject.sprite.as_slice(), subject.animations] {
            for name in names {
                self.index.candidates(name, &mut candidates);
            }
        }
        candidates.sort_unstable();
        candidates.dedup();
        let candidates = candidates.into_iter().map(|entry| &self.all[entry]);
        candidates.filter(move |entry| entry.applies_to(subject))
    }
}

impl Hash for Entries {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.all.len().hash(state);
        let mut last_scope = None;
        for Entry {
            pattern,
            values,
            frames,
            scope,
            ..
        } in &self.all
        {
            (pattern, values, frames).hash(state);
            // A file's rules lie together, and a path is slow to hash.
            if last_scope
                .replace(scope)
                .is_none_or(|last| !Arc::ptr_eq(last, scope))
            {
                scope.hash(state);
            }
        }
    }
}

impl Entry {
    fn new(mut rule: Rule, scope: &Arc<Scope>) -> Result<Self> {
        let glob = rule.values.check().and_then(|()| match &rule.frames {
            None => Glob::new(&rule.pattern),
            Some(frames) if frames.is_empty() => Err("`frames` is empty".into()),
            Some(_) => unescape_pattern(&rule.pattern)
                .map(|name| Glob::exactly(&name))
                .ok_or_else(|| "`frames` needs the animation's name rather than a pattern".into()),
        });
        let invalid =
            |cause| scope.error(format_args!("in the rule for {:?}, {cause}", rule.pattern));
        let glob = glob.map_err(invalid)?;
        let new_name = (rule.values.file.name.as_ref())
            .map(|name| NameTemplate::parse(name, glob.wildcards()));
        let new_name = new_name.transpose().map_err(invalid)?;
        if let Some(cues) = &mut rule.values.animation.cues {
            cues.rule = scope.describe(&rule.pattern);
        }
        if let Some(timing) = &mut rule.values.timing {
            let timing = Arc::make_mut(timing);
            (timing.rule, timing.pattern) = (scope.describe(&rule.pattern), rule.pattern.clone());
        }
        Ok(Self {
            is_for_files: rule.values.file != FileRules::default(),
            pattern: rule.pattern,
            values: Arc::new(rule.values),
            frames: rule.frames,
            scope: Arc::clone(scope),
            glob,
            new_name,
            has_matched: false.into(),
            has_acted: false.into(),
        })
    }

    fn needs(&self) -> Option<Needs> {
        let FileRules {
            layers,
            split_layers,
            slices,
            ..
        } = &self.values.file;
        if layers.is_some() || split_layers.is_some() || slices.is_some() {
            return Some(Needs::Aseprite);
        }
        self.values
            .animation
            .cues
            .as_ref()
            .map(|_| Needs::Animation)
    }

    fn applies_to(&self, subject: Subject<'_>) -> bool {
        let matches_any = |names: &[&str]| {
            let mut relative = names.iter().filter_map(|name| self.scope.relative(name));
            relative.any(|name| self.glob.matches(name))
        };
        // Leaving out `tile` must not take `tile_1` with it.
        let sees_animations = !self.is_for_files && self.values.sprite.exclude.is_none();
        let applies = self.scope.sees_input(subject.input)
            && (!self.is_for_files && matches_any(subject.sprite.as_slice())
                || matches_any(subject.file)
                || sees_animations && matches_any(subject.animations));
        self.has_matched.fetch_or(applies, Ordering::Relaxed);
        if applies && self.needs().is_some_and(|needs| needs.is_met_by(subject)) {
            self.has_acted.store(true, Ordering::Relaxed);
        }
        applies
    }
}
