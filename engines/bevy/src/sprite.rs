//! The components of a sprite.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use spritebake::{FrameOrAnimation, Playhead};

use crate::saving::Playing;

/// Shows a frame or plays an animation, with its pivot on the entity.
///
/// It dereferences to its [`Playhead`], so `sprite.play(..)` and `sprite.pause()` work.
///
/// The entity gets a `Sprite`, or an `ImageNode` if it has a `Node`. Its colour and flips are the
/// game's to set. The rest of it, and the `Anchor`, are kept right for the frame that shows.
/// It never gets children.
///
/// Reflection sees the playhead as names and a time, so a saved scene outlasts changes to the art.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct BakedSprite {
    /// What the untrimmed sprite is stretched to. A nine-slice keeps its borders.
    pub size: Option<Vec2>,
    pub(crate) playhead: Playing,
}

impl BakedSprite {
    /// Starts on a frame, or at the beginning of an animation.
    pub fn new(first: impl Into<FrameOrAnimation<'static>>) -> Self {
        Self {
            size: None,
            playhead: Playhead::new(first).into(),
        }
    }

    /// Shows the animation or the frame called `name`, such as `hero/walk`, from when an atlas
    /// that has it is loaded. It starts from its beginning then.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            size: None,
            playhead: Playing::named(name.into()),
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
        self.playhead.head()
    }
}

impl DerefMut for BakedSprite {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.playhead.head_mut()
    }
}

/// Makes the entity's [`BakedSprite`] repeat over its [`size`](BakedSprite::size), or over its UI
/// node, instead of stretching. A nine-slice keeps its corners, and repeats its edges and its middle.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_sprite_takes_at_most_272_bytes() {
        assert!(size_of::<super::BakedSprite>() <= 272);
    }
}
