//! Patterns for names, as in `.gitignore`.

use std::ops::Range;

use super::index::Clue;
use super::wildcard::{spans, wildcard_match};

/// More alternatives than anyone types, few enough to match quickly.
const MAX_ALTERNATIVES: usize = 256;
const MAX_LENGTH: usize = 1024;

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
    /// The error is the cause, without the pattern.
    pub(crate) fn new(pattern: &str) -> Result<Self, String> {
        if pattern.is_empty() || pattern.len() > MAX_LENGTH {
            return Err(format!("a pattern must have 1 to {MAX_LENGTH} bytes"));
        }
        // No name holds a NUL, so it can stand in for an escaped brace while groups are expanded.
        let expanded = expand_braces(&crate::name::normalise(pattern).replace("[{]", "\0"))?;
        let alternatives = expanded
            .iter()
            .map(|text| alternative(&text.replace('\0', "{")))
            .collect::<Result<_, _>>()?;
        Ok(Self { alternatives })
    }

    /// Matches `name` from the top, and nothing below it.
    pub(crate) fn exactly(name: &str) -> Self {
        let name = crate::name::normalise(name);
        let segments: Vec<_> = parts(&name)
            .map(|part| Segment::Literal(part.to_owned()))
            .collect();
        let written = 0..segments.len();
        Self {
            alternatives: vec![Alternative { segments, written }],
        }
    }

    /// How many wildcards there are to [`capture`](Self::capture). Braces do not count.
    pub(super) fn wildcards(&self) -> usize {
        let count = |Alternative { segments, written }: &Alternative| {
            let each = segments[written.clone()]
                .iter()
                .map(|segment| match segment {
                    Segment::AnyDepth => 1,
                    Segment::Literal(_) => 0,
                    Segment::Pattern(tokens) => {
                        tokens.iter().filter(|token| token.is_wild()).count()
                    }
                });
            each.sum()
        };
        self.alternatives.iter().map(count).min().unwrap_or(0)
    }

    /// What each wildcard matches, if `name` matches. Earlier wildcards take as little as they can.
    pub(super) fn capture(&self, name: &str) -> Option<Vec<String>> {
        let path: Vec<_> = name.split('/').collect();
        // A match of the name itself comes before a match of a folder above it.
        [1, 0].into_iter().find_map(|unused| {
            self.alternatives
                .iter()
                .find_map(|Alternative { segments, written }| {
                    let segments = &segments[..segments.len() - unused];
                    let mut spans =
                        spans(segments, &path, Segment::is_any_depth, Segment::matches)?;
                    // A final `**` also stands for the last part of the name.
                    if let Some(last) = written
                        .clone()
                        .last()
                        .filter(|&last| segments[last].is_any_depth())
                    {
                        spans[last].end = path.len();
                    }
                    let each = segments
                        .iter()
                        .zip(spans)
                        .take(written.end)
                        .skip(written.start);
                    Some(
                        each.flat_map(|(segment, span)| segment.capture(&path[span]))
                            .collect(),
                    )
                })
        })
    }

    /// One for each alternative. A name that matches fits at least one.
    pub(super) fn clues(&self) -> impl Iterator<Item = Clue> {
        self.alternatives.iter().map(|each| clue(&each.segments))
    }

    /// Like [`matches`](Self::matches), but false if only a folder above `name` matches.
    #[cfg(feature = "aseprite")]
    pub(crate) fn matches_itself(&self, name: &str) -> bool {
        let path = &name.split('/').collect::<Vec<_>>();
        self.alternatives.iter().any(|each| {
            let ([own @ .., Segment::AnyDepth] | own) = each.segments.as_slice();
            wildcard_match(
                own,
                path,
                Segment::is_any_depth,
                Segment::matches,
                |_, _| {},
            )
        })
    }

    pub(crate) fn matches(&self, name: &str) -> bool {
        let path = &name.split('/').collect::<Vec<_>>();
        self.alternatives.iter().any(|each| {
            wildcard_match(
                &each.segments,
                path,
                Segment::is_any_depth,
                Segment::matches,
                |_, _| {},
            )
        })
    }
}

