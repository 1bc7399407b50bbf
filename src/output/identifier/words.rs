//! One name as a Rust identifier.
//!
//! Identifiers are ASCII, because rustc's lints on other scripts can only be allowed
//! for a whole crate.

use std::fmt::Write as _;

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::atlas::{CollectVec, name};

/// Strict and reserved keywords of every edition.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate",
    "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl",
    "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
    "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

pub(crate) const ANIMATION_SUFFIX: &str = "_ANIM";
pub(crate) const FONT_SUFFIX: &str = "_FONT";
pub(crate) const MAP_SUFFIX: &str = "_MAP";

/// How the words of an identifier are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Case {
    /// `COIN_GOLD`, for a constant.
    Upper,
    /// `coin_gold`, for a module or a field.
    Lower,
    /// `CoinGold`, for a variant of an `Id`.
    Camel,
}

impl Case {
    /// The identifier with the words of `constant`.
    pub(super) fn apply(self, constant: String) -> String {
        let (identifier, reserved) = match self {
            Self::Upper => return constant,
            Self::Lower => (constant.to_ascii_lowercase(), KEYWORDS),
            Self::Camel => (camel_case(&constant), &["Self", "ALL"][..]),
        };
        match reserved.contains(&identifier.as_str()) {
            true => identifier + "_",
            false => identifier,
        }
    }
}

/// An underscore stays where a digit would otherwise come first or run into another.
fn camel_case(constant: &str) -> String {
    let mut camel = String::with_capacity(constant.len());
    for word in constant.split('_').filter(|word| !word.is_empty()) {
        let (first, rest) = word.split_at(1);
        if first <= "9" && !camel.ends_with(|last: char| last.is_ascii_alphabetic()) {
            camel.push('_');
        }
        camel += first;
        camel += &rest.to_ascii_lowercase();
    }
    camel
}

/// The path to the constant of the sprite `name`, such as `hero::IDLE`, if nothing clashes with it.
fn path(name: &str) -> String {
    let (folder, last) = name::split(name);
    let mut path = String::new();
    for folder in folder.split_terminator('/') {
        path.push_str(&Case::Lower.apply(constant(folder)));
        path.push_str("::");
    }
    path + &constant(last)
}

/// The path to the constant of the animation `name`, such as `hero::WALK_ANIM`, if nothing
/// clashes with it.
pub(crate) fn animation_path(name: &str) -> String {
    path(name) + ANIMATION_SUFFIX
}

/// The constant for the last part of a name.
pub(crate) fn constant(part: &str) -> String {
    let spelt;
    let ascii = if part.is_ascii() {
        part.as_bytes()
    } else {
        spelt = to_ascii(part);
        spelt.as_bytes()
    };
    let mut identifier = String::with_capacity(ascii.len() + 4);
    let (mut rest, mut previous) = (ascii, b' ');
    while let [byte, later @ ..] = rest {
        if let b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' = *byte {
            let starts_word = match (previous, *byte, later) {
                (b'a'..=b'z', b'A'..=b'Z', _)
                | (b'A'..=b'Z' | b'0'..=b'9', b'A'..=b'Z', [b'a'..=b'z', ..]) => true,
                (b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..) => false,
                _ => true,
            };
            if starts_word && (*byte <= b'9' || !identifier.is_empty()) {
                identifier.push('_');
            }
            identifier.push(if *byte >= b'a' {
                *byte - b'a' + b'A'
            } else {
                *byte
            } as char);
        }
        (rest, previous) = (later, *byte);
    }
    if identifier.is_empty() {
        let codes = part
            .chars()
            .map(|character| format!("U{:X}", u32::from(character)))
            .collect_vec();
        return codes.join("_");
    }
    identifier
}

/// Drops accents from Latin letters, and spells other characters as their code points.
fn to_ascii(part: &str) -> String {
    let mut ascii = String::new();
    for character in part.chars() {
        let mut base = None;
        decompose_canonical(character, |piece| _ = base.get_or_insert(piece));
        match base.unwrap_or(character) {
            base if base.is_ascii() => ascii.push(base),
            'ß' => ascii.push_str("ss"),
            base if base.is_whitespace() => ascii.push(' '),
            base if is_combining_mark(base) && ascii.ends_with(char::is_alphabetic) => {}
            _ => _ = write!(ascii, " U{:X} ", u32::from(character)),
        }
    }
    ascii
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_the_documented_rule() {
        for (name, expected) in [
            ("hero/idle", "hero::IDLE"),
            ("01", "_01"),
            ("1up", "_1UP"),
            ("2x/walk-01", "_2x::WALK_01"),
            ("type/self/gen", "type_::self_::GEN"),
            ("Big Boss/tankBlue_outline", "big_boss::TANK_BLUE_OUTLINE"),
            ("HTTPIcon", "HTTP_ICON"),
            ("p1Walk", "P1_WALK"),
            ("tile2D", "TILE2D"),
            ("Smoke (2)", "SMOKE_2"),
            ("_a__b_", "A_B"),
            ("café/Straße", "cafe::STRASSE"),
            ("勇者", "U52C7_U8005"),
            ("й", "U439"),
            ("+/_", "u2b::U5F"),
        ] {
            assert_eq!(path(name), expected);
        }
        assert_eq!(animation_path("hero/walk"), "hero::WALK_ANIM");
    }

    #[test]
    fn variants_are_in_camel_case() {
        let names = ["coin_gold", "gems/red-2", "1up", "a_1_1", "self", "a l l"];
        assert_eq!(
            names.map(|name| Case::Camel.apply(constant(name))),
            ["CoinGold", "GemsRed2", "_1up", "A1_1", "Self_", "ALL_"]
        );
    }
}
