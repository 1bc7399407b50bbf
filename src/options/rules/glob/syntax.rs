//! Reads the text of a pattern, and escapes a name so that it can stand in one.

use super::{Alternative, Glob, Segment, Token};
use crate::atlas::CollectVec;

/// More alternatives than anyone types, few enough to match quickly.
const MAX_ALTERNATIVES: usize = 256;
const MAX_LENGTH: usize = 1024;

impl Glob {
    /// The error is the cause, without the pattern.
    pub(crate) fn new(pattern: &str) -> Result<Self, String> {
        if pattern.is_empty() || pattern.len() > MAX_LENGTH {
            return Err(format!("a pattern must have 1 to {MAX_LENGTH} bytes"));
        }
        // No name holds a NUL, so it can stand in for an escaped brace while groups are expanded.
        let expanded = expand_braces(&crate::atlas::name::normalise(pattern).replace("[{]", "\0"))?;
        let alternatives = expanded
            .iter()
            .map(|text| alternative(&text.replace('\0', "{")))
            .try_collect_vec()?;
        Ok(Self { alternatives })
    }

    /// Matches `name` from the top, and nothing below it.
    pub(crate) fn exactly(name: &str) -> Self {
        let name = crate::atlas::name::normalise(name);
        let segments = parts(&name)
            .map(|part| Segment::Literal(part.to_owned()))
            .collect_vec();
        let written = 0..segments.len();
        Self {
            alternatives: vec![Alternative { segments, written }],
        }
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
pub(in crate::options::rules) fn unescape_pattern(pattern: &str) -> Option<String> {
    let (mut name, mut rest) = (String::new(), pattern);
    while let Some((plain, special)) = rest.find(SPECIAL).map(|at| rest.split_at(at)) {
        let inside = special.strip_prefix('[')?;
        rest = inside.strip_prefix(SPECIAL)?.strip_prefix(']')?;
        name.extend([plain, &inside[..1]]);
    }
    Some(name + rest)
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
    let characters: Vec<char> = members.unwrap_or(class).chars().collect_vec();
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
