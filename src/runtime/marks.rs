//! The named boxes and points on a frame.

use super::attributes::Pivot;
use super::frame::Frame;
use super::geometry::{Size, Vec2};

/// A named rectangle on a sprite, such as a hit box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedBox<'a> {
    name: &'a str,
    x: i32,
    y: i32,
    size: Size,
}

impl<'a> NamedBox<'a> {
    /// A box whose top-left is `x`, `y` in the untrimmed sprite. It may stick out.
    #[must_use]
    pub const fn new(name: &'a str, x: i32, y: i32, size: Size) -> Self {
        Self { name, x, y, size }
    }

    /// The name that the artist gave it.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Pixels from the untrimmed sprite's left edge.
    #[must_use]
    pub const fn x(&self) -> i32 {
        self.x
    }

    /// Pixels from the untrimmed sprite's top edge.
    #[must_use]
    pub const fn y(&self) -> i32 {
        self.y
    }

    /// The width and height.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }
}

/// A named point on a sprite, such as a hand or a muzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedPoint<'a> {
    name: &'a str,
    position: Pivot,
}

impl<'a> NamedPoint<'a> {
    /// The point `x`, `y` pixels from the untrimmed sprite's top-left. It may lie outside.
    #[must_use]
    pub const fn new(name: &'a str, x: f64, y: f64) -> Self {
        Self::exact(name, Pivot::from_pixels(x, y))
    }

    /// A point at a position as it is stored.
    #[must_use]
    pub const fn exact(name: &'a str, position: Pivot) -> Self {
        Self { name, position }
    }

    /// The name that the artist gave it.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Pixels from the untrimmed sprite's top-left.
    #[must_use]
    pub const fn position(&self) -> Vec2 {
        self.position.to_pixels()
    }

    /// [`position`](Self::position) as it is stored.
    #[must_use]
    pub const fn exact_position(&self) -> Pivot {
        self.position
    }
}

/// The boxes and points of a frame that has points, or of a step that has some of its own.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameMarks<'a> {
    /// There may be none.
    pub boxes: &'a [NamedBox<'a>],
    /// Likewise.
    pub points: &'a [NamedPoint<'a>],
    /// The name of the animation and the number of the step, by which a reload finds them again.
    pub step: Option<(&'a str, usize)>,
}

/// A frame's boxes and points, in the room of one slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marks<'a> {
    Boxes(&'a [NamedBox<'a>]),
    Full(&'a FrameMarks<'a>),
}

impl<'a> Frame<'a> {
    /// Sets the named boxes, in place of any boxes and points that it had.
    #[must_use]
    pub const fn with_boxes(mut self, boxes: &'a [NamedBox<'a>]) -> Self {
        self.marks = Marks::Boxes(boxes);
        self
    }

    /// Sets the named boxes and points.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_marks(mut self, marks: &'a FrameMarks<'a>) -> Self {
        self.marks = match (marks.points, marks.step) {
            ([], None) => Marks::Boxes(marks.boxes),
            _ => Marks::Full(marks),
        };
        self
    }

    /// The named boxes, such as hit boxes. A frame that comes from an animation also has those of
    /// its step.
    #[must_use]
    pub const fn boxes(&self) -> &'a [NamedBox<'a>] {
        match self.marks {
            Marks::Boxes(boxes) | Marks::Full(&FrameMarks { boxes, .. }) => boxes,
        }
    }

    /// The box called `name`.
    #[must_use]
    pub fn named_box(&self, name: &str) -> Option<NamedBox<'a>> {
        self.boxes().iter().find(|it| it.name == name).copied()
    }

    /// The named points. A frame that comes from an animation also has those of its step.
    #[must_use]
    pub const fn points(&self) -> &'a [NamedPoint<'a>] {
        match self.marks {
            Marks::Boxes(_) => &[],
            Marks::Full(marks) => marks.points,
        }
    }

    /// Where the point called `name` is, in pixels from the untrimmed sprite's top-left.
    #[must_use]
    pub fn named_point(&self, name: &str) -> Option<Vec2> {
        let named = self.points().iter().find(|it| it.name == name)?;
        Some(named.position())
    }
}
