//! The conditions of `@media` and `@supports`. `None` means that the answer is not known.

use super::block::Block;
use super::syntax::{self, MAX_NESTING};

/// The answer for a colour screen with a light theme, and a user who has set no preferences.
pub(super) fn media(queries: &str) -> Option<bool> {
    let queries = queries.to_ascii_lowercase();
    let queries = syntax::split(&queries, b",");
    let answers = queries
        .iter()
        .map(|query| evaluate(query, media_feature, 0));
    if queries.is_empty() {
        Some(true)
    } else {
        any(answers.collect())
    }
}

fn media_feature(text: &str) -> Option<bool> {
    let (name, value) = syntax::until(text, b":");
    let ours = match name.trim() {
        "all" | "screen" => return Some(true),
        "print" | "speech" => return Some(false),
        "prefers-color-scheme" => "light",
        "color-gamut" => "srgb",
        "dynamic-range" => "standard",
        "forced-colors" | "inverted-colors" | "-ms-high-contrast" => "none",
        name if name.starts_with("prefers-") => "no-preference",
        _ => return None,
    };
    Some(value.trim() == ours)
}

/// The answer is yes for what can be drawn in sRGB, so that a file's fallbacks apply otherwise.
pub(super) fn supports(condition: &str) -> Option<bool> {
    evaluate(
        condition,
        |declaration| Some(Block::parse(declaration).is_supported()),
        0,
    )
}

fn evaluate(text: &str, test: fn(&str) -> Option<bool>, nesting: usize) -> Option<bool> {
    if nesting > MAX_NESTING {
        return None;
    }
    let inner = |text: &str| evaluate(text, test, nesting + 1);
    let words = syntax::words(text);
    let operands = || words.iter().step_by(2).map(|operand| inner(operand));
    match words[..] {
        ["only", ..] => inner(&words[1..].join(" ")),
        ["not", ..] => inner(&words[1..].join(" ")).map(|answer| !answer),
        [_, "or", ..] => any(operands().collect()),
        [_, "and", ..] => {
            any(operands().map(|answer| Some(!answer?)).collect()).map(|fails| !fails)
        }
        [word] if word.starts_with('(') => inner(syntax::until(&word[1..], b")").0),
        _ => test(text),
    }
}

fn any(answers: Vec<Option<bool>>) -> Option<bool> {
    if answers.contains(&Some(true)) {
        Some(true)
    } else {
        (!answers.contains(&None)).then_some(false)
    }
}
