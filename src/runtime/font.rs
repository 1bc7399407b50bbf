//! Text from glyph frames.

use ::core::convert::TryFrom;

use super::atlas_id::AtlasId;
use super::frame::Frame;
use super::geometry::{RectF, Size, Vec2, signed_float};
use super::transform::Transform;

/// One character of a [`BitmapFont`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BitmapGlyph<'a> {
    /// The character that it shows.
    pub character: char,
    /// Its picture. A space has none.
    pub frame: Option<Frame<'a>>,
    /// Pixels from the pen to the picture's left edge.
    pub x: i32,
    /// Pixels from the top of the line to the picture's top edge.
    pub y: i32,
    /// How far the pen moves after it.
    pub advance: i32,
}

impl<'a> BitmapGlyph<'a> {
    /// The glyph with these fields.
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        character: char,
        frame: Option<Frame<'a>>,
        x: i32,
        y: i32,
        advance: i32,
    ) -> Self {
        Self {
            character,
            frame,
            x,
            y,
            advance,
        }
    }
}

/// A change to the distance between two characters.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct KerningPair {
    /// The character on the left.
    pub first: char,
    /// The character on the right.
    pub second: char,
    /// Pixels to add between them.
    pub amount: i32,
}

impl KerningPair {
    /// The pair with these fields.
    #[must_use]
    pub const fn new(first: char, second: char, amount: i32) -> Self {
        Self {
            first,
            second,
            amount,
        }
    }
}

/// Glyphs that are frames of an atlas, and how to set them side by side.
///
/// Text runs from left to right, and `\n` starts a new line. A character that the font lacks shows
/// as its glyph for U+FFFD, or is passed over if it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitmapFont<'a> {
    name: &'a str,
    line_height: u32,
    baseline: u32,
    glyphs: &'a [BitmapGlyph<'a>],
    kerning: &'a [KerningPair],
}

