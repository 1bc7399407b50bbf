//! The animations that rules spell out with `frames`.

use std::collections::HashMap;
use std::sync::Arc;

use super::glob::{Glob, unescape_pattern};
use super::index::{Clue, PatternIndex};
use super::rule::Rule;
use super::scope::Scope;
use crate::atlas::{CollectVec, name};
use crate::runtime::natural_order;

/// Every rule's `frames`.
#[derive(Default)]
pub(crate) struct FrameLists {
    lists: Vec<FrameList>,
    items: Vec<Item>,
    index: PatternIndex,
}

pub(crate) struct FrameList {
    /// The animation's whole name.
    pub name: String,
    pub scope: Arc<Scope>,
    /// Whether its rule has cues, which then replace those of its frames.
    pub has_cues: bool,
    /// Indexes into `FrameLists::items`.
    items: std::ops::Range<usize>,
}

/// One entry of a list. If a sprite has just that name, it means that sprite whatever its form.
struct Item {
    list: usize,
    /// The entry as a whole name.
    text: String,
    form: Form,
}

enum Form {
    Name,
    Range(NumberRange),
    /// It is relative to the rule's folder.
    Pattern(Glob),
}

/// `walk_{01..12}` or `tiles/4..7`. Both ends count, and the numbers may fall.
struct NumberRange {
    before: String,
    first: u32,
    last: u32,
    /// The least number of digits.
    width: usize,
    after: String,
}

/// Why a list gives no animation.
pub(crate) enum ListFault {
    /// No sprite has this name, or matches this pattern.
    Missing(String),
    TooLong,
}

impl FrameLists {
    pub(crate) fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    /// Adds the list of `rule`, if it has one.
    pub(super) fn add(&mut self, rule: &Rule, scope: &Arc<Scope>) {
        let (Some(entries), Some(name)) = (&rule.frames, unescape_pattern(&rule.pattern)) else {
            return;
        };
        let start = self.items.len();
        for entry in entries {
            let text = scope.resolve(entry);
            let form = match NumberRange::parse(&text) {
                Some(range) => Form::Range(range),
                None if !entry.contains(['*', '?', '[', '{']) => Form::Name,
                None => Glob::new(&format!("/{entry}")).map_or(Form::Name, Form::Pattern),
            };
            let mut file = |start: String, later: String| {
                self.index.insert(&Clue { start, later }, self.items.len())
            };
            file(text.clone(), String::new());
            match &form {
                Form::Name => {}
                Form::Range(range) => file(range.before.clone(), range.after.clone()),
                Form::Pattern(glob) => {
                    glob.clues()
                        .for_each(|clue| file(name::join(&scope.folder, &clue.start), clue.later));
                }
            }
            self.items.push(Item {
                list: self.lists.len(),
                text,
                form,
            });
        }
        self.lists.push(FrameList {
            name: scope.resolve(&name),
            scope: Arc::clone(scope),
            has_cues: !rule.playback.cues.is_empty(),
            items: start..self.items.len(),
        });
    }

    /// The names of the animations that list `sprite`.
    pub(crate) fn holding<'s>(&'s self, sprite: &'s str) -> impl Iterator<Item = &'s str> {
        self.items_with(sprite)
            .map(|item| &*self.lists[self.items[item].list].name)
    }

    fn items_with<'s>(&'s self, sprite: &'s str) -> impl Iterator<Item = usize> + 's {
        let mut found = Vec::new();
        self.index.candidates(sprite, &mut found);
        found.sort_unstable();
        found.dedup();
        found.into_iter().filter(move |&item| {
            let Item { list, text, form } = &self.items[item];
            text == sprite
                || match form {
                    Form::Name => false,
                    Form::Range(range) => range.contains(sprite),
                    Form::Pattern(glob) => (self.lists[*list].scope.relative(sprite))
                        .is_some_and(|name| glob.matches(name)),
                }
        })
    }

