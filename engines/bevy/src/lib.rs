//! Shows [spritebake]'s frames, animations, text and maps in Bevy, and reloads them as the game runs.
//!
//! ```text
//! mod sprites { spritebake_bevy::include_atlas!("sprites"); }
//!
//! App::new().add_plugins((DefaultPlugins, SpritebakePlugin::new(sprites::baked())));
//!
//! commands.spawn(BakedSprite::new(sprites::hero::WALK_ANIM));
//! ```
//!
//! | Feature | Brings |
//! |---|---|
//! | `live` (default) | in a debug build, a saved sprite or rule shows in the running game |
//! | `picking` (default) | Bevy's sprite picking for every kind of frame, by hit mask if there is one |
//! | `render` (default) | rotated and diced frames, nine-slices, text, maps and materials |
//! | `ui` | [`BakedSprite`] and [`BakedText`] on UI nodes |
//! | `3d` | `Billboard` |
//! | `jpeg` | the JPEG files that the rule `standalone` keeps as pages |
//!
//! The manual is `docs/bevy.md` in spritebake's package.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Without these features, parts of the shared code have no caller.
#![cfg_attr(
    not(all(feature = "picking", feature = "ui", feature = "3d")),
    allow(dead_code)
)]

mod atlases;
mod attach;
mod billboard;
mod canvas;
mod loading;
mod map;
mod marks;
mod material;
mod meshes;
#[cfg(feature = "picking")]
mod picking;
mod picture;
mod pieces;
mod playback;
mod plugin;
mod saving;
mod sprite;
mod tables;
mod text;
#[cfg(feature = "ui")]
mod ui;
mod world;

pub use atlases::Atlases;
pub use attach::AtPoint;
#[cfg(feature = "3d")]
pub use billboard::{Billboard, BillboardTurn};
pub use loading::{AtlasAsset, AtlasSource};
pub use map::BakedMap;
pub use marks::{SpriteMarks, WorldBox};
#[cfg(feature = "render")]
pub use material::{BakedMargin, BakedMaterial, BakedMaterialPlugin, FrameMaterial, FrameTexture};
pub use playback::{AdvanceSprite, SpriteClock, SpriteCue, SpriteFinished, SpriteLooped};
pub use plugin::{BakedUpdate, SpritebakePlugin};
pub use sprite::{BakedSprite, BakedTiling};
pub use spritebake::{self, LineAlign, include_atlas};
pub use text::BakedText;
