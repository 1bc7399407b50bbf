//! A frame as an image.

use core::marker::PhantomData;

use embedded_graphics_core::image::{GetPixel, ImageDrawable};
use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, PixelColor, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use spritebake::{Flip, Frame, RawPage};

use crate::piece::Piece;

/// A frame that embedded-graphics can draw, as if it had never been trimmed, rotated or diced.
///
/// Pixels whose alpha is below 128 are left out. `C` is the display's colour type, to which any
/// page is converted. Nothing is lost if the two have the same format.
#[derive(Clone, Copy, Debug)]
pub struct FrameImage<'a, C> {
    frame: Frame<'a>,
    pages: &'a [RawPage<'a>],
    flip: Flip,
    colour: PhantomData<C>,
}

impl<'a, C> FrameImage<'a, C> {
    /// The image of `frame`, given the `raw_pages()` of its own module. It is blank if `pages` do
    /// not have a page of the frame's number and size.
    #[must_use]
    pub const fn new(frame: Frame<'a>, pages: &'a [RawPage<'a>]) -> Self {
        Self {
            frame,
            pages,
            flip: Flip { x: false, y: false },
            colour: PhantomData,
        }
    }

    /// Sets whether left and right change places.
    #[must_use]
    pub const fn flip_x(mut self, flip: bool) -> Self {
        self.flip.x = flip;
        self
    }

    /// Sets whether top and bottom change places.
    #[must_use]
    pub const fn flip_y(mut self, flip: bool) -> Self {
        self.flip.y = flip;
        self
    }

    /// The frame's pivot in this image, after flipping, to the nearest pixel. To stand the sprite
    /// on `position`, draw it at `position - image.pivot()`.
    #[must_use]
    pub const fn pivot(&self) -> Point {
        const fn along(pivot: i64, flip: bool, length: u32) -> i32 {
            const UNITS: i64 = spritebake::Pivot::UNITS_PER_PIXEL;
            let pixels = pivot.saturating_add(UNITS / 2).div_euclid(UNITS);
            (if flip { length as i64 - pixels } else { pixels }) as i32
        }
        let (pivot, size) = (self.frame.exact_pivot(), self.frame.source_size());
        Point::new(
            along(pivot.x, self.flip.x, size.width),
            along(pivot.y, self.flip.y, size.height),
        )
    }

    /// The rectangles that it is drawn from, of which only a diced frame has several.
    fn pieces(&self) -> impl Iterator<Item = Piece<'a>> {
        (self.frame.stored_pieces()).filter_map(|piece| Piece::new(&piece, self.pages, self.flip))
    }
}

impl<C> OriginDimensions for FrameImage<'_, C> {
    /// The size of the untrimmed sprite.
    fn size(&self) -> Size {
        let size = self.frame.source_size();
        Size::new(size.width, size.height)
    }
}

impl<C: PixelColor + From<Rgb888>> ImageDrawable for FrameImage<'_, C> {
    type Color = C;

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_sub_image(target, &Rectangle::new(Point::zero(), self.size()))
    }

    fn draw_sub_image<D>(&self, target: &mut D, area: &Rectangle) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = C>,
    {
        self.pieces()
            .try_for_each(|piece| piece.draw(target, area, Point::zero(), None))
    }
}

impl<C: PixelColor + From<Rgb888>> GetPixel for FrameImage<'_, C> {
    type Color = C;

    /// The colour that is drawn at `point`, or `None` where nothing is.
    fn pixel(&self, point: Point) -> Option<C> {
        self.pieces()
            .find_map(|piece| piece.pixel(point))
            .map(C::from)
    }
}
