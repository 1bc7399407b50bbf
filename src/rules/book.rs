//! All of a run's rules, and which of them apply to a name.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::glob::Glob;
use super::{Effects, RULES_FILE, Rule};
use crate::error::{Error, ErrorKind, Result};
use crate::name;

/// Where a rule was written. The default is the builder, whose rules see everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub file: Option<PathBuf>,
    /// The only input whose sprites it sees.
    pub input: Option<usize>,
    /// The folder that its names are relative to.
    pub folder: String,
}

/// What rules are asked about.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subject<'a> {
    pub input: Option<usize>,
    /// The file's name with and without its extension.
    pub file: &'a [&'a str],
    /// The sprite's own name, which may be a new one, or a cell's or a frame's.
    pub sprite: Option<&'a str>,
    /// The animations that it is, or is part of.
    pub animations: &'a [&'a str],
}

/// An animation that a rule spells out.
pub(crate) struct FrameList<'a> {
    pub name: String,
    pub frames: Vec<String>,
    pub scope: &'a Scope,
}

/// Rules in rising order of precedence.
#[derive(Debug, Default)]
pub(crate) struct RuleBook {
    entries: Vec<Entry>,
    includes: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    rule: Rule,
    scope: Scope,
    glob: Glob,
    matched: AtomicBool,
}

impl Scope {
    pub(crate) fn error(&self, message: impl std::fmt::Display) -> Error {
        match &self.file {
            Some(file) => Error::at(ErrorKind::Options, file, message),
            None => Error::options(message),
        }
    }

    fn describe(&self, pattern: &str) -> String {
        let place = self
            .file
            .as_ref()
            .map(|file| format!(" in {}", file.display()));
        format!("the rule for {pattern:?}{}", place.unwrap_or_default())
    }

    fn resolve(&self, relative: &str) -> String {
        name::join(
            &self.folder,
            name::normalise(relative)
                .trim_start_matches("./")
                .trim_start_matches('/'),
        )
    }
}

impl RuleBook {
    pub(crate) fn add(&mut self, mut rule: Rule, scope: &Scope) -> Result<()> {
        rule.effects.name = rule.effects.name.map(|new_name| scope.resolve(&new_name));
        rule.effects.timed_by = rule
            .effects
            .timing
            .is_some()
            .then(|| scope.describe(&rule.pattern));
        self.entries.push(Entry::new(rule, scope)?);
        Ok(())
    }

    /// A file that some include pattern sees, and none matches, is left out.
    pub(crate) fn include(&mut self, pattern: &str, scope: &Scope) -> Result<()> {
        self.includes.push(Entry::new(Rule::new(pattern), scope)?);
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.includes.is_empty()
    }

    pub(crate) fn includes(&self, subject: Subject<'_>) -> bool {
        let paths = Paths::of(subject);
        // No short cut, so that each pattern learns whether it matched.
        self.includes
            .iter()
            .filter(|entry| entry.applies_to(&paths))
            .count()
            > 0
            || !self.includes.iter().any(|entry| entry.sees(&paths))
    }

    pub(crate) fn effects_on(&self, subject: Subject<'_>) -> Effects {
        let mut effects = Effects::default();
        if !self.entries.is_empty() {
            let paths = Paths::of(subject);
            for entry in self.entries.iter().filter(|entry| entry.applies_to(&paths)) {
                effects.overlay(&entry.rule.effects);
            }
        }
        effects
    }

    /// Whether a file that is no sprite lies where rules leave sprites out.
    pub(crate) fn excludes(&self, input: Option<usize>, name: &str) -> bool {
        self.effects_on(Subject {
            input,
            file: &[name],
            ..Subject::default()
        })
        .exclude
            == Some(true)
    }

    /// Whether the rules were written in a folder that is left out.
    pub(crate) fn is_left_out(&self, scope: &Scope) -> bool {
        !scope.folder.is_empty()
            && self.excludes(scope.input, &name::join(&scope.folder, RULES_FILE))
    }

