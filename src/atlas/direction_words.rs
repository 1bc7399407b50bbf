//! The words in names that say which way a sprite faces.

use std::ops::Range;

use crate::runtime::Facing;

/// A direction in a name.
pub(crate) struct DirectionWord {
    pub facing: Facing,
    /// Its bytes. A diagonal can be two words, as in `up_left`.
    pub range: Range<usize>,
}

/// Every direction that stands as a word of its own in `name`.
pub(crate) fn find(name: &str) -> Vec<DirectionWord> {
    // This runs on every name unoptimised, so it is a plain loop that calls little.
    let (bytes, mut found, mut start) = (name.as_bytes(), Vec::<DirectionWord>::new(), 0);
    let mut end = 0;
    while end < bytes.len() {
        let is_letter = matches!(bytes[end], b'a'..=b'z' | b'A'..=b'Z' | 0x80..);
        end += 1;
        if !is_letter {
            start = end;
            continue;
        }
        let goes_on = end < bytes.len()
            && matches!((bytes[end - 1], bytes[end]), (_, b'a'..=b'z' | 0x80..) | (b'A'..=b'Z', b'A'..=b'Z'));
        if goes_on {
            continue;
        }
        if let Some(facing) = facing_of(&bytes[start..end]) {
            let earlier = found
                .last()
                .filter(|it| matches!(bytes[it.range.end..start], [] | [b'_' | b'-' | b' ']));
            match earlier.and_then(|it| Some((diagonal(it.facing, facing)?, it.range.start))) {
                Some((facing, start)) => {
                    found.pop();
                    found.push(DirectionWord {
                        facing,
                        range: start..end,
                    });
                }
                None => found.push(DirectionWord {
                    facing,
                    range: start..end,
                }),
            }
        }
        start = end;
    }
    found
}

/// Splits `walk_1_left` into `walk_1` and `_left`.
pub(crate) fn split_last(name: &str) -> Option<(&str, &str)> {
    let last = find(name).pop().filter(|it| it.range.end == name.len())?;
    let start = name[..last.range.start].trim_end_matches(['_', '-', ' ', '.']);
    (start.len() < last.range.start).then(|| name.split_at(start.len()))
}

fn facing_of(word: &[u8]) -> Option<Facing> {
    const LONGEST: usize = "northwest".len();
    if word.len() > LONGEST
        || !matches!(
            word[0] | 0x20,
            b'u' | b'd' | b'l' | b'r' | b'n' | b'e' | b's' | b'w'
        )
    {
        return None;
    }
    Some(match &word.to_ascii_lowercase()[..] {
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

fn diagonal(one: Facing, other: Facing) -> Option<Facing> {
    use Facing::*;

    match (one, other) {
        (Up, Left) | (Left, Up) => Some(UpLeft),
        (Up, Right) | (Right, Up) => Some(UpRight),
        (Down, Left) | (Left, Down) => Some(DownLeft),
        (Down, Right) | (Right, Down) => Some(DownRight),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_are_whole_words_however_they_are_set_off() {
        for (name, word, facing) in [
            ("walk_left", "left", Facing::Left),
            ("hero/Down/run", "Down", Facing::Down),
            ("walkUpRight2", "UpRight", Facing::UpRight),
            ("fly-south-east", "south-east", Facing::DownRight),
            ("IDLE_NW", "NW", Facing::UpLeft),
            ("é left", "left", Facing::Left),
        ] {
            let found = Vec::from_iter(
                find(name)
                    .into_iter()
                    .map(|it| (&name[it.range], it.facing)),
            );
            assert_eq!(found, [(word, facing)]);
        }
        for name in ["powerup", "bright", "news", "leftover", "UPPER", "éup", ""] {
            assert!(find(name).is_empty(), "{name}");
        }
    }
}
