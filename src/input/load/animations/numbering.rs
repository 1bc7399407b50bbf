//! Frame numbers in names.

use std::borrow::Cow;
use std::time::Duration;

use crate::atlas::{Scale, direction_words};

/// A name split into what its animation is called and its number.
#[derive(Debug, PartialEq)]
pub(super) struct Numbered<'a> {
    pub animation: Cow<'a, str>,
    /// Without leading zeros, so that longer means larger. Numbers of any length occur.
    pub digits: &'a str,
    /// What follows the number: `@2x` or the like, or nothing.
    pub suffix: &'a str,
    /// The scale that the suffix gives.
    pub scale: Scale,
    /// How long it shows, if the name says.
    pub duration: Option<Duration>,
}

pub(crate) fn is_numbered(name: &str) -> bool {
    split(name).is_some()
}

/// The names of the animation that `name` would belong to. That of `walk_1@2x` is `walk`, or
/// `walk@2x` if there is a `walk_1` too.
pub(crate) fn animations_suggested_by(name: &str) -> Vec<Cow<'_, str>> {
    match split(name) {
        None => Vec::new(),
        Some(Numbered {
            animation,
            suffix: "",
            ..
        }) => vec![animation],
        Some(Numbered {
            animation, suffix, ..
        }) => vec![animation.clone(), animation + suffix],
    }
}

/// Reads `walk_1`, `walk-01`, `walk3`, `Smoke (2)`, `walk/1` and `walk_1@2x`. A direction may follow
/// the number, as in `walk_1_left`, and so may the delay that GIF splitters add.
pub(super) fn split(whole: &str) -> Option<Numbered<'_>> {
    let (unscaled, scale) = split_scale(whole).unwrap_or((whole, Scale::ONE));
    let (name, duration) =
        split_delay(unscaled).map_or((unscaled, None), |(name, it)| (name, Some(it)));
    let (animation, digits) = match split_number(name) {
        Some((animation, digits)) => (Cow::Borrowed(animation), digits),
        None => {
            let (numbered, direction) = direction_words::split_last(name)?;
            let (animation, digits) = split_number(numbered)?;
            ([animation, direction].concat().into(), digits)
        }
    };
    Some(Numbered {
        animation,
        digits,
        suffix: &whole[unscaled.len()..],
        scale,
        duration,
    })
}

/// The animation's name and the digits, of a name that ends in a number.
fn split_number(name: &str) -> Option<(&str, &str)> {
    let (mut rest, in_brackets) = match name.as_bytes() {
        [rest @ .., b')'] => (rest, true),
        rest => (rest, false),
    };
    let (end, mut significant) = (rest.len(), rest.len());
    while let [earlier @ .., digit @ b'0'..=b'9'] = rest {
        if *digit != b'0' {
            significant = earlier.len();
        }
        rest = earlier;
    }
    if rest.len() == end {
        return None;
    }
    // The end of `tile_16x16` is a size. The two bytes are those of `×`.
    if let [.., b'0'..=b'9', b'x' | b'X'] | [.., b'0'..=b'9', 0xc3, 0x97] = rest {
        return None;
    }
    if in_brackets {
        rest = rest.strip_suffix(b"(")?;
    }
    while let [earlier @ .., b'_' | b'-' | b' ' | b'.'] = rest {
        rest = earlier;
    }
    if let [folder @ .., b'/'] = rest {
        rest = folder;
    }
    (!rest.is_empty()).then(|| (&name[..rest.len()], &name[significant..end]))
}

/// Splits a name such as `frame_00_delay-0.05s`. As in a GIF, a delay of 10 ms or less is 100 ms.
fn split_delay(name: &str) -> Option<(&str, Duration)> {
    let [.., b'0'..=b'9', b's'] = name.as_bytes() else {
        return None;
    };
    let (rest, seconds) = name[..name.len() - 1].rsplit_once("_delay-")?;
    let milliseconds = (seconds.parse::<f64>().ok()? * 1000.0).round() as u32;
    let milliseconds = if milliseconds > 10 { milliseconds } else { 100 };
    Some((rest, Duration::from_millis(milliseconds.into())))
}

/// Splits a name such as `hero@2x` into the rest and the scale.
fn split_scale(name: &str) -> Option<(&str, Scale)> {
    let (rest, number) = name.strip_suffix('x')?.rsplit_once('@')?;
    let scale = Scale(number.parse().ok()?);
    scale.is_in_range().then_some((rest, scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_however_they_are_attached() {
        for (name, animation, digits) in [
            ("a/walk_1", "a/walk", "1"),
            ("walk-010", "walk", "10"),
            ("walk_1_left", "walk_left", "1"),
            ("run-02-up-right@2x", "run-up-right", "2"),
            ("frame_03_delay-0.05s", "frame", "3"),
            ("walk3", "walk", "3"),
            ("walk_1@1.5x", "walk", "1"),
            ("fx2", "fx", "2"),
            ("run_8x8_2", "run_8x8", "2"),
            ("Smoke (2)", "Smoke", "2"),
            ("walk/1", "walk", "1"),
            ("walk/_00", "walk", ""),
            ("p1_é.0001", "p1_é", "1"),
        ] {
            let numbered = split(name).unwrap();
            assert_eq!((&*numbered.animation, numbered.digits), (animation, digits));
        }
        for name in [
            "walk",
            "01",
            "_1",
            "a1)",
            "a()",
            "1up",
            "walk_1_blue",
            "hero@2x",
            "tile_16x16",
            "font8X8",
            "a (4×4)",
        ] {
            assert_eq!(split(name), None, "{name}");
        }
    }
}
