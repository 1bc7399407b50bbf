//! The numbers that each engine asks for to draw a frame.

use ::core::f32::consts::FRAC_PI_2;

use super::attributes::Rotation;
use super::frame::Frame;
use super::geometry::{Rect, RectF, Vec2};
use super::transform::{Flip, Mapping, Transform};

/// The arguments of `SpriteBatch.Draw` in `MonoGame` and `DirectXTK`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteBatchParams {
    /// Where `origin` goes.
    pub position: Vec2,
    /// The pixels on the page.
    pub source: Rect,
    /// Radians about `origin`.
    pub rotation: f32,
    /// Pixels from the top-left of `source`, after it is flipped.
    pub origin: Vec2,
    /// Along the page's axes, and never negative.
    pub scale: Vec2,
    /// The `SpriteEffects`, along the page's axes.
    pub flip: Flip,
}

/// What Bevy's `Sprite` and `Anchor` take. Both change with the frame and with the flip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BevyParams {
    /// For `Sprite::rect`: the pixels on the page.
    pub rect: RectF,
    /// For `Sprite::flip_x` and `flip_y`.
    pub flip: Flip,
    /// For `Anchor`: the pivot, with the centre at 0, the edges at ±0.5 and y up.
    pub anchor: Vec2,
    /// Radians about z that set a rotated frame upright; 0 for any other. Only a `Transform`
    /// can do that, so leave rotation off for Bevy, or put the sprite on a child entity.
    pub rotation: f32,
}

/// The arguments of macroquad's `draw_texture_ex`, named as in its `DrawTextureParams`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MacroquadParams {
    /// For `x` and `y`: the top-left corner, before `rotation`.
    pub corner: Vec2,
    /// The size on screen, before `rotation`.
    pub dest_size: Vec2,
    /// The pixels on the page.
    pub source: RectF,
    /// Radians about `pivot`.
    pub rotation: f32,
    /// For `flip_x` and `flip_y`.
    pub flip: Flip,
    /// A point on screen.
    pub pivot: Vec2,
}

/// What ggez's `DrawParam` takes, named as its setters are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GgezParams {
    /// The frame as fractions of the page.
    pub src: RectF,
    /// Where `offset` goes.
    pub dest: Vec2,
    /// Radians about `offset`.
    pub rotation: f32,
    /// Along the page's axes, and negative for a flip.
    pub scale: Vec2,
    /// The pivot as fractions of `src`.
    pub offset: Vec2,
}

/// How a rectangle of the page is laid over a transform's position, before it is rotated.
struct Stored {
    /// The point that lands on the position, in pixels from the rectangle's top-left.
    origin: Vec2,
    /// Negative along a mirrored axis.
    scale: Vec2,
}

impl Frame<'_> {
    /// What a sprite batch needs to draw this frame as `transform` would draw the loose sprite.
    #[must_use]
    pub const fn sprite_batch(&self, transform: Transform) -> SpriteBatchParams {
        let Stored { mut origin, scale } = self.stored(transform);
        let size = self.rect().size().to_vec2();
        let flip = Flip {
            x: scale.x < 0.0,
            y: scale.y < 0.0,
        };
        // These flips mirror the pixels inside the rectangle and leave the origin where it was.
        if flip.x {
            origin.x = size.x - origin.x;
        }
        if flip.y {
            origin.y = size.y - origin.y;
        }
        SpriteBatchParams {
            position: transform.position,
            source: self.rect(),
            rotation: transform.angle() + self.turn_back(),
            origin,
            scale: Vec2::new(scale.x.abs(), scale.y.abs()),
            flip,
        }
    }

    /// What Bevy needs to show this frame with its pivot on the entity, flipped about that pivot.
    #[must_use]
    pub const fn bevy(&self, flip: Flip) -> BevyParams {
        let batch = self.sprite_batch(Transform::at(0.0, 0.0).flip_x(flip.x).flip_y(flip.y));
        let origin = self.fraction_of_rect(batch.origin);
        BevyParams {
            rect: batch.source.to_f32(),
            flip: batch.flip,
            anchor: Vec2::new(origin.x - 0.5, 0.5 - origin.y),
            rotation: 0.0 - batch.rotation,
        }
    }

    /// What macroquad needs to draw this frame as `transform` would draw the loose sprite.
    #[must_use]
    pub const fn macroquad(&self, transform: Transform) -> MacroquadParams {
        let batch = self.sprite_batch(transform);
        let (source, scale) = (batch.source.to_f32(), batch.scale);
        MacroquadParams {
            corner: Vec2::new(
                batch.position.x - batch.origin.x * scale.x,
                batch.position.y - batch.origin.y * scale.y,
            ),
            dest_size: Vec2::new(source.width * scale.x, source.height * scale.y),
            source,
            rotation: batch.rotation,
            flip: batch.flip,
            pivot: batch.position,
        }
    }

    /// What ggez needs to draw this frame as `transform` would draw the loose sprite.
    #[must_use]
    pub const fn ggez(&self, transform: Transform) -> GgezParams {
        let Stored { origin, scale } = self.stored(transform);
        GgezParams {
            src: self.uv(),
            dest: transform.position,
            rotation: transform.angle() + self.turn_back(),
            scale,
            offset: self.fraction_of_rect(origin),
        }
    }

    /// What `transform` does to the rectangle as it lies on the page, where a rotated frame's
    /// axes have changed places.
    const fn stored(&self, transform: Transform) -> Stored {
        let Mapping { pivot, scale, .. } = self.mapping(transform);
        let (offset, size) = (self.offset().to_vec2(), self.size().to_vec2());
        let pivot = Vec2::new(pivot.x - offset.x, pivot.y - offset.y);
        let swapped = Vec2::new(scale.y, scale.x);
        let (origin, scale) = match self.rotation() {
            Rotation::None => (pivot, scale),
            Rotation::Clockwise => (Vec2::new(size.y - pivot.y, pivot.x), swapped),
            Rotation::CounterClockwise => (Vec2::new(pivot.y, size.x - pivot.x), swapped),
        };
        Stored { origin, scale }
    }

    /// The radians that undo the frame's turn on the page.
    const fn turn_back(&self) -> f32 {
        match self.rotation() {
            Rotation::None => 0.0,
            Rotation::Clockwise => -FRAC_PI_2,
            Rotation::CounterClockwise => FRAC_PI_2,
        }
    }

    /// Other tools' descriptors can hold empty rectangles, which must not give infinities.
    const fn fraction_of_rect(&self, point: Vec2) -> Vec2 {
        let size = self.rect().size().to_vec2();
        Vec2::new(point.x / size.x.max(1.0), point.y / size.y.max(1.0))
    }
}
