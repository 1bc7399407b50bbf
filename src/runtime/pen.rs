//! Moves along one line of text, and finds where it may be broken.

use ::core::convert::TryFrom;

use super::font::{BitmapFont, BitmapGlyph};

const SPACES_IN_TAB: i32 = 4;

/// The place in a line where the next glyph goes.
#[derive(Default)]
pub(super) struct Pen {
    x: i32,
    previous: Option<char>,
}

impl Pen {
    /// Moves past `character`. If that has a glyph, it gives that with the place where it begins.
    pub(super) fn write<'a>(
        &mut self,
        font: &BitmapFont<'a>,
        character: char,
    ) -> Option<(&'a BitmapGlyph<'a>, i32)> {
        let glyph = match font.glyph(character) {
            _ if character == '\r' || has_no_width(character) => return None,
            Some(glyph) if character != '\t' || glyph.frame.is_none() && glyph.advance > 0 => glyph,
            _ if character.is_whitespace() => {
                self.skip_space(font, character);
                return None;
            }
            _ if character.is_control() => return None,
            _ => stand_ins(character).find_map(|other| font.glyph(other))?,
        };
        let previous = self.previous.replace(glyph.character);
        let kerning = previous.map_or(0, |first| font.kerning(first, glyph.character));
        let left = self.x.saturating_add(kerning);
        self.x = left.saturating_add(glyph.advance);
        Some((glyph, left))
    }

    /// Moves past a kind of space that the font lacks.
    fn skip_space(&mut self, font: &BitmapFont<'_>, character: char) {
        let line_height = i32::try_from(font.line_height()).unwrap_or(0);
        let space = font
            .glyph(' ')
            .map_or(line_height / 4, |glyph| glyph.advance);
        let tab = space.saturating_mul(SPACES_IN_TAB);
        let width = match character {
            '\t' => tab.saturating_sub(self.x.checked_rem_euclid(tab).unwrap_or(0)),
            // An em, and the space of Chinese and Japanese.
            '\u{2003}' | '\u{3000}' => tab.min(line_height),
            _ if character.is_control() => 0,
            _ => space,
        };
        (self.x, self.previous) = (self.x.saturating_add(width), None);
    }

    pub(super) fn width(&self) -> u32 {
        u32::try_from(self.x).unwrap_or(0)
    }
}

/// What may show for a character that a font lacks, best first.
fn stand_ins(character: char) -> impl Iterator<Item = char> {
    let similar = match character {
        '‘' | '’' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '‐' | '‑' | '–' | '—' | '−' => Some('-'),
        _ if character.is_uppercase() => only(character.to_lowercase()),
        _ => only(character.to_uppercase()),
    };
    similar.into_iter().chain([char::REPLACEMENT_CHARACTER])
}

/// The capital of `ß` is two letters, and one of them would be a misspelling.
fn only(mut characters: impl Iterator<Item = char>) -> Option<char> {
    characters.next().filter(|_| characters.next().is_none())
}

/// The width of one line.
pub(super) fn width_of(line: &str, font: &BitmapFont<'_>) -> u32 {
    let mut pen = Pen::default();
    for character in line.chars() {
        pen.write(font, character);
    }
    pen.width()
}

/// As much of `text` as fits in `width`, or else its first word, and the rest if there is any.
pub(super) fn break_line<'t>(
    text: &'t str,
    font: &BitmapFont<'_>,
    width: u32,
) -> (&'t str, Option<&'t str>) {
    let (mut pen, mut last_break, mut previous) = (Pen::default(), None, ' ');
    for (at, character) in text.char_indices() {
        if may_break_between(previous, character) {
            last_break = Some(at);
        }
        pen.write(font, character);
        previous = character;
        let end = last_break.filter(|_| pen.width() > width);
        if let Some((line, rest)) = end.and_then(|end| text.split_at_checked(end)) {
            let rest = rest.trim_start_matches(is_breaking_space);
            return (line, Some(rest).filter(|rest| !rest.is_empty()));
        }
    }
    (text, None)
}

/// A line ends before its spaces.
fn may_break_between(first: char, second: char) -> bool {
    const NEVER_FIRST: &str = "!%),.:;?]}’”…‥、。々〉》」』】〕〗〜ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶ・ーヽヾ！％），．：；？］｝～";
    const NEVER_LAST: &str = "$([{‘“〈《「『【〔〖＄（［｛￥";

    if is_breaking_space(first) || is_breaking_space(second) {
        return !is_breaking_space(first);
    }
    (is_written_without_spaces(first) || is_written_without_spaces(second))
        && !NEVER_LAST.contains(first)
        && !NEVER_FIRST.contains(second)
}

fn is_breaking_space(character: char) -> bool {
    let holds_together = matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}');
    character == '\u{200b}' || character.is_whitespace() && !holds_together
}

/// Chinese characters, kana, and their punctuation.
const fn is_written_without_spaces(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// The soft hyphen, joiners, marks of direction, variation selectors and the byte order mark.
pub(crate) const fn has_no_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
