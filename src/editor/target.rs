//! What an edit is for, the pattern that says so, and all that a pattern or a rule reaches.

use std::collections::BTreeSet;

use super::catalogue::{Catalogue, Item};
use crate::format::syntax::tree::Node;
use crate::options::rules::{FromJson, Glob, Parsed, escape_pattern};

#[derive(Clone)]
pub(super) enum Target {
    /// Files, sprites, animations, and folders with a `/` at the end. The top folder is `/`.
    Names(Vec<String>),
    /// As it would stand in the top folder's file.
    Pattern(String),
    /// The rule with this number.
    Rule(usize),
}

impl FromJson for Target {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        match node.object(|keys| {
            Ok((
                keys.get::<Vec<_>>("names")?,
                keys.get("pattern")?,
                keys.get("rule")?,
            ))
        })? {
            (Some(names), None, None) if !names.is_empty() => Ok(Self::Names(names)),
            (None, Some(pattern), None) => Ok(Self::Pattern(pattern)),
            (None, None, Some(number)) => Ok(Self::Rule(number)),
            _ => Err(node.error("needs one of `names`, `pattern` and `rule`")),
        }
    }
}

/// Indexes into the lists of a catalogue.
#[derive(Clone, PartialEq)]
pub(super) struct Reach {
    pub files: BTreeSet<usize>,
    pub sprites: BTreeSet<usize>,
    pub animations: BTreeSet<usize>,
}

impl Reach {
    pub(super) fn of_rule(catalogue: &Catalogue, number: usize) -> Self {
        Self::of(catalogue, &|_, rules| rules.contains(&number))
    }

    /// For a pattern in the rules file of `folder`.
    pub(super) fn of_pattern(
        catalogue: &Catalogue,
        folder: &str,
        pattern: &str,
    ) -> Result<Self, String> {
        let glob = Glob::new(pattern)
            .map_err(|cause| format!("No rule can say that, since {cause}. Choose fewer."))?;
        let matches = |name: &String| below(folder, name).is_some_and(|it| glob.matches(it));
        Ok(Self::of(catalogue, &|names, _| names.iter().any(matches)))
    }

    /// `test` gets the names and the rules of each item.
    fn of(catalogue: &Catalogue, test: &dyn Fn(&[String], &[usize]) -> bool) -> Self {
        fn among<T>(
            items: &[Item<T>],
            test: &dyn Fn(&[String], &[usize]) -> bool,
        ) -> BTreeSet<usize> {
            (0..items.len())
                .filter(|&at| test(&items[at].names, &items[at].rules))
                .collect()
        }
        Self {
            files: among(&catalogue.files, test),
            sprites: among(&catalogue.sprites, test),
            animations: among(&catalogue.animations, test),
        }
    }
}

/// What follows `folder` in `name`, if that lies in it.
pub(super) fn below<'n>(folder: &str, name: &'n str) -> Option<&'n str> {
    match folder {
        "" => Some(name),
        _ => name.strip_prefix(folder)?.strip_prefix('/'),
    }
}

/// The pattern for `names` in the rules file of `folder`, which they all lie in.
pub(super) fn pattern_for(
    catalogue: &Catalogue,
    folder: &str,
    names: &[String],
) -> Result<String, String> {
    let names = Vec::from_iter(names.iter().filter_map(|name| below(folder, name)));
    let first = names.first().copied().unwrap_or_default();
    let starts = first.match_indices('/').map(|(at, _)| &first[..=at]);
    let shared = starts
        .rev()
        .find(|start| names.iter().all(|name| name.starts_with(start)));
    let shared = shared.unwrap_or_default();
    let ends = Vec::from_iter(names.iter().map(|name| match &name[shared.len()..] {
        end if end.is_empty() || end.ends_with('/') => escape_pattern(end) + "**",
        end => escape_pattern(end),
    }));
    let end = match &ends[..] {
        [only] => only.clone(),
        // Nothing escapes these two inside braces.
        all => format!(
            "{{{}}}",
            Vec::from_iter(all.iter().map(|it| it.replace([',', '}'], "?"))).join(",")
        ),
    };
    let pattern = escape_pattern(shared.trim_start_matches('/')) + &end;
    // Without a `/` it matches at any depth, which matters only if a name occurs twice.
    let anchored = format!("/{pattern}");
    let reach = |pattern| Reach::of_pattern(catalogue, folder, pattern);
    Ok(if reach(&pattern)? == reach(&anchored)? {
        pattern
    } else {
        anchored
    })
}