impl<'a> BitmapFont<'a> {
    /// A font whose `glyphs` and `kerning` are each in the order of their characters.
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        name: &'a str,
        line_height: u32,
        baseline: u32,
        glyphs: &'a [BitmapGlyph<'a>],
        kerning: &'a [KerningPair],
    ) -> Self {
        Self {
            name,
            line_height,
            baseline,
            glyphs,
            kerning,
        }
    }

    /// The path of its file without the extension, such as `fonts/ui`.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The atlas of its glyphs.
    #[must_use]
    pub fn atlas_id(&self) -> AtlasId {
        let first = self.glyphs.iter().find_map(|glyph| glyph.frame);
        first.map_or(AtlasId::NONE, |frame| frame.atlas_id())
    }

    /// Pixels from the top of one line to the top of the next.
    #[must_use]
    pub const fn line_height(&self) -> u32 {
        self.line_height
    }

    /// Pixels from the top of a line to where the letters stand.
    #[must_use]
    pub const fn baseline(&self) -> u32 {
        self.baseline
    }

    /// Every glyph, in the order of their characters.
    #[must_use]
    pub const fn glyphs(&self) -> &'a [BitmapGlyph<'a>] {
        self.glyphs
    }

    /// Every pair that is kerned, in the order of their characters.
    #[allow(dead_code)] // Only the writers of descriptors ask.
    pub(crate) const fn kerning_pairs(&self) -> &'a [KerningPair] {
        self.kerning
    }

    /// The glyph for `character`.
    #[must_use]
    pub fn glyph(&self, character: char) -> Option<&'a BitmapGlyph<'a>> {
        let place = (self.glyphs).binary_search_by_key(&character, |glyph| glyph.character);
        self.glyphs.get(place.ok()?)
    }

    /// The pixels to add between `first` and `second`.
    #[must_use]
    pub fn kerning(&self, first: char, second: char) -> i32 {
        let key = |pair: &KerningPair| (pair.first, pair.second);
        let place = self.kerning.binary_search_by_key(&(first, second), key);
        let pair = place.ok().and_then(|place| self.kerning.get(place));
        pair.map_or(0, |pair| pair.amount)
    }

    /// The frame of each visible glyph of `text`, and where its pivot goes, in pixels from the
    /// text's top-left with y down. The packer puts a glyph's pivot at its top-left.
    pub fn layout<'t>(self, text: &'t str) -> impl Iterator<Item = (Frame<'a>, Vec2)> + 't
    where
        'a: 't,
    {
        let lines = text.split('\n').scan(0_i32, move |next_top, line| {
            let top = *next_top;
            *next_top = top.saturating_add_unsigned(self.line_height);
            Some((line, top))
        });
        lines.flat_map(move |(line, top)| {
            let mut pen = Pen::default();
            line.chars().filter_map(move |character| {
                let (glyph, left) = pen.write(&self, character)?;
                let (frame, pivot) = (glyph.frame?, glyph.frame?.pivot());
                let x = signed_float(left.saturating_add(glyph.x)) + pivot.x;
                let y = signed_float(top.saturating_add(glyph.y)) + pivot.y;
                Some((frame, Vec2::new(x, y)))
            })
        })
    }

    /// What to draw for `text`, as [`Frame::pieces`] gives it. The text is placed like a sprite of
    /// the size that [`measure`](Self::measure) gives, with its pivot at the top-left.
    pub fn pieces<'t>(
        self,
        text: &'t str,
        transform: Transform,
    ) -> impl Iterator<Item = (Frame<'a>, Transform)> + 't
    where
        'a: 't,
    {
        let size = transform.stretch().map(|_| self.measure(text).to_vec2());
        let mapping = transform.mapping(size.unwrap_or_default(), Vec2::default());
        self.layout(text).flat_map(move |(frame, at)| {
            let (pivot, size) = (frame.pivot(), frame.source_size().to_vec2());
            let area = RectF::new(at.x - pivot.x, at.y - pivot.y, size.x, size.y);
            frame.pieces(transform.of_part(&mapping, area))
        })
    }

    /// The room that `text` takes: the advances of its longest line, by the height of its lines.
    #[must_use]
    pub fn measure(&self, text: &str) -> Size {
        text.split('\n').fold(Size::default(), |size, line| {
            let mut pen = Pen::default();
            for character in line.chars() {
                pen.write(self, character);
            }
            Size::new(
                size.width.max(pen.width()),
                size.height.saturating_add(self.line_height),
            )
        })
    }

    /// The lines of `text`, broken at spaces so that none is wider than `width`, unless one word is.
    pub fn wrap<'t>(self, text: &'t str, width: u32) -> impl Iterator<Item = &'t str> + 't
    where
        'a: 't,
    {
        text.lines().flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            ::core::iter::from_fn(move || {
                let (line, later) = rest?.split_at_checked(self.break_in(rest?, width))?;
                rest = Some(later.trim_start_matches(' ')).filter(|later| !later.is_empty());
                Some(line)
            })
        })
    }

    /// The end of the last word of `text` that fits in `width`, or else of the first word.
    fn break_in(&self, text: &str, width: u32) -> usize {
        let (mut pen, mut word_end, mut previous) = (Pen::default(), None, ' ');
        for (at, character) in text.char_indices() {
            if character == ' ' && previous != ' ' {
                word_end = Some(at);
            }
            pen.write(self, character);
            previous = character;
            if let Some(end) = word_end.filter(|_| pen.width() > width) {
                return end;
            }
        }
        text.len()
    }
}

/// The index in a line where the next glyph goes.
#[derive(Default)]
struct Pen {
    x: i32,
    previous: Option<char>,
}

impl Pen {
    /// Moves past `character`, and gives its glyph with the place where that begins.
    fn write<'a>(
        &mut self,
        font: &BitmapFont<'a>,
        character: char,
    ) -> Option<(&'a BitmapGlyph<'a>, i32)> {
        let glyph = match font.glyph(character) {
            _ if character == '\r' => return None,
            Some(glyph) => glyph,
            None if character.is_control() => return None,
            None => font.glyph(char::REPLACEMENT_CHARACTER)?,
        };
        let previous = self.previous.replace(glyph.character);
        let kerning = previous.map_or(0, |first| font.kerning(first, glyph.character));
        let left = self.x.saturating_add(kerning);
        self.x = left.saturating_add(glyph.advance);
        Some((glyph, left))
    }

    fn width(&self) -> u32 {
        u32::try_from(self.x).unwrap_or(0)
    }
}