    pub(crate) fn any(&self, test: impl Fn(&Effects) -> bool) -> bool {
        self.entries.iter().any(|entry| test(&entry.rule.effects))
    }

    pub(crate) fn frame_lists(&self) -> impl Iterator<Item = FrameList<'_>> {
        self.entries.iter().filter_map(|Entry { rule, scope, .. }| {
            let frames = rule
                .effects
                .frames
                .as_ref()?
                .iter()
                .map(|frame| scope.resolve(frame))
                .collect();
            Some(FrameList {
                name: scope.resolve(&rule.pattern),
                frames,
                scope,
            })
        })
    }

    /// A warning for each rule that has matched nothing so far.
    pub(crate) fn unmatched(&self) -> impl Iterator<Item = String> {
        let all = self.includes.iter().chain(&self.entries);
        all.filter(|entry| {
            !entry.matched.load(Ordering::Relaxed) && !self.is_left_out(&entry.scope)
        })
        .map(|entry| {
            entry
                .scope
                .error(format_args!(
                    "the pattern {:?} matches nothing",
                    entry.rule.pattern
                ))
                .to_string()
        })
    }
}

/// A subject's names, split at `/`.
struct Paths<'a> {
    input: Option<usize>,
    file: Vec<Vec<&'a str>>,
    sprite: Vec<Vec<&'a str>>,
    animations: Vec<Vec<&'a str>>,
}

impl<'a> Paths<'a> {
    fn of(subject: Subject<'a>) -> Self {
        let split =
            |names: &[&'a str]| names.iter().map(|name| name.split('/').collect()).collect();
        Self {
            input: subject.input,
            file: split(subject.file),
            sprite: split(subject.sprite.as_slice()),
            animations: split(subject.animations),
        }
    }
}

impl Entry {
    fn new(rule: Rule, scope: &Scope) -> Result<Self> {
        let invalid =
            |cause| scope.error(format_args!("in the rule for {:?}, {cause}", rule.pattern));
        rule.effects.check().map_err(invalid)?;
        let glob = match rule.effects.frames {
            None => Glob::new(&rule.pattern),
            Some(_) if rule.pattern.contains(['*', '?', '[', '{']) => {
                Err("`frames` needs the animation's name rather than a pattern".into())
            }
            Some(_) => Ok(Glob::exactly(&rule.pattern)),
        };
        Ok(Self {
            glob: glob.map_err(invalid)?,
            rule,
            scope: scope.clone(),
            matched: false.into(),
        })
    }

    fn sees(&self, paths: &Paths<'_>) -> bool {
        self.sees_input(paths)
            && paths
                .file
                .iter()
                .any(|path| self.below_folder(path).is_some())
    }

    fn applies_to(&self, paths: &Paths<'_>) -> bool {
        let matches = |path: &Vec<&str>| {
            self.below_folder(path)
                .is_some_and(|path| self.glob.matches(path))
        };
        let effects = &self.rule.effects;
        // Leaving out `tile` must not take `tile_1` with it.
        let applies = self.sees_input(paths)
            && (paths.file.iter().any(matches)
                || !effects.is_for_files()
                    && (paths.sprite.iter().any(matches)
                        || effects.exclude.is_none() && paths.animations.iter().any(matches)));
        self.matched.fetch_or(applies, Ordering::Relaxed);
        applies
    }

    fn sees_input(&self, paths: &Paths<'_>) -> bool {
        self.scope
            .input
            .zip(paths.input)
            .is_none_or(|(own, other)| own == other)
    }

    fn below_folder<'p>(&self, mut path: &'p [&'p str]) -> Option<&'p [&'p str]> {
        if !self.scope.folder.is_empty() {
            for folder in self.scope.folder.split('/') {
                path.split_off_first().filter(|first| **first == folder)?;
            }
        }
        (!path.is_empty()).then_some(path)
    }
}
