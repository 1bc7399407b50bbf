//! What a drawing must look like: the loose sprite under the same transform, found without
//! any of the library's maths.

use fastrand::Rng;
use spritebake::{Flip, Frame, Pivot, Point, Quad, Rect, RectF, Rotation, Size, Transform, Vec2};

use crate::raster::Bitmap;

pub const SCREEN: Size = Size::new(48, 48);
pub const ROTATIONS: [Rotation; 3] = [
    Rotation::None,
    Rotation::Clockwise,
    Rotation::CounterClockwise,
];
pub const FLIPS: [Flip; 4] = [
    Flip { x: false, y: false },
    Flip { x: true, y: false },
    Flip { x: false, y: true },
    Flip { x: true, y: true },
];
/// Fills the rest of the page, so that reading outside a frame shows.
const NEIGHBOUR: u32 = u32::MAX;

/// A loose sprite, and the same sprite on a page.
pub struct Packed {
    pub sprite: Bitmap,
    pub page: Bitmap,
    pub frame: Frame<'static>,
}

impl Packed {
    /// Puts the `kept` part of `sprite` on a page, with `margin` pixels before it and none after.
    pub fn new(sprite: Bitmap, kept: Rect, rotation: Rotation, margin: Point) -> Self {
        let rect = Rect::at(margin, rotation.apply(kept.size()));
        let mut page = Bitmap::filled(Size::new(rect.right(), rect.bottom()), NEIGHBOUR);
        for (x, y) in pixels_of(kept.size()) {
            let (column, row) = match rotation {
                Rotation::None => (x, y),
                Rotation::Clockwise => (kept.height - 1 - y, x),
                Rotation::CounterClockwise => (y, kept.width - 1 - x),
            };
            let colour = sprite.sample(f64::from(kept.x + x), f64::from(kept.y + y));
            page.set(rect.x + column, rect.y + row, colour);
        }
        let frame = Frame::new("sprite", 0, rect)
            .with_page(0, page.size, 0)
            .with_source(rotation, sprite.size, kept.position());
        Self {
            sprite,
            page,
            frame,
        }
    }

    /// Trimmed or not, with a pivot that may lie outside the sprite.
    pub fn random(rng: &mut Rng, rotation: Rotation) -> Self {
        let size = Size::new(rng.u32(1..8), rng.u32(1..8));
        let trim = rng.u32(..4);
        let kept = Rect::at(Point::new(rng.u32(..=trim), rng.u32(..=trim)), size);
        let source = Size::new(
            kept.right() + rng.u32(..=trim),
            kept.bottom() + rng.u32(..=trim),
        );
        let margin = Point::new(rng.u32(..5), rng.u32(..5));
        let mut packed = Self::new(numbered(source, kept), kept, rotation, margin);
        if rng.bool() {
            let pivot = Pivot::from_pixels(rng.f64() * 10.0 - 2.0, rng.f64() * 10.0 - 2.0);
            packed.frame = packed.frame.with_pivot(pivot);
        }
        packed
    }
}

/// A sprite in which each pixel of `visible` has a colour of its own.
pub fn numbered(size: Size, visible: Rect) -> Bitmap {
    let mut sprite = Bitmap::filled(size, 0);
    for (x, y) in pixels_of(visible.size()) {
        sprite.set(visible.x + x, visible.y + y, 1 + y * visible.width + x);
    }
    sprite
}

pub fn pixels_of(size: Size) -> impl Iterator<Item = (u32, u32)> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| (x, y)))
}

/// A transform with its fields open.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: Vec2,
    /// The size of a rectangle to fill, whose middle is `position`.
    pub stretch: Option<Vec2>,
    pub radians: f32,
    pub scale: Vec2,
    pub flip: Flip,
    pub is_y_up: bool,
}

impl Pose {
    pub fn plain(flip: Flip) -> Self {
        Self {
            position: Vec2::new(24.0, 24.0),
            stretch: None,
            radians: 0.0,
            scale: Vec2::new(1.0, 1.0),
            flip,
            is_y_up: false,
        }
    }

