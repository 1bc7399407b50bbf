//! Tells apart the names of one scope that would get the same identifier, by spelling out how they
//! differ. No other name is touched.

use std::collections::HashSet;
use std::fmt::Write as _;

use super::words::{Case, constant};
use crate::atlas::{CollectVec, sort};

/// A name that wants an identifier.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    pub name: &'a str,
    /// What the identifier must end in, such as `_ANIM`.
    pub suffix: &'static str,
}

/// The indexes of two claims that nothing tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clash {
    pub first: usize,
    pub second: usize,
}

/// An identifier in the making, as a constant: `words`, then `additions`, then the claim's suffix.
#[derive(Clone)]
struct Spelling<'a> {
    claim: Claim<'a>,
    words: String,
    additions: String,
}

impl Spelling<'_> {
    fn identifier(&self, case: Case) -> String {
        case.apply([&self.words, &self.additions, self.claim.suffix].concat())
    }
}

/// The ways to tell a group of names apart, in the order in which they are tried.
const STEPS: [fn(&mut [Spelling<'_>]); 4] = [add_kind, spell_signs, add_case, add_difference];

/// An identifier for each claim, and a pair of claims that still share one, if any do.
pub(crate) fn distinct(claims: &[Claim<'_>], case: Case) -> (Vec<String>, Option<Clash>) {
    let usual = |claim: &Claim<'_>| case.apply(constant(claim.name) + claim.suffix);
    let mut identifiers = claims.iter().map(usual).collect_vec();
    if claims.len() < 2 || HashSet::<&String>::from_iter(&identifiers).len() == claims.len() {
        return (identifiers, None);
    }
    let clashing: HashSet<_> = groups(&identifiers).into_iter().flatten().collect();
    let spelling = |&claim| Spelling {
        claim,
        words: constant(claim.name),
        additions: String::new(),
    };
    let mut spellings = claims.iter().map(spelling).collect_vec();
    for step in STEPS {
        for group in groups(&identifiers) {
            let mut tried = group.iter().map(|&at| spellings[at].clone()).collect_vec();
            step(&mut tried);
            // A name that an earlier step ran into never clashed by itself, so it stays as it is.
            for (tried, at) in tried.iter_mut().zip(&group) {
                if !clashing.contains(at) {
                    *tried = spellings[*at].clone();
                }
            }
            let new = tried.iter().map(|it| it.identifier(case)).collect_vec();
            if new.iter().any(|identifier| *identifier != new[0]) {
                for ((at, spelling), identifier) in group.into_iter().zip(tried).zip(new) {
                    (spellings[at], identifiers[at]) = (spelling, identifier);
                }
            }
        }
    }
    let clash = groups(&identifiers).first().map(|group| Clash {
        first: group[0],
        second: group[1],
    });
    (identifiers, clash)
}

/// The indexes of each identifier that occurs more than once.
fn groups(identifiers: &[String]) -> Vec<Vec<usize>> {
    let places = identifiers.iter().zip(0..).collect_vec();
    let groups = sort::into_groups(places)
        .into_iter()
        .map(|(_, group)| group);
    groups.filter(|group| group.len() > 1).collect_vec()
}

/// `walk_anim.png` beside the animation `walk` is `WALK_ANIM_FRAME`.
fn add_kind(group: &mut [Spelling<'_>]) {
    for sprite in group.iter_mut().filter(|it| it.claim.suffix.is_empty()) {
        sprite.additions += "_FRAME";
    }
}

/// `+1` and `-1` are `PLUS_1` and `MINUS_1`.
fn spell_signs(group: &mut [Spelling<'_>]) {
    for spelling in group {
        let mut spelt = String::new();
        for character in spelling.claim.name.chars() {
            // Writing to a `String` cannot fail.
            _ = match sign_name(character) {
                Some(name) => write!(spelt, " {name} "),
                None if character.is_ascii_graphic() => write!(spelt, "{character}"),
                None => write!(spelt, " U{:X} ", u32::from(character)),
            };
        }
        spelling.words = constant(&spelt);
    }
}

/// `a` and `A` are `A_LOWER` and `A_UPPER`, and `Idle` is `IDLE_MIXED`.
fn add_case(group: &mut [Spelling<'_>]) {
    for spelling in group {
        let name = spelling.claim.name;
        spelling.additions += match (
            name.contains(char::is_lowercase),
            name.contains(char::is_uppercase),
        ) {
            (true, false) => "_LOWER",
            (false, true) => "_UPPER",
            (true, true) => "_MIXED",
            (false, false) => "",
        };
    }
}

/// Adds the code points of each name, less the start and the end that all have in common.
fn add_difference(group: &mut [Spelling<'_>]) {
    let mut rests = group.iter().map(|it| it.claim.name).collect_vec();
    while let Some(first) = rests[0].chars().next()
        && rests.iter().all(|rest| rest.starts_with(first))
    {
        (rests.iter_mut()).for_each(|rest| *rest = &rest[first.len_utf8()..]);
    }
    while let Some(last) = rests[0].chars().next_back()
        && rests.iter().all(|rest| rest.ends_with(last))
    {
        (rests.iter_mut()).for_each(|rest| *rest = &rest[..rest.len() - last.len_utf8()]);
    }
    for (spelling, rest) in group.iter_mut().zip(rests) {
        for character in rest.chars() {
            _ = write!(spelling.additions, "_U{:X}", u32::from(character));
        }
    }
}

fn sign_name(sign: char) -> Option<&'static str> {
    Some(match sign {
        ' ' => "space",
        '!' => "exclamation",
        '"' => "quote",
        '#' => "hash",
        '$' => "dollar",
        '%' => "percent",
        '&' => "ampersand",
        '\'' => "apostrophe",
        '(' => "left paren",
        ')' => "right paren",
        '*' => "star",
        '+' => "plus",
        ',' => "comma",
        '-' => "minus",
        '.' => "dot",
        '/' => "slash",
        ':' => "colon",
        ';' => "semicolon",
        '<' => "less",
        '=' => "equals",
        '>' => "greater",
        '?' => "question",
        '@' => "at",
        '[' => "left bracket",
        '\\' => "backslash",
        ']' => "right bracket",
        '^' => "caret",
        '`' => "backtick",
        '{' => "left brace",
        '|' => "bar",
        '}' => "right brace",
        '~' => "tilde",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A name that ends in `()` is an animation's.
    fn spelt(names: &[&str], case: Case) -> String {
        fn claim<'a>(name: &&'a str) -> Claim<'a> {
            let (name, suffix) = name
                .strip_suffix("()")
                .map_or((*name, ""), |it| (it, "_ANIM"));
            Claim { name, suffix }
        }
        let (identifiers, clash) = distinct(&Vec::from_iter(names.iter().map(claim)), case);
        assert_eq!(clash, None, "{names:?}");
        identifiers.join(" ")
    }

    #[test]
    fn only_names_that_clash_are_spelt_out() {
        for (names, expected) in [
            (&["+1", "-1", "+2"][..], "PLUS_1 MINUS_1 _2"),
            (&["a", "A", "B"], "A_LOWER A_UPPER B"),
            (&["Idle()", "idle()"], "IDLE_MIXED_ANIM IDLE_LOWER_ANIM"),
            (&["%0000", "(0000"], "PERCENT_0000 LEFT_PAREN_0000"),
            (&["a-b", "a_b"], "A_MINUS_B A_B"),
            (&["a-b", "A-B"], "A_B_LOWER A_B_UPPER"),
            (&["é", "e", "E"], "UE9 E_LOWER E_UPPER"),
            (&["bigHat", "BigHat"], "BIG_HAT_U62 BIG_HAT_U42"),
            (&["_a", "a"], "A_U5F A"),
            (&["walk_anim", "walk()"], "WALK_ANIM_FRAME WALK_ANIM"),
            (&["+1", "-1", "plus_1"], "PLUS_1_U2B MINUS_1 PLUS_1"),
        ] {
            assert_eq!(spelt(names, Case::Upper), expected);
        }
        assert_eq!(spelt(&["Ui", "ui"], Case::Lower), "ui_mixed ui_lower");
        assert_eq!(spelt(&["a/b", "a_b"], Case::Camel), "ASlashB AB");
    }

    #[test]
    fn any_different_names_get_different_identifiers() {
        let mut rng = fastrand::Rng::with_seed(0);
        let letters: Vec<_> = "aAbB1_+- é".chars().collect();
        for case in [Case::Upper, Case::Lower, Case::Camel].repeat(10) {
            let mut name = || {
                (0..rng.u8(1..4))
                    .map(|_| letters[rng.usize(..10)])
                    .collect()
            };
            let names: std::collections::BTreeSet<String> = (0..150).map(|_| name()).collect();
            spelt(&Vec::from_iter(names.iter().map(String::as_str)), case);
        }
    }
}
