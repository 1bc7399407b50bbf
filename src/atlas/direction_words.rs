//! Finds the directions in names.

use std::ops::Range;

use crate::runtime::Facing;
use crate::runtime::words::{facing_of, split_word};

/// A direction in a name.
pub(crate) struct DirectionWord {
    pub facing: Facing,
    /// Its bytes. A diagonal can be two words, as in `up_left`.
    pub range: Range<usize>,
}

/// Every direction that stands as a word of its own in `name`.
pub(crate) fn find(name: &str) -> Vec<DirectionWord> {
    let (bytes, mut found) = (name.as_bytes(), Vec::<DirectionWord>::new());
    let mut rest = bytes;
    while let Some((word, later)) = split_word(rest) {
        let mut range = bytes.len() - rest.len()..bytes.len() - later.len();
        rest = later;
        let Some(mut facing) = facing_of(word) else {
            continue;
        };
        if let Some(earlier) = found.last()
            && matches!(
                bytes[earlier.range.end..range.start],
                [] | [b'_' | b'-' | b' ']
            )
            && let Some(both) = diagonal(earlier.facing, facing)
        {
            (facing, range.start) = (both, earlier.range.start);
            found.pop();
        }
        found.push(DirectionWord { facing, range });
    }
    found
}

/// Splits `walk_1_left` into `walk_1` and `_left`.
pub(crate) fn split_last(name: &str) -> Option<(&str, &str)> {
    let last = find(name).pop().filter(|it| it.range.end == name.len())?;
    let start = name[..last.range.start].trim_end_matches(['_', '-', ' ', '.']);
    (start.len() < last.range.start).then(|| name.split_at(start.len()))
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
