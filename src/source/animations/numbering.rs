//! Frame numbers at the end of names.

/// A name split into what its animation is called and its number.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Numbered<'a> {
    pub animation: &'a str,
    /// Without leading zeros, so that longer means larger. Numbers of any length occur.
    pub digits: &'a str,
}

/// Reads `walk_1`, `walk-01`, `walk3`, `Smoke (2)` and `walk/1`.
pub(super) fn split(name: &str) -> Option<Numbered<'_>> {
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
    (!rest.is_empty()).then(|| Numbered {
        animation: &name[..rest.len()],
        digits: &name[significant..end],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_however_they_are_attached() {
        for (name, animation, digits) in [
            ("a/walk_1", "a/walk", "1"),
            ("walk-010", "walk", "10"),
            ("walk3", "walk", "3"),
            ("fx2", "fx", "2"),
            ("run_8x8_2", "run_8x8", "2"),
            ("Smoke (2)", "Smoke", "2"),
            ("walk/1", "walk", "1"),
            ("walk/_00", "walk", ""),
            ("p1_é.0001", "p1_é", "1"),
        ] {
            assert_eq!(split(name), Some(Numbered { animation, digits }));
        }
        for name in [
            "walk",
            "01",
            "_1",
            "a1)",
            "a()",
            "1up",
            "tile_16x16",
            "font8X8",
            "a (4×4)",
        ] {
            assert_eq!(split(name), None, "{name}");
        }
    }
}