    /// Each list with its frames, as indexes into `sprites`, which are in natural order. All the
    /// lists together may have `limit` frames.
    pub(crate) fn resolve(
        &self,
        sprites: &[&str],
        mut limit: usize,
    ) -> Vec<(&FrameList, Result<Vec<usize>, ListFault>)> {
        let find = |name: &str| {
            sprites
                .binary_search_by(|sprite| natural_order(sprite, name))
                .ok()
        };
        let matches = self.pattern_matches(sprites, limit);
        let mut frames_of = |list: &FrameList| {
            let mut frames = Vec::new();
            for index in list.items.clone() {
                let Item { text, form, .. } = &self.items[index];
                let matches = matches.as_ref().ok_or(ListFault::TooLong)?;
                match (find(text), form, matches.get(&index)) {
                    (Some(sprite), ..) => frames.push(sprite),
                    (None, Form::Pattern(_), Some(sprites)) => frames.extend(sprites),
                    (None, Form::Range(range), _) => {
                        for name in range.names() {
                            frames.push(find(&name).ok_or(ListFault::Missing(name))?);
                        }
                    }
                    _ => return Err(ListFault::Missing(text.clone())),
                }
                if frames.len() > limit {
                    limit = 0;
                    return Err(ListFault::TooLong);
                }
            }
            limit -= frames.len();
            Ok(frames)
        };
        self.lists
            .iter()
            .map(|list| (list, frames_of(list)))
            .collect_vec()
    }

    /// The sprites that each pattern matches, or `None` if they are more than `limit` in all.
    fn pattern_matches(
        &self,
        sprites: &[&str],
        mut limit: usize,
    ) -> Option<HashMap<usize, Vec<usize>>> {
        let is_pattern = |item: &usize| matches!(self.items[*item].form, Form::Pattern(_));
        let mut matches = HashMap::<_, Vec<_>>::new();
        if (0..self.items.len()).any(|item| is_pattern(&item)) {
            for (index, sprite) in sprites.iter().enumerate() {
                for item in self.items_with(sprite).filter(is_pattern) {
                    limit = limit.checked_sub(1)?;
                    matches.entry(item).or_default().push(index);
                }
            }
        }
        Some(matches)
    }
}

impl NumberRange {
    fn parse(text: &str) -> Option<Self> {
        let (start, end) = text.rsplit_once("..")?;
        let before = start.trim_end_matches(|c: char| c.is_ascii_digit());
        let after = end.trim_start_matches(|c: char| c.is_ascii_digit());
        let (first, last) = (&start[before.len()..], &end[..end.len() - after.len()]);
        let in_braces = before.strip_suffix('{').zip(after.strip_prefix('}'));
        let (before, after) = in_braces.unwrap_or((before, after));
        let padded_width = |digits: &str| {
            if digits.starts_with('0') {
                digits.len()
            } else {
                1
            }
        };
        Some(Self {
            before: before.to_owned(),
            first: first.parse().ok()?,
            last: last.parse().ok()?,
            width: padded_width(first).max(padded_width(last)),
            after: after.to_owned(),
        })
    }

    fn name(&self, number: u32) -> String {
        let Self { before, after, .. } = self;
        let digits = number.to_string();
        let zeros = "0".repeat(self.width.saturating_sub(digits.len()));
        format!("{before}{zeros}{digits}{after}")
    }

    fn names(&self) -> impl Iterator<Item = String> {
        let Self { first, last, .. } = *self;
        (0..=first.abs_diff(last)).map(move |step| {
            self.name(if first <= last {
                first + step
            } else {
                first - step
            })
        })
    }

    fn contains(&self, name: &str) -> bool {
        let digits = name
            .strip_prefix(&self.before)
            .and_then(|rest| rest.strip_suffix(&self.after));
        digits
            .and_then(|digits| digits.parse().ok())
            .is_some_and(|number| {
                (self.first.min(self.last)..=self.first.max(self.last)).contains(&number)
                    && self.name(number) == name
            })
    }
}
