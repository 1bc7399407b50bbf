//! One rule as it stands in the book, and the names that it applies to.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::glob::{Glob, unescape_pattern};
use super::new_name::NameTemplate;
use super::rule::Rule;
use super::scope::Scope;
use super::sheet_animation::Pick;
use super::values::FileRules;
use crate::atlas::name;
use crate::host::Result;

/// What rules are asked about.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    /// The input that it comes from. An animation that a rule makes comes from none.
    pub input: Option<usize>,
    /// The file's name with and without its extension.
    pub file: &'a [&'a str],
    /// The sprite's own name, which may be a new one, or a cell's or a frame's.
    pub sprite: Option<&'a str>,
    /// The animations that it is, or is part of.
    pub animations: &'a [&'a str],
}

impl<'a> Subject<'a> {
    /// A whole file, under its `names` with and without the extension.
    pub(crate) fn file(input: Option<usize>, names: &'a [&'a str]) -> Self {
        Self {
            input,
            file: names,
            sprite: None,
            animations: &[],
        }
    }
}

/// A rule that has been checked, with the place where it was written.
pub(crate) struct CheckedRule {
    /// Its index in the book.
    pub(super) index: usize,
    pub(super) rule: Rule,
    pub(super) scope: Arc<Scope>,
    pub(super) glob: Glob,
    pub(super) new_name: Option<NameTemplate>,
    /// Whether the rule says something that only a whole file can obey.
    pub(super) is_for_files: bool,
    /// The entries of its `animations`. Their rules follow it in the book.
    pub(super) entries: Vec<SheetEntry>,
    /// The name of the entry, if it is the rule of one.
    pub(super) entry_name: Option<String>,
    has_matched: AtomicBool,
    has_matched_left_out: AtomicBool,
    has_passed_over_animation: AtomicBool,
}

/// One of a rule's `animations`.
#[derive(Clone)]
pub(crate) struct SheetEntry {
    pub name: String,
    pub pick: Pick,
    /// How it plays, as a rule that applies to nothing else.
    pub rule: Arc<CheckedRule>,
}

impl CheckedRule {
    pub(super) fn new(index: usize, rule: Rule, scope: &Arc<Scope>) -> Result<Self> {
        let glob = rule.check().and_then(|()| match &rule.frames {
            None => Glob::new(&rule.pattern),
            Some(frames) if frames.is_empty() => Err("`frames` is empty".into()),
            Some(_) => unescape_pattern(&rule.pattern)
                .map(|name| Glob::exactly(&name))
                .ok_or_else(|| "`frames` needs the animation's name rather than a pattern".into()),
        });
        let invalid =
            |cause| scope.error(format_args!("in the rule for {:?}, {cause}", rule.pattern));
        let glob = glob.map_err(invalid)?;
        let new_name = rule.values.file.name.as_ref();
        let new_name = new_name.map(|name| NameTemplate::parse(name, glob.wildcards()));
        let mut entries = Vec::new();
        for (index, (name, entry)) in (index + 1..).zip(rule.animations.iter().flatten()) {
            let own = Rule {
                values: entry.values.clone(),
                playback: entry.playback.clone(),
                ..Rule::new(&rule.pattern)
            };
            let mut own = Self::new(index, own, scope)?;
            own.entry_name = Some(name.clone());
            entries.push(SheetEntry {
                name: name::normalise(name),
                pick: entry.pick.clone(),
                rule: Arc::new(own),
            });
        }
        Ok(Self {
            index,
            new_name: new_name.transpose().map_err(invalid)?,
            is_for_files: rule.values.file != FileRules::default() || !entries.is_empty(),
            entries,
            entry_name: None,
            rule,
            scope: Arc::clone(scope),
            glob,
            has_matched: false.into(),
            has_matched_left_out: false.into(),
            has_passed_over_animation: false.into(),
        })
    }

    /// What messages call the rule.
    pub(crate) fn describe(&self) -> String {
        match &self.scope.file {
            Some(file) => format!("{} in {}", self.describe_in_file(), file.display()),
            None => self.describe_in_file(),
        }
    }

    pub(super) fn describe_in_file(&self) -> String {
        let pattern = &self.rule.pattern;
        match &self.entry_name {
            Some(name) => format!("the entry {name:?} of the rule for {pattern:?}"),
            None => format!("the rule for {pattern:?}"),
        }
    }

    /// Whether the pattern matches one of the subject's names, whichever input that is from.
    pub(super) fn applies_to(&self, subject: Subject<'_>) -> bool {
        // Leaving out `tile` must not take `tile_1` with it.
        let sees_animations = self.rule.frames.is_some()
            || !self.is_for_files && self.rule.values.sprite.exclude.is_none();
        let applies = !self.is_for_files && self.matches_any(subject.sprite.as_slice())
            || self.matches_any(subject.file)
            || sees_animations && self.matches_any(subject.animations);
        self.has_matched.fetch_or(applies, Ordering::Relaxed);
        if !applies && !sees_animations && self.matches_any(subject.animations) {
            self.has_passed_over_animation
                .store(true, Ordering::Relaxed);
        }
        applies
    }

    pub(super) fn matches_any(&self, names: &[&str]) -> bool {
        let mut relative = names.iter().filter_map(|name| self.scope.relative(name));
        relative.any(|name| self.glob.matches(name))
    }

    /// Whether the pattern spells out the subject or its file, so that the rule's author surely
    /// had it in mind. A folder or a wildcard may match it by the way.
    pub(super) fn names(&self, subject: Subject<'_>) -> bool {
        let names = subject.file.iter().chain(subject.animations);
        let mut relative = names.filter_map(|name| self.scope.relative(name));
        relative.any(|name| self.glob.spells(name))
    }

    pub(super) fn note_match(&self) {
        self.has_matched.store(true, Ordering::Relaxed);
    }

    pub(super) fn has_matched(&self) -> bool {
        self.has_matched.load(Ordering::Relaxed)
    }

    /// Whether it would have matched an animation, but for a key that only files or sprites obey.
    pub(super) fn has_passed_over_animation(&self) -> bool {
        self.has_passed_over_animation.load(Ordering::Relaxed)
    }

    /// Notes that it matches a file or a sprite that is not packed.
    pub(super) fn note_left_out(&self) {
        self.has_matched_left_out.store(true, Ordering::Relaxed);
    }

    pub(super) fn has_matched_left_out(&self) -> bool {
        self.has_matched_left_out.load(Ordering::Relaxed)
    }
}
