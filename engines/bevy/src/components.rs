//! What a game puts on its entities.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use spritebake::{BitmapFont, FrameOrAnimation, Playhead, RectF, Transform};

/// Shows a frame or plays an animation, with its pivot on the entity.
///
/// It dereferences to its [`Playhead`], so `sprite.play(..)` and `sprite.pause()` work.
///
/// The entity gets a `Sprite`, or an `ImageNode` if it has a `Node`. Its colour and flips are the
/// game's to set. The rest of it, and the `Anchor`, are kept right for the frame that shows.
/// It never gets children.
#[derive(Component, Clone, Debug)]
pub struct BakedSprite {
    /// What the untrimmed sprite is stretched to. A nine-slice keeps its borders.
    pub size: Option<Vec2>,
    playhead: Playhead<'static>,
}

impl BakedSprite {
    /// Starts on a frame, or at the beginning of an animation.
    pub fn new(first: impl Into<FrameOrAnimation<'static>>) -> Self {
        Self {
            size: None,
            playhead: Playhead::new(first),
        }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn with_size(mut self, size: Vec2) -> Self {
        self.size = Some(size);
        self
    }
}

impl Deref for BakedSprite {
    type Target = Playhead<'static>;

    fn deref(&self) -> &Self::Target {
        &self.playhead
    }
}

impl DerefMut for BakedSprite {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.playhead
    }
}

/// Makes the entity's [`BakedSprite`] repeat over its [`size`](BakedSprite::size), or over its UI
/// node, instead of stretching. A nine-slice keeps its corners, and repeats its edges and its middle.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct BakedTiling {
    /// How far the pattern has moved right and down, in the units of the size.
    pub scroll: Vec2,
    /// The scale of each copy. The default is 1.
    pub scale: f32,
}

impl Default for BakedTiling {
    fn default() -> Self {
        Self {
            scroll: Vec2::ZERO,
            scale: 1.0,
        }
    }
}

/// What covers `target` with a frame, where one unit of the game's is `unit` of the target's.
pub(crate) fn covering(target: RectF, tiling: Option<&BakedTiling>, unit: f32) -> Transform {
    match tiling {
        Some(BakedTiling { scroll, scale }) => Transform::tiling(target)
            .scroll(scroll.x * unit, scroll.y * unit)
            .tile_scale(scale * unit),
        None => Transform::filling(target).border_scale(unit),
    }
}

/// Has a sprite drawn again when it stops repeating.
pub(crate) fn redraw_when_untiled(
    removed: On<Remove, BakedTiling>,
    mut sprites: Query<&mut BakedSprite>,
) {
    if let Ok(mut sprite) = sprites.get_mut(removed.entity) {
        sprite.set_changed();
    }
}

/// Likewise when it starts, or its pattern moves. This keeps the check out of the loop over all sprites.
pub(crate) fn redraw_when_tiled(mut sprites: Query<&mut BakedSprite, Changed<BakedTiling>>) {
    sprites
        .iter_mut()
        .for_each(|mut sprite| sprite.set_changed());
}

/// Shows text in a bitmap font of an atlas, with its top-left on the entity.
///
/// As with a [`BakedSprite`], the entity's `Sprite` or `ImageNode` gives the colour.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakedText {
    /// The font.
    pub font: BitmapFont<'static>,
    /// The text, in which `\n` starts a new line.
    pub text: String,
}

impl BakedText {
    /// `text` in `font`.
    pub fn new(font: BitmapFont<'static>, text: impl Into<String>) -> Self {
        Self {
            font,
            text: text.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sprite_takes_at_most_256_bytes() {
        assert!(size_of::<super::BakedSprite>() <= 256);
    }
}
