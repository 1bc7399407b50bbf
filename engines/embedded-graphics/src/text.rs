//! Text as something to draw.

use embedded_graphics_core::Drawable;
use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, PixelColor, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use spritebake::{BitmapText, Flip, RawPage};

use crate::piece::Piece;

/// Text that embedded-graphics can draw, wrapped, aligned and anchored as its [`BitmapText`] says.
///
/// Pixels whose alpha is below 128 are left out.
#[derive(Clone, Copy, Debug)]
pub struct BakedText<'a, C> {
    text: BitmapText<'a, 'a>,
    pages: &'a [RawPage<'a>],
    position: Point,
    colour: Option<C>,
}

impl<'a, C: Copy> BakedText<'a, C> {
    /// `text` with its anchor on `position`, given the `raw_pages()` of its font's module.
    #[must_use]
    pub const fn new(text: BitmapText<'a, 'a>, pages: &'a [RawPage<'a>], position: Point) -> Self {
        Self {
            text,
            pages,
            position,
            colour: None,
        }
    }

    /// Draws every pixel in `colour`. The default is the colours that the glyphs have.
    #[must_use]
    pub const fn colour(mut self, colour: C) -> Self {
        self.colour = Some(colour);
        self
    }
}

impl<C: PixelColor + From<Rgb888>> Drawable for BakedText<'_, C> {
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        let screen = target.bounding_box();
        for glyph in self.text.glyphs() {
            let Some(frame) = glyph.frame else { continue };
            let corner = Point::new(
                self.position.x.saturating_add(glyph.x),
                self.position.y.saturating_add(glyph.y),
            );
            if !is_near(corner, &screen) {
                continue;
            }
            let size = Size::new(frame.source_size().width, frame.source_size().height);
            let pieces = frame
                .stored_pieces()
                .filter_map(|it| Piece::new(&it, self.pages, Flip::default()));
            for piece in pieces {
                piece.draw(
                    target,
                    &Rectangle::new(Point::zero(), size),
                    corner,
                    self.colour,
                )?;
            }
        }
        Ok(())
    }
}

/// Whether a glyph at `corner` could reach the `screen`. Far from it, sums would overflow.
fn is_near(corner: Point, screen: &Rectangle) -> bool {
    const REACH: u32 = 1 << 24;
    corner.x.abs_diff(screen.top_left.x) < REACH && corner.y.abs_diff(screen.top_left.y) < REACH
}
