//! The words in names, some of which say which way a sprite faces.

use super::facing::Facing;

/// Splits off the start of a name: a word, in any usual case, or else one byte.
pub(crate) fn split_word(name: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut rest = name;
    while let [this, later @ ..] = rest {
        rest = later;
        match (this, later) {
            (b'a'..=b'z' | b'A'..=b'Z' | 0x80.., [b'a'..=b'z' | 0x80.., ..])
            | (b'A'..=b'Z', [b'A'..=b'Z', ..]) => {}
            _ => return name.split_at_checked(name.len() - rest.len()),
        }
    }
    None
}

pub(crate) fn facing_of(word: &[u8]) -> Option<Facing> {
    // A build asks this of every word unoptimised, and most start with another letter.
    let [first, ..] = word else { return None };
    if !matches!(
        *first | 0x20,
        b'u' | b'd' | b'l' | b'r' | b'n' | b'e' | b's' | b'w'
    ) {
        return None;
    }
    let mut lower = [0; "northwest".len()];
    let lower = lower.get_mut(..word.len())?;
    for (to, from) in lower.iter_mut().zip(word) {
        *to = from.to_ascii_lowercase();
    }
    Some(match &*lower {
        b"up" | b"north" | b"n" => Facing::Up,
        b"down" | b"south" | b"s" => Facing::Down,
        b"left" | b"west" | b"w" => Facing::Left,
        b"right" | b"east" | b"e" => Facing::Right,
        b"upleft" | b"leftup" | b"northwest" | b"nw" => Facing::UpLeft,
        b"upright" | b"rightup" | b"northeast" | b"ne" => Facing::UpRight,
        b"downleft" | b"leftdown" | b"southwest" | b"sw" => Facing::DownLeft,
        b"downright" | b"rightdown" | b"southeast" | b"se" => Facing::DownRight,
        _ => return None,
    })
}

/// Whether both names have a direction, and that is all that they differ in.
pub(super) fn differ_only_in_direction(one: &str, other: &str) -> bool {
    fn words(name: &str) -> impl Iterator<Item = &[u8]> {
        let splits = ::core::iter::successors(split_word(name.as_bytes()), |it| split_word(it.1));
        splits
            .map(|it| it.0)
            .filter(|word| !matches!(word, [b'_' | b'-' | b' ']))
    }
    let is_direction = |word: &[u8]| facing_of(word).is_some();
    let others = |name| words(name).filter(|word| !is_direction(word));
    one != other
        && words(one).any(is_direction)
        && words(other).any(is_direction)
        && others(one).eq(others(other))
}