/// The characters that a pattern must put in brackets, as in `[*]`, to mean themselves.
const SPECIAL: [char; 4] = ['*', '?', '[', '{'];

/// The pattern that spells `name`.
pub(crate) fn escape_pattern(name: &str) -> String {
    let mut pattern = String::new();
    for character in name.chars() {
        match SPECIAL.contains(&character) {
            true => pattern.extend(['[', character, ']']),
            false => pattern.push(character),
        }
    }
    pattern
}

/// The name that `pattern` spells, unless it has a wildcard.
pub(super) fn unescape_pattern(pattern: &str) -> Option<String> {
    let (mut name, mut rest) = (String::new(), pattern);
    while let Some((plain, special)) = rest.find(SPECIAL).map(|at| rest.split_at(at)) {
        let inside = special.strip_prefix('[')?;
        rest = inside.strip_prefix(SPECIAL)?.strip_prefix(']')?;
        name.extend([plain, &inside[..1]]);
    }
    Some(name + rest)
}

impl Segment {
    fn matches(&self, part: &&str) -> bool {
        match self {
            Self::AnyDepth => true,
            Self::Literal(text) => text == part,
            Self::Pattern(tokens) => {
                let characters: Vec<char> = part.chars().collect();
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

    /// What its wildcards match in `parts`, which it matches as a whole.
    fn capture(&self, parts: &[&str]) -> Vec<String> {
        match self {
            Self::AnyDepth => vec![parts.join("/")],
            Self::Literal(_) => Vec::new(),
            Self::Pattern(tokens) => {
                let characters: Vec<char> = parts.concat().chars().collect();
                let spans = spans(tokens, &characters, Token::is_any_run, Token::matches);
                let wild = tokens
                    .iter()
                    .zip(spans.unwrap_or_default())
                    .filter(|(token, _)| token.is_wild());
                wild.map(|(_, span)| String::from_iter(&characters[span]))
                    .collect()
            }
        }
    }
}

impl Token {
    fn is_any_run(&self) -> bool {
        matches!(self, Self::AnyRun)
    }

    fn is_wild(&self) -> bool {
        !matches!(self, Self::Exactly(_))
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

/// The text before the first wildcard, and the longest run of text after it.
fn clue(segments: &[Segment]) -> Clue {
    let mut runs = vec![String::new()];
    let mut follows_a_part = false;
    for segment in segments {
        // `**` may match nothing, so the `/` beside it need not be there.
        let is_part = !matches!(segment, Segment::AnyDepth);
        let mut run = runs.pop().unwrap_or_default();
        if std::mem::replace(&mut follows_a_part, is_part) && is_part {
            run.push('/');
        }
        match segment {
            Segment::AnyDepth => runs.push(std::mem::take(&mut run)),
            Segment::Literal(text) => run.push_str(text),
            Segment::Pattern(tokens) => {
                for token in tokens {
                    match token {
                        Token::Exactly(character) => run.push(*character),
                        _ => runs.push(std::mem::take(&mut run)),
                    }
                }
            }
        }
        runs.push(run);
    }
    let mut runs = runs.into_iter();
    Clue {
        start: runs.next().unwrap_or_default(),
        later: runs.max_by_key(String::len).unwrap_or_default(),
    }
}

fn expand_braces(pattern: &str) -> Result<Vec<String>, String> {
    let (mut pending, mut done) = (vec![pattern.to_owned()], Vec::new());
    while let Some(text) = pending.pop() {
        // The last `{` opens an innermost group.
        let Some((before, group)) = text.rsplit_once('{') else {
            done.push(text);
            continue;
        };
        let (choices, after) = group.split_once('}').ok_or("a `{` is not closed")?;
        pending.extend(
            choices
                .split(',')
                .map(|choice| format!("{before}{choice}{after}")),
        );
        if pending.len() + done.len() > MAX_ALTERNATIVES {
            return Err(format!(
                "its braces make more than {MAX_ALTERNATIVES} alternatives"
            ));
        }
    }
    Ok(done)
}

fn parts(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split('/').filter(|part| !matches!(*part, "" | "."))
}

fn alternative(pattern: &str) -> Result<Alternative, String> {
    let mut segments = Vec::new();
    if !pattern.trim_end_matches('/').contains('/') {
        segments.push(Segment::AnyDepth);
    }
    let start = segments.len();
    for part in parts(pattern) {
        segments.push(match part {
            "**" => Segment::AnyDepth,
            _ if part.contains(['*', '?', '[']) => Segment::Pattern(tokens(part)?),
            _ => Segment::Literal(part.to_owned()),
        });
    }
    let written = start..segments.len();
    // `hero/` and `hero/**` mean what is in the folder, not a sprite called `hero`.
    if pattern.ends_with('/') || pattern.ends_with("/**") {
        segments.push(Segment::Pattern(vec![Token::AnyRun]));
    }
    segments.push(Segment::AnyDepth);
    Ok(Alternative { segments, written })
}

fn tokens(part: &str) -> Result<Vec<Token>, String> {
    let (mut tokens, mut characters) = (Vec::new(), part.chars());
    while let Some(character) = characters.next() {
        tokens.push(match character {
            '*' => Token::AnyRun,
            '?' => Token::AnyOne,
            '[' => {
                let (class, rest) = characters
                    .as_str()
                    .split_once(']')
                    .ok_or("a `[` is not closed")?;
                characters = rest.chars();
                class_token(class)
            }
            _ => Token::Exactly(character),
        });
    }
    Ok(tokens)
}

fn class_token(class: &str) -> Token {
    let members = class.strip_prefix(['!', '^']);
    let characters: Vec<char> = members.unwrap_or(class).chars().collect();
    let (mut ranges, mut rest) = (Vec::new(), characters.as_slice());
    while let [first, '-', last, later @ ..] | [first @ last, later @ ..] = rest {
        ranges.push(*first..=*last);
        rest = later;
    }
    Token::Class {
        negated: members.is_some(),
        ranges,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, path: &str) -> bool {
        Glob::new(pattern).unwrap().matches(path)
    }

    #[test]
    fn every_name_that_matches_fits_a_clue() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |pieces: &[&str]| -> String {
            (0..random.usize(1..7))
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect()
        };
        let mut matched = 0;
        for _ in 0..20_000 {
            let pattern = text(&["a", "b", "/", "*", "?", "/**/", "[ab]", "{a,b/}"]);
            let (glob, name) = (Glob::new(&pattern).unwrap(), text(&["a", "b", "a/b"]));
            let fits = |Clue { start, later }| {
                name.strip_prefix(&start)
                    .is_some_and(|rest| rest.contains(&later))
            };
            if glob.matches(&name) {
                matched += 1;
                assert!(glob.clues().any(fits), "{pattern} and {name}");
            }
        }
        assert!(matched > 1000);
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
    fn wildcards_capture_what_they_match() {
        for (pattern, name, expected) in [
            ("alien*_*", "a_b/alienBlue_jump_1", &["Blue", "jump_1"][..]),
            ("p?_[a-c]*", "p2_b", &["2", "b", ""]),
            ("{x,y}_*", "y_é", &["é"]),
            ("old/**/*_big", "old/a/b/c_big", &["a/b", "c"]),
            ("old/**", "old/a/b", &["a/b"]),
            ("set_*/", "set_7/a/b", &["7"]),
            ("set_*", "set_7/a", &["7"]),
        ] {
            let glob = Glob::new(pattern).unwrap();
            assert_eq!(glob.capture(name).unwrap(), expected, "{pattern}");
            assert_eq!(glob.wildcards(), expected.len(), "{pattern}");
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
