//! A frame as an image.

use core::marker::PhantomData;

use embedded_graphics_core::image::{GetPixel, ImageDrawable};
use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, PixelColor, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use spritebake::{Flip, Frame, RawPage, Rect, Rotation};

use crate::cutout::Cutout;

/// A frame that embedded-graphics can draw, as if it had never been trimmed or rotated.
///
/// Pixels whose alpha is below 128 are left out. `C` is the display's colour type, to which any
/// page is converted. Nothing is lost if the two have the same format.
#[derive(Clone, Copy, Debug)]
pub struct FrameImage<'a, C> {
    // Only what drawing needs is kept of the frame, so that its name and boxes are not linked.
    page: Option<RawPage<'a>>,
    rect: Rect,
    rotation: Rotation,
    offset: spritebake::Point,
    size: Size,
    pivot: spritebake::Pivot,
    flip: Flip,
    colour: PhantomData<C>,
}

impl<'a, C> FrameImage<'a, C> {
    /// The image of `frame`, given the `raw_pages()` of its own module. It is blank if `pages` do
    /// not have a page of the frame's number and size.
    #[must_use]
    pub const fn new(frame: Frame<'a>, pages: &[RawPage<'a>]) -> Self {
        let (expected, source) = (frame.page_size(), frame.source_size());
        let page = match pages.split_at_checked(frame.page()) {
            Some((_, [page, ..]))
                if page.width() == expected.width && page.height() == expected.height =>
            {
                Some(*page)
            }
            _ => None,
        };
        Self {
            page,
            rect: frame.rect(),
            rotation: frame.rotation(),
            offset: frame.offset(),
            size: Size::new(source.width, source.height),
            pivot: frame.exact_pivot(),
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
        Point::new(
            along(self.pivot.x, self.flip.x, self.size.width),
            along(self.pivot.y, self.flip.y, self.size.height),
        )
    }

    fn cutout(&self) -> Option<Cutout<'_>> {
        let size = self.rotation.apply(self.rect.size());
        let start = |flip: bool, offset: u32, length: u32, whole: u32| {
            if flip {
                whole as i32 - (offset + length) as i32
            } else {
                offset as i32
            }
        };
        let corner = Point::new(
            start(self.flip.x, self.offset.x, size.width, self.size.width),
            start(self.flip.y, self.offset.y, size.height, self.size.height),
        );
        Some(Cutout {
            page: self.page.as_ref()?,
            rect: self.rect,
            rotation: self.rotation,
            flip: self.flip,
            bounds: Rectangle::new(corner, Size::new(size.width, size.height)),
        })
    }
}

impl<C> OriginDimensions for FrameImage<'_, C> {
    /// The size of the untrimmed sprite.
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor + From<Rgb888>> ImageDrawable for FrameImage<'_, C> {
    type Color = C;

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_sub_image(target, &Rectangle::new(Point::zero(), self.size))
    }

    fn draw_sub_image<D>(&self, target: &mut D, area: &Rectangle) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = C>,
    {
        self.cutout()
            .map_or(Ok(()), |cutout| cutout.draw(target, area))
    }
}

impl<C: PixelColor + From<Rgb888>> GetPixel for FrameImage<'_, C> {
    type Color = C;

    /// The colour that is drawn at `point`, or `None` where nothing is.
    fn pixel(&self, point: Point) -> Option<C> {
        let cutout = self.cutout()?;
        (cutout.bounds.contains(point) && cutout.is_drawn(point))
            .then(|| cutout.colour(point).into())
    }
}
