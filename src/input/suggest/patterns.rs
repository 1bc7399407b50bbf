//! Few patterns for many files.
//!
//! Each file lists the wildcard patterns, of a few set forms, that match it. A pattern is usable if
//! all the files that list it want the same. So no pattern is ever matched against a name.

use std::collections::{BTreeMap, HashMap};

use crate::atlas::{name, sort};
use crate::options::rules::escape_pattern;

/// The names in one pair of braces take at most about so many bytes. That keeps a rule readable,
/// and far below the limits on a pattern's length and alternatives.
const MAX_LIST: usize = 160;

/// What each file wants, by its path.
pub(super) type Wishes<'a> = BTreeMap<&'a str, Option<&'a str>>;

/// The files that a pattern matches.
struct Tally<'a> {
    count: usize,
    /// What all of them want, if they agree.
    wish: Option<&'a str>,
}

/// Patterns that give each file what it wants, and nothing else.
pub(super) fn shared_patterns<'a>(files: &Wishes<'a>) -> BTreeMap<String, &'a str> {
    let tallies = tallies(files);
    let (mut patterns, mut left) = (BTreeMap::new(), Vec::new());
    for (path, wish) in files {
        let Some(wish) = *wish else { continue };
        let (mut widest, mut most) = (None, 1);
        for pattern in wildcards_for(path) {
            let tally = &tallies[&pattern];
            if tally.wish.is_some() && tally.count > most {
                (widest, most) = (Some(pattern), tally.count);
            }
        }
        if let Some(pattern) = widest {
            patterns.insert(pattern, wish);
        } else {
            let (folder, stem, extension) = parts(path);
            left.push(((folder, extension, wish), stem));
        }
    }
    for ((folder, extension, wish), stems) in sort::into_groups(left) {
        let (folder, extension) = (start_in(folder), escape_pattern(extension));
        for list in lists(&stems) {
            patterns.insert(format!("{folder}{list}{extension}"), wish);
        }
    }
    patterns
}

fn tallies<'a>(files: &Wishes<'a>) -> HashMap<String, Tally<'a>> {
    let mut tallies = HashMap::new();
    let mut count = |path: &str, wish| {
        for pattern in wildcards_for(path) {
            let tally = tallies.entry(pattern).or_insert(Tally { count: 0, wish });
            tally.count += 1;
            tally.wish = tally.wish.filter(|_| tally.wish == wish);
        }
    };
    for (path, &wish) in files {
        count(path, wish);
        // `*.png` also matches `a.png.jpg` by its stem, and all that is in a folder `b.png`.
        for (end, _) in path.match_indices(['.', '/']) {
            count(&path[..end], None);
        }
    }
    tallies
}

/// Of those that match equally many files, the first is the one to use.
fn wildcards_for(path: &str) -> Vec<String> {
    let (folder, stem, extension) = parts(path);
    let mut patterns = Vec::new();
    if extension.is_empty() {
        return patterns;
    }
    let (start, extension) = (start_in(folder), escape_pattern(extension));
    patterns.push(format!("{start}*{extension}"));
    for (at, character) in stem.char_indices() {
        let before = &stem[..at];
        let wildcard = match character {
            '_' | '-' | ' ' => format!("{character}*"),
            '0'..='9' if !before.ends_with(|it: char| it.is_ascii_digit()) => "[0-9]*".into(),
            _ => continue,
        };
        patterns.push([&*start, &escape_pattern(before), &wildcard, &extension].concat());
    }
    let ends = path.rmatch_indices('/').map(|(slash, _)| slash + 1);
    for end in ends.chain([0]) {
        let above = escape_pattern(&path[..end]);
        patterns.push(format!("{above}**/*{extension}"));
        // Each folder's `walk.png` is of a kind, but each folder's `7.png` is not.
        if stem.starts_with(char::is_alphabetic) {
            patterns.push(format!("{above}**/{}{extension}", escape_pattern(stem)));
        }
    }
    patterns
}

/// The extension has its dot.
fn parts(path: &str) -> (&str, &str, &str) {
    let (folder, file) = name::split(path);
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    (folder, stem, extension)
}

/// The start of a pattern for what lies right in `folder`. At the top that is a lone `/`, without
/// which the pattern would match at any depth.
fn start_in(folder: &str) -> String {
    escape_pattern(folder) + "/"
}

/// Parts of patterns, such as `{bat,owl}`, that together spell all of `stems`.
fn lists(stems: &[&str]) -> Vec<String> {
    let (mut lists, mut groups) = (Vec::new(), Vec::<String>::new());
    for stem in stems {
        let text = escape_pattern(stem);
        match groups.last_mut() {
            // These two cannot be escaped inside braces.
            _ if stem.contains([',', '}']) => lists.push(text),
            Some(group) if group.len() + text.len() < MAX_LIST => group.extend([",", &text]),
            _ => groups.push(text),
        }
    }
    for group in groups {
        lists.push(match group.contains(',') {
            true => format!("{{{group}}}"),
            false => group,
        });
    }
    lists
}
