//! What a file's name says of its grid.

use super::division::Division;

const SHEET_WORDS: [&str; 7] = [
    "sheet",
    "strip",
    "tiles",
    "tile set",
    "animation",
    "frames",
    "font",
];
const PICTURE_WORDS: [&str; 4] = ["background", "logo", "screenshot", "preview"];

pub(super) struct NameHints {
    /// Both numbers of each `16x24`, which may be a cell's size or the columns and rows.
    pairs: Vec<(usize, usize)>,
    /// All its numbers. They count only in the name of a sheet, as in `tiles16` or `run_8frames`.
    numbers: Vec<usize>,
    says_sheet: bool,
    says_picture: bool,
}

impl NameHints {
    pub(super) fn new(name: &str) -> Self {
        let name = in_lower_case(name);
        let (mut pairs, mut numbers) = (Vec::new(), Vec::new());
        for word in name.split(|it: char| !it.is_ascii_digit() && !matches!(it, 'x' | '×')) {
            let mut before = None;
            for digits in word.split(['x', '×']) {
                let number = digits.parse().ok();
                pairs.extend(before.zip(number));
                numbers.extend(number);
                before = number;
            }
        }
        let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
        Self {
            pairs,
            numbers,
            says_sheet: has_any(&SHEET_WORDS),
            says_picture: has_any(&PICTURE_WORDS),
        }
    }

    /// What to add to the score of the [clues](super::clues). These weights are not fitted.
    pub(super) fn score(&self, across: Division, down: Division) -> f32 {
        let is_numbered = self.numbers.contains(&(across.count * down.count))
            || across.cell == down.cell && self.numbers.contains(&across.cell);
        let hints = [
            (8.0, self.pairs.contains(&(across.cell, down.cell))),
            (3.0, self.pairs.contains(&(across.count, down.count))),
            (2.5, self.says_sheet),
            (2.5, self.says_sheet && is_numbered),
            (-2.5, self.says_picture),
        ];
        let given = hints.iter().filter(|(_, is_given)| *is_given);
        given.map(|(weight, _)| weight).sum()
    }
}

/// With a space where a new word starts, so that `tileSand` does not hold `tiles`.
fn in_lower_case(name: &str) -> String {
    let (mut lower, mut is_in_word) = (String::new(), false);
    for character in name.chars() {
        if is_in_word && character.is_uppercase() {
            lower.push(' ');
        }
        lower.push(character.to_ascii_lowercase());
        is_in_word = character.is_lowercase();
    }
    lower
}