    pub fn random(rng: &mut Rng, flip: Flip) -> Self {
        let mut pair = |from: f32, to: f32| {
            Vec2::new(
                from + rng.f32() * (to - from),
                from + rng.f32() * (to - from),
            )
        };
        let (position, stretch, scale) = (pair(22.0, 26.0), pair(4.0, 14.0), pair(0.7, 2.0));
        let mut sign = || if rng.u8(..5) == 0 { -1.0 } else { 1.0 };
        Self {
            position,
            scale: Vec2::new(scale.x * sign(), scale.y * sign()),
            stretch: (rng.u8(..3) == 0).then_some(stretch),
            radians: if rng.u8(..4) == 0 {
                0.0
            } else {
                rng.f32() * 20.0 - 10.0
            },
            flip,
            is_y_up: rng.bool(),
        }
    }

    pub fn transform(&self) -> Transform {
        let Vec2 { x, y } = self.position;
        let placed = self.stretch.map_or(Transform::at(x, y), |size| {
            Transform::filling(RectF::new(
                x - size.x / 2.0,
                y - size.y / 2.0,
                size.x,
                size.y,
            ))
        });
        let transform = placed
            .rotate(self.radians)
            .scale_xy(self.scale.x, self.scale.y)
            .flip_x(self.flip.x)
            .flip_y(self.flip.y);
        if self.is_y_up {
            transform.y_up()
        } else {
            transform
        }
    }

    /// The point of a loose sprite that shows in the middle of a screen pixel.
    pub fn source_of(&self, column: u32, row: u32, size: Size, pivot: Vec2) -> Vec2 {
        let (sin, cos) = self.radians.sin_cos();
        let dx = column as f32 + 0.5 - self.position.x;
        let dy = row as f32 + 0.5 - self.position.y;
        let mirror = |mirrored: bool| if mirrored { -1.0 } else { 1.0 };
        let x = (dx * cos + dy * sin) / self.scale.x * mirror(self.flip.x);
        let y = (dy * cos - dx * sin) / self.scale.y * mirror(self.flip.y) * mirror(self.is_y_up);
        let size = size.to_vec2();
        match self.stretch {
            Some(to) => Vec2::new((x / to.x + 0.5) * size.x, (y / to.y + 0.5) * size.y),
            None => Vec2::new(pivot.x + x, pivot.y + y),
        }
    }

    /// Asserts that `screen` shows `sprite`, and gives the number of visible pixels it compared.
    pub fn assert_shows(&self, screen: &Bitmap, sprite: &Bitmap, frame: &Frame<'_>) -> usize {
        let mut visible = 0;
        for (column, row) in pixels_of(SCREEN) {
            let Vec2 { x, y } = self.source_of(column, row, sprite.size, frame.pivot());
            // On the line between two texels, rounding may pick either.
            if (x - x.round()).abs() < 1e-3 || (y - y.round()).abs() < 1e-3 {
                continue;
            }
            let expected = sprite.sample(x.into(), y.into());
            let drawn = screen.sample(column.into(), row.into());
            assert_eq!(
                drawn, expected,
                "at {column}, {row} of {frame:?} under {self:?}"
            );
            visible += usize::from(expected != 0);
        }
        visible
    }

    /// Draws `quad` from the page and compares it with the loose sprite, like `assert_shows`.
    pub fn assert_draws(&self, quad: &Quad, packed: &Packed) -> usize {
        let mut screen = Bitmap::filled(SCREEN, 0);
        screen.draw(&packed.page, quad);
        self.assert_shows(&screen, &packed.sprite, &packed.frame)
    }
}

/// Checks `draw` over seeded sprites and poses, in every turn and flip. It may simplify the pose.
pub fn assert_matches_loose_sprites(draw: impl Fn(&Frame<'_>, &mut Pose) -> Quad) {
    let mut rng = Rng::with_seed(9);
    for rotation in ROTATIONS {
        for flip in FLIPS {
            let mut visible = 0;
            for _ in 0..40 {
                let packed = Packed::random(&mut rng, rotation);
                let mut pose = Pose::random(&mut rng, flip);
                let quad = draw(&packed.frame, &mut pose);
                visible += pose.assert_draws(&quad, &packed);
            }
            assert!(visible > 400, "only {visible} pixels were on the screen");
        }
    }
}
