//! Patterns for names, as in `.gitignore`, and whether a name matches one.

mod capture;
mod clue;
mod syntax;

use std::ops::Range;

pub(crate) use syntax::escape_pattern;
pub(super) use syntax::unescape_pattern;

use super::wildcard::wildcard_match;
use crate::atlas::CollectVec;

/// A pattern with `*`, `?`, `[a-z]`, `{a,b}` and `**`.
///
/// Without a `/` it matches at any depth. One that matches a folder matches all below it.
#[derive(Debug)]
pub(crate) struct Glob {
    alternatives: Vec<Alternative>,
}

/// One way to read a pattern's braces.
#[derive(Debug)]
struct Alternative {
    segments: Vec<Segment>,
    /// The segments that the user wrote. The others let it match at any depth, and below a folder.
    written: Range<usize>,
}

#[derive(Debug)]
enum Segment {
    AnyDepth,
    Literal(String),
    Pattern(Vec<Token>),
}

#[derive(Debug)]
enum Token {
    AnyRun,
    AnyOne,
    Exactly(char),
    Class {
        negated: bool,
        ranges: Vec<std::ops::RangeInclusive<char>>,
    },
}

impl Glob {
    /// Like [`matches`](Self::matches), but false if only a folder above `name` matches.
    #[cfg(any(feature = "aseprite", feature = "ttf"))]
    pub(crate) fn matches_itself(&self, name: &str) -> bool {
        let path = name.split('/').collect_vec();
        self.alternatives.iter().any(|each| {
            let ([own @ .., Segment::AnyDepth] | own) = each.segments.as_slice();
            path_matches(own, &path)
        })
    }

    /// Whether it matches `name` by spelling out its last part.
    pub(crate) fn spells(&self, name: &str) -> bool {
        let path = name.split('/').collect_vec();
        self.alternatives.iter().any(|each| {
            let ([own @ .., Segment::AnyDepth] | own) = each.segments.as_slice();
            matches!(own.last(), Some(Segment::Literal(_))) && path_matches(own, &path)
        })
    }

    pub(crate) fn matches(&self, name: &str) -> bool {
        let path = name.split('/').collect_vec();
        (self.alternatives.iter()).any(|each| path_matches(&each.segments, &path))
    }
}

fn path_matches(segments: &[Segment], path: &[&str]) -> bool {
    wildcard_match(
        segments,
        path,
        Segment::is_any_depth,
        Segment::matches,
        |_, _| {},
    )
}

impl Segment {
    fn matches(&self, part: &&str) -> bool {
        match self {
            Self::AnyDepth => true,
            Self::Literal(text) => text == part,
            Self::Pattern(tokens) => {
                let characters: Vec<char> = part.chars().collect_vec();
                wildcard_match(
                    tokens,
                    &characters,
                    Token::is_any_run,
                    Token::matches,
                    |_, _| {},
                )
            }
        }
    }

    fn is_any_depth(&self) -> bool {
        matches!(self, Self::AnyDepth)
    }
}

impl Token {
    fn is_any_run(&self) -> bool {
        matches!(self, Self::AnyRun)
    }

    fn matches(&self, character: &char) -> bool {
        match self {
            Self::AnyRun | Self::AnyOne => true,
            Self::Exactly(expected) => *expected == *character,
            Self::Class { negated, ranges } => {
                ranges.iter().any(|range| range.contains(character)) != *negated
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, path: &str) -> bool {
        Glob::new(pattern).unwrap().matches(path)
    }

    #[test]
    fn patterns_match_as_in_gitignore() {
        for (pattern, path) in [
            ("*.png", "a/b/c.png"),
            ("wip", "a/wip/c"),
            ("a/*", "a/b/c"),
            ("a/**/d", "a/d"),
            ("a/**/d", "a/b/c/d"),
            ("./a/b", "a/b"),
            ("a\\b", "a/b"),
            ("hydra[1-5]", "hydra3"),
            ("[!a]?", "bé"),
            ("{x,y{1,2}}_*", "y2_run"),
            ("cafe\u{301}", "café"),
            ("**", "a"),
        ] {
            assert!(matches(pattern, path), "{pattern} should match {path}");
        }
        for (pattern, path) in [
            ("a/b", "x/a/b"),
            ("/b", "a/b"),
            ("a*c", "a/c"),
            ("hero/", "hero"),
            ("hero/**", "hero"),
            ("hydra[1-5]", "hydra6"),
            ("a", "ab"),
        ] {
            assert!(!matches(pattern, path), "{pattern} should not match {path}");
        }
    }

    #[test]
    fn many_wildcards_do_not_explode() {
        assert!(!matches(
            &format!("{}b", "*a".repeat(200)),
            &"a".repeat(250)
        ));
        assert!(
            Glob::new(&"{a,b}".repeat(40))
                .unwrap_err()
                .contains("alternatives")
        );
    }
}
