//! Sends one rectangle of a page to a display.

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, Point, Size};
use embedded_graphics_core::primitives::{PointsIter, Rectangle};
use spritebake::{Flip, Frame, RawPage, Rect, Rotation};

/// A rectangle of a page, and where it shows in a frame's image.
pub(crate) struct Piece<'a> {
    page: &'a RawPage<'a>,
    rect: Rect,
    rotation: Rotation,
    flip: Flip,
    /// In the image, after flipping.
    bounds: Rectangle,
}

impl<'a> Piece<'a> {
    /// `None` if `pages` have no page of the number and size that `stored` names, or if it reaches
    /// past that page or past the coordinates that can be drawn.
    pub fn new(stored: &Frame<'_>, pages: &'a [RawPage<'a>], flip: Flip) -> Option<Self> {
        let page = pages.get(stored.page())?;
        let (size, offset, whole) = (stored.size(), stored.offset(), stored.source_size());
        let start = |flip: bool, offset: u32, length: u32, whole: u32| {
            let end = i32::try_from(offset.checked_add(length)?).ok()?;
            let mirrored = i32::try_from(whole).ok()? - end;
            Some(if flip { mirrored } else { offset as i32 })
        };
        let corner = Point::new(
            start(flip.x, offset.x, size.width, whole.width)?,
            start(flip.y, offset.y, size.height, whole.height)?,
        );
        let page_size = spritebake::Size::new(page.width(), page.height());
        let is_on_page = page_size == stored.page_size() && stored.rect().is_inside(page_size);
        is_on_page.then_some(Self {
            page,
            rect: stored.rect(),
            rotation: stored.rotation(),
            flip,
            bounds: Rectangle::new(corner, Size::new(size.width, size.height)),
        })
    }

    /// The colour that it draws at `point` of the image, if any.
    pub fn pixel(&self, point: Point) -> Option<Rgb888> {
        (self.bounds.contains(point) && self.is_drawn(point)).then(|| self.colour(point))
    }

    /// The pixel of the page that shows at `point` of the image, which is within the bounds.
    fn locate(&self, point: Point) -> (u32, u32) {
        let Self { rect, bounds, .. } = *self;
        let inside = point - bounds.top_left;
        let mirror = |flip: bool, at: i32, length: u32| {
            if flip {
                length - 1 - at as u32
            } else {
                at as u32
            }
        };
        let x = mirror(self.flip.x, inside.x, bounds.size.width);
        let y = mirror(self.flip.y, inside.y, bounds.size.height);
        match self.rotation {
            Rotation::None => (rect.x + x, rect.y + y),
            Rotation::Clockwise => (rect.right() - 1 - y, rect.y + x),
            Rotation::CounterClockwise => (rect.x + y, rect.bottom() - 1 - x),
        }
    }

    fn is_drawn(&self, point: Point) -> bool {
        let (x, y) = self.locate(point);
        self.page.is_drawn(x, y)
    }

    fn colour(&self, point: Point) -> Rgb888 {
        let (x, y) = self.locate(point);
        let [red, green, blue, _] = self.page.pixel(x, y);
        Rgb888::new(red, green, blue)
    }

    /// Draws what lies within `area` of the image, with the corner of `area` at `position`. It
    /// is all in `ink`, if there is one.
    ///
    /// A panel is told an address for each rectangle that it is sent, which costs as much as
    /// several pixels. So each run of drawn pixels is one rectangle, and so are consecutive rows
    /// that have no hole.
    pub fn draw<D>(
        &self,
        target: &mut D,
        area: &Rectangle,
        position: Point,
        ink: Option<D::Color>,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb888>>,
    {
        let (on_screen, origin) = (target.bounding_box(), area.top_left - position);
        let on_screen = Rectangle::new(on_screen.top_left + origin, on_screen.size);
        let shown = self.bounds.intersection(area).intersection(&on_screen);
        let (columns, rows) = (shown.columns(), shown.rows());
        let is_solid = self.page.mask().is_none() && !self.page.format().has_alpha();
        // The first column from `from` whose pixel is not as `drawn` says.
        let skip = |drawn: bool, from: i32, y: i32| {
            let differs = |&x: &i32| self.is_drawn(Point::new(x, y)) != drawn;
            (from..columns.end).find(differs).unwrap_or(columns.end)
        };
        let is_whole = |y: i32| is_solid || skip(true, columns.start, y) == columns.end;

        let mut y = rows.start;
        while y < rows.end && !columns.is_empty() {
            let bottom = (y..rows.end).find(|&y| !is_whole(y)).unwrap_or(rows.end);
            let mut x = columns.start;
            while x < columns.end {
                let (start, end, height) = if bottom > y {
                    (x, columns.end, bottom - y)
                } else {
                    let start = skip(false, x, y);
                    (start, skip(true, start, y), 1)
                };
                if start < end {
                    let size = Size::new((end - start) as u32, height as u32);
                    self.send(
                        target,
                        Rectangle::new(Point::new(start, y), size),
                        origin,
                        ink,
                    )?;
                }
                x = end;
            }
            y = bottom.max(y + 1);
        }
        Ok(())
    }

    fn send<D>(
        &self,
        target: &mut D,
        part: Rectangle,
        origin: Point,
        ink: Option<D::Color>,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb888>>,
    {
        let colours = part
            .points()
            .map(|point| ink.unwrap_or_else(|| self.colour(point).into()));
        target.fill_contiguous(&Rectangle::new(part.top_left - origin, part.size), colours)
    }
}
