//! The outline of one glyph.

use skrifa::outline::OutlinePen;
use zeno::{Command, Mask, Point};

use crate::pixels::Image;
use crate::runtime::Size;

/// It is measured from the pen on the baseline, with y down.
#[derive(Clone, Default)]
pub(super) struct Outline(Vec<Command>);

/// The box round an outline.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Outline {
    /// The points that it passes through, and those that bend it.
    pub(super) fn points(&self) -> Vec<Point> {
        let mut points = Vec::with_capacity(2 * self.0.len());
        for command in &self.0 {
            match *command {
                Command::MoveTo(to) | Command::LineTo(to) => points.push(to),
                Command::QuadTo(control, to) => points.extend_from_slice(&[control, to]),
                Command::CurveTo(first, second, to) => {
                    points.extend_from_slice(&[first, second, to])
                }
                Command::Close => {}
            }
        }
        points
    }

    /// It is `None` if the outline has no area.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let points = self.points();
        let (mut min, mut max) = (*points.first()?, *points.first()?);
        for point in points {
            (min.x, min.y) = (min.x.min(point.x), min.y.min(point.y));
            (max.x, max.y) = (max.x.max(point.x), max.y.max(point.y));
        }
        (min.x < max.x && min.y < max.y).then_some(Bounds { min, max })
    }

    pub(super) fn map(&mut self, moved: &dyn Fn(Point) -> Point) {
        for command in &mut self.0 {
            *command = match *command {
                Command::MoveTo(to) => Command::MoveTo(moved(to)),
                Command::LineTo(to) => Command::LineTo(moved(to)),
                Command::QuadTo(control, to) => Command::QuadTo(moved(control), moved(to)),
                Command::CurveTo(first, second, to) => {
                    Command::CurveTo(moved(first), moved(second), moved(to))
                }
                Command::Close => Command::Close,
            };
        }
    }

    /// A white picture of it, whose top-left is the origin. If it `is_crisp`, no pixel is partly covered.
    pub(super) fn fill(&self, size: Size, is_crisp: bool) -> Image {
        let coverage = Mask::new(&self.0[..])
            .size(size.width, size.height)
            .render()
            .0;
        let mut image = Image::blank(size);
        let (mut pixels, mut coverage) = (image.rgba_mut().as_chunks_mut().0, &coverage[..]);
        // Slice patterns, since this runs unoptimised.
        while let ([pixel, later @ ..], &[covered, ref rest @ ..]) = (pixels, coverage) {
            *pixel = match covered {
                0..128 if is_crisp => [255, 255, 255, 0],
                _ if is_crisp => [255; 4],
                alpha => [255, 255, 255, alpha],
            };
            (pixels, coverage) = (later, rest);
        }
        image
    }
}

/// A font's y points up.
impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(Command::MoveTo(Point::new(x, -y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(Command::LineTo(Point::new(x, -y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0
            .push(Command::QuadTo(Point::new(cx, -cy), Point::new(x, -y)));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let (first, second) = (Point::new(cx0, -cy0), Point::new(cx1, -cy1));
        self.0
            .push(Command::CurveTo(first, second, Point::new(x, -y)));
    }

    fn close(&mut self) {
        self.0.push(Command::Close);
    }
}
