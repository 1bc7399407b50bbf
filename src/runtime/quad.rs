//! A frame as triangles, placed by a transform.

use super::attributes::Rotation;
use super::frame::Frame;
use super::geometry::{Rect, Vec2};
use super::shape::FrameOutline;
use super::transform::{Mapping, Transform};

/// Two triangles that show a frame.
///
/// The corners are the sprite's own top-left, top-right, bottom-right and bottom-left.
/// A flip reverses their winding, so draw without back-face culling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quad {
    /// Where each corner goes.
    pub positions: [Vec2; 4],
    /// Where each corner is on the page, as fractions from its top-left.
    pub uvs: [Vec2; 4],
}

impl Quad {
    /// The corners of the two triangles.
    pub const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
}

/// The triangles that show a frame: those of its outline if it has one, or else its [`Quad`]'s.
#[derive(Clone, Copy, Debug)]
pub struct FrameMesh<'a> {
    frame: Frame<'a>,
    mapping: Mapping,
}

/// One corner of a [`FrameMesh`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameVertex {
    /// Where it goes.
    pub position: Vec2,
    /// Where it is on the page, as fractions from its top-left.
    pub uv: Vec2,
}

impl<'a> FrameMesh<'a> {
    /// The corners that [`triangles`](Self::triangles) counts.
    pub fn vertices(self) -> impl Iterator<Item = FrameVertex> + 'a {
        let outline = self.frame.outline();
        let corners = outline.is_none().then(|| self.frame.corners());
        let polygon = outline.as_ref().map_or(&[][..], FrameOutline::vertices);
        let points = polygon.iter().copied().chain(corners.into_iter().flatten());
        points.map(move |point| self.frame.vertex(&self.mapping, point))
    }

    /// Three indexes into [`vertices`](Self::vertices) for each triangle.
    #[must_use]
    pub const fn triangles(&self) -> &'a [[u16; 3]] {
        match self.frame.outline() {
            Some(outline) => outline.triangles(),
            None => &[[0, 1, 2], [0, 2, 3]],
        }
    }
}

impl<'a> Frame<'a> {
    /// The corners that draw this frame as `transform` would draw the loose sprite.
    #[must_use]
    #[inline]
    pub const fn quad(&self, transform: Transform) -> Quad {
        let (mapping, corners) = (self.mapping(transform), self.corners());
        let [first, second, third, fourth] = [
            self.vertex(&mapping, corners[0]),
            self.vertex(&mapping, corners[1]),
            self.vertex(&mapping, corners[2]),
            self.vertex(&mapping, corners[3]),
        ];
        Quad {
            positions: [
                first.position,
                second.position,
                third.position,
                fourth.position,
            ],
            uvs: [first.uv, second.uv, third.uv, fourth.uv],
        }
    }

    /// Whether its [`quad`](Self::quad) is all that there is to draw, so that an engine can take a
    /// short cut. That holds unless it repeats, is diced, has an outline or is a nine-slice.
    #[must_use]
    #[inline]
    pub const fn is_one_quad(&self, transform: &Transform) -> bool {
        match (&self.nine_slice, &transform.scroll, self.shape) {
            (None, None, None) => true,
            (None, None, Some(shape)) => shape.pieces.is_empty() && shape.outline.is_none(),
            _ => false,
        }
    }

    /// Like [`quad`](Self::quad), but it follows the frame's [`outline`](Self::outline), which
    /// leaves out most of the transparent pixels.
    #[must_use]
    pub const fn mesh(&self, transform: Transform) -> FrameMesh<'a> {
        FrameMesh {
            frame: *self,
            mapping: self.mapping(transform),
        }
    }

    /// What `transform` does to the untrimmed sprite.
    #[inline]
    pub(super) const fn mapping(&self, transform: Transform) -> Mapping {
        transform.mapping(self.source_size.to_vec2(), self.pivot())
    }

    /// The corners of the stored pixels in the untrimmed sprite. They are whole numbers, so that
    /// neighbouring pieces get exactly the same positions and no crack opens between them.
    #[inline]
    const fn corners(&self) -> [[u32; 2]; 4] {
        let stored = Rect::at(self.offset, self.size());
        let (left, top, right, bottom) = (stored.x, stored.y, stored.right(), stored.bottom());
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    }

    // Games draw thousands of these unoptimised, where each call costs more than this arithmetic.
    #[allow(clippy::cast_precision_loss)]
    #[inline]
    const fn vertex(&self, mapping: &Mapping, [x, y]: [u32; 2]) -> FrameVertex {
        let (x, y, rect) = (x as f32, y as f32, &self.rect);
        let (across, down) = (x - self.offset.x as f32, y - self.offset.y as f32);
        let (column, row) = match self.rotation {
            Rotation::None => (across, down),
            Rotation::Clockwise => (rect.width as f32 - down, across),
            Rotation::CounterClockwise => (down, rect.height as f32 - across),
        };
        FrameVertex {
            position: mapping.to_world(Vec2 { x, y }),
            uv: Vec2 {
                x: (rect.x as f32 + column) / self.page_size.width as f32,
                y: (rect.y as f32 + row) / self.page_size.height as f32,
            },
        }
    }
}
