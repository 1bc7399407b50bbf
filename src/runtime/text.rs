//! Text that is wrapped, aligned and anchored.

use ::core::convert::TryFrom;

use super::font::{BitmapFont, BitmapGlyph};
use super::frame::Frame;
use super::geometry::{RectF, Size, Vec2, signed_float};
use super::pen::{Pen, break_line, width_of};
use super::transform::Transform;

/// Where each line of a [`BitmapText`] lies in its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineAlign {
    /// At the left edge.
    #[default]
    Left,
    /// In the middle.
    Centre,
    /// At the right edge.
    Right,
}

/// The point of a [`BitmapText`]'s box that is its pivot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)] // Each is a corner, the middle of an edge, or the centre.
pub enum TextAnchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// Text in a [`BitmapFont`], from [`BitmapFont::text`].
///
/// Its box is as high as its lines, and as wide as the longest or as the width that it wraps at.
/// Every glyph lies on whole pixels, so a pixel font stays crisp when it is centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitmapText<'a, 't> {
    font: BitmapFont<'a>,
    text: &'t str,
    width: Option<u32>,
    align: LineAlign,
    anchor: TextAnchor,
}

impl<'a, 't> BitmapText<'a, 't> {
    pub(super) const fn new(font: BitmapFont<'a>, text: &'t str) -> Self {
        Self {
            font,
            text,
            width: None,
            align: LineAlign::Left,
            anchor: TextAnchor::TopLeft,
        }
    }

    /// Breaks the lines so that none is wider than `width`, unless one word is. They break at spaces,
    /// and between the characters of Chinese and Japanese.
    #[must_use]
    pub const fn wrap(mut self, width: u32) -> Self {
        self.width = Some(width);
        self
    }

    /// Sets where each line lies in the box. The default is left.
    #[must_use]
    pub const fn align(mut self, align: LineAlign) -> Self {
        self.align = align;
        self
    }

    /// Sets the point of the box that is the pivot. The default is the top-left.
    #[must_use]
    pub const fn anchor(mut self, anchor: TextAnchor) -> Self {
        self.anchor = anchor;
        self
    }

    /// Its font.
    #[must_use]
    pub const fn font(&self) -> BitmapFont<'a> {
        self.font
    }

    /// The same text in another font, such as the one that a reload has made of its own.
    #[must_use]
    pub const fn with_font<'b>(self, font: BitmapFont<'b>) -> BitmapText<'b, 't> {
        let Self {
            text,
            width,
            align,
            anchor,
            ..
        } = self;
        BitmapText {
            font,
            text,
            width,
            align,
            anchor,
        }
    }

    /// The room that it takes: the advances of its longest line, by the height of its lines.
    #[must_use]
    pub fn size(&self) -> Size {
        self.lines().fold(Size::default(), |size, line| {
            Size::new(
                size.width.max(width_of(line, &self.font)),
                size.height.saturating_add(self.font.line_height()),
            )
        })
    }

    /// The size of its box.
    #[must_use]
    pub fn box_size(&self) -> Size {
        let size = self.size();
        Size::new(self.width.unwrap_or(size.width), size.height)
    }

    /// Its lines, without the spaces at which they were broken.
    pub fn lines(self) -> impl Iterator<Item = &'t str> + 't
    where
        'a: 't,
    {
        self.text.split('\n').flat_map(move |paragraph| {
            let mut rest = Some(paragraph.trim_end_matches('\r'));
            ::core::iter::from_fn(move || {
                let (line, later) = match self.width {
                    Some(width) => break_line(rest?, &self.font, width),
                    None => (rest?, None),
                };
                rest = later;
                Some(line)
            })
        })
    }

    /// Each glyph, with an `x` and `y` that lead from the pivot to its picture's top-left. It uses no floats.
    pub fn glyphs(self) -> impl Iterator<Item = BitmapGlyph<'a>> + 't
    where
        'a: 't,
    {
        let (font, halves) = (self.font, self.align.halves());
        // Most text needs no measuring.
        let is_plain = halves == 0 && self.anchor == TextAnchor::TopLeft;
        let size = if is_plain {
            Size::default()
        } else {
            self.box_size()
        };
        let (pivot_x, pivot_y) = self.anchor.on(size);
        let lines = self.lines().scan(-pivot_y, move |next_top, line| {
            let top = *next_top;
            *next_top = top.saturating_add_unsigned(font.line_height());
            Some((line, top))
        });
        lines.flat_map(move |(line, top)| {
            let spare = if halves == 0 {
                0
            } else {
                i64::from(size.width) - i64::from(width_of(line, &font))
            };
            let (start, mut pen) = (share(spare, halves).saturating_sub(pivot_x), Pen::default());
            line.chars().filter_map(move |character| {
                let (glyph, left) = pen.write(&font, character)?;
                let x = start.saturating_add(left).saturating_add(glyph.x);
                Some(BitmapGlyph {
                    x,
                    y: top.saturating_add(glyph.y),
                    ..*glyph
                })
            })
        })
    }

    /// The frame of each visible glyph, and where that frame's pivot goes, in pixels from the text's
    /// pivot with y down. The packer puts a glyph's pivot at its top-left.
    pub fn layout(self) -> impl Iterator<Item = (Frame<'a>, Vec2)> + 't
    where
        'a: 't,
    {
        self.glyphs().filter_map(|glyph| {
            let (frame, pivot) = (glyph.frame?, glyph.frame?.pivot());
            Some((
                frame,
                Vec2::new(
                    signed_float(glyph.x) + pivot.x,
                    signed_float(glyph.y) + pivot.y,
                ),
            ))
        })
    }

    /// What to draw, as [`Frame::pieces`] gives it. The text is placed like a sprite of the size of its box.
    pub fn pieces(
        mut self,
        transform: Transform,
    ) -> impl Iterator<Item = (Frame<'a>, Transform)> + 't
    where
        'a: 't,
    {
        let mut size = Vec2::default();
        if transform.stretch().is_some() {
            (size, self.anchor) = (self.box_size().to_vec2(), TextAnchor::TopLeft);
        }
        let mapping = transform.mapping(size, Vec2::default());
        self.layout().flat_map(move |(frame, at)| {
            let (pivot, size) = (frame.pivot(), frame.source_size().to_vec2());
            let area = RectF::new(at.x - pivot.x, at.y - pivot.y, size.x, size.y);
            frame.pieces(transform.of_part(&mapping, area))
        })
    }
}

impl LineAlign {
    /// How many halves of the spare room lie to the left of a line.
    const fn halves(self) -> i64 {
        match self {
            Self::Left => 0,
            Self::Centre => 1,
            Self::Right => 2,
        }
    }
}

impl TextAnchor {
    /// The pixels from the top-left of a box of `size`, across and down.
    fn on(self, size: Size) -> (i32, i32) {
        // The variants are in reading order.
        let index = self as i64;
        (
            share(size.width.into(), index % 3),
            share(size.height.into(), index / 3),
        )
    }
}

/// So many `halves` of `length`, rounded down.
fn share(length: i64, halves: i64) -> i32 {
    i32::try_from((length * halves) >> 1).unwrap_or(i32::MAX)
}
