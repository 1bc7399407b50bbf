//! Which of two files is preferred, if they differ only in their type.

/// The types of file, from the one that can say most, and most exactly.
const RICHEST_FIRST: &[&str] = &[
    "aseprite", "ase", "9.png", "svg", "png", "apng", "qoi", "webp", "tga", "bmp", "gif", "jpg",
    "jpeg",
];

/// It is lower for a richer type of file.
pub(crate) fn rank_of_type(extension: &str) -> usize {
    let mut types = RICHEST_FIRST.iter();
    let rank = types.position(|known| known.eq_ignore_ascii_case(extension));
    rank.unwrap_or(RICHEST_FIRST.len())
}
