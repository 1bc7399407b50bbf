//! The frames, animations, fonts and maps of one atlas, as they are now.

use std::sync::OnceLock;

use spritebake::{AlphaMode, Atlas, AtlasId, Frame, LiveAtlas, OwnedAtlas, Rect};

#[derive(Debug)]
pub(crate) struct Tables {
    pub id: AtlasId,
    /// A bundle that the game loads by its path alone has none.
    pub constants: Option<Atlas<'static>>,
    pub live: LiveAtlas,
    /// The latest version, once the game has asked for all of it.
    kept: OnceLock<Atlas<'static>>,
}

impl Tables {
    pub(crate) fn new(id: AtlasId, constants: Option<Atlas<'static>>) -> Self {
        Self {
            id,
            constants,
            live: LiveAtlas::new(constants.unwrap_or_else(|| blank_constants(id))),
            kept: OnceLock::new(),
        }
    }

    pub(crate) fn replace(&mut self, atlas: OwnedAtlas) {
        if atlas.atlas() != self.live.atlas() {
            self.live.replace(atlas);
            self.kept = OnceLock::new();
        }
    }

    pub(crate) fn keep(&self) -> Atlas<'static> {
        *self.kept.get_or_init(|| self.live.keep_atlas())
    }
}

/// An atlas that has only its id, which it takes from its one frame.
fn blank_constants(id: AtlasId) -> Atlas<'static> {
    let frame = Frame::new("", 0, Rect::new(0, 0, 0, 0)).with_atlas_id(id);
    Atlas::new(&[], vec![frame].leak(), &[], AlphaMode::Straight)
}
