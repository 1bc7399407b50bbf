//! A font whose glyphs are frames.

use super::atlas_id::AtlasId;
use super::frame::Frame;
use super::geometry::{Size, Vec2};
use super::text::BitmapText;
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
/// in the other case, as a plain quote or hyphen, or as U+FFFD. If the font lacks those too, it is
/// passed over. Spaces and tabs always have a width.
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

    /// `text` in this font, ready to be wrapped, aligned and anchored.
    #[must_use]
    pub const fn text<'t>(self, text: &'t str) -> BitmapText<'a, 't> {
        BitmapText::new(self, text)
    }

    /// Short for [`text`](Self::text) and [`BitmapText::layout`].
    pub fn layout<'t>(self, text: &'t str) -> impl Iterator<Item = (Frame<'a>, Vec2)> + 't
    where
        'a: 't,
    {
        self.text(text).layout()
    }

    /// Short for [`text`](Self::text) and [`BitmapText::pieces`].
    pub fn pieces<'t>(
        self,
        text: &'t str,
        transform: Transform,
    ) -> impl Iterator<Item = (Frame<'a>, Transform)> + 't
    where
        'a: 't,
    {
        self.text(text).pieces(transform)
    }

    /// Short for [`text`](Self::text) and [`BitmapText::size`].
    #[must_use]
    pub fn measure(&self, text: &str) -> Size {
        self.text(text).size()
    }

    /// The lines of `text`, as [`BitmapText::wrap`] breaks them. A `\n` at the very end adds none.
    pub fn wrap<'t>(self, text: &'t str, width: u32) -> impl Iterator<Item = &'t str> + 't
    where
        'a: 't,
    {
        text.lines()
            .flat_map(move |line| self.text(line).wrap(width).lines())
    }
}
