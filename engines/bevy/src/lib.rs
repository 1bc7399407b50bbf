//! Shows [spritebake]'s frames and animations in Bevy, and reloads them as the game runs.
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
//! | `picking` (default) | Bevy's sprite picking for every kind of frame, and for text |
//! | `render` (default) | materials for rotated and diced frames, nine-slices and text |
//! | `ui` | [`BakedSprite`] and [`BakedText`] on UI nodes |
//!
//! The manual is `docs/engines.md` in spritebake's package.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod atlases;
mod bundle;
mod canvas;
mod components;
mod embedded;
#[cfg(feature = "render")]
mod materials;
mod meshes;
#[cfg(feature = "picking")]
mod picking;
mod pieces;
mod playback;
mod plugin;
mod source;
#[cfg(feature = "ui")]
mod ui;
mod world;

pub use atlases::Atlases;
pub use components::{BakedSprite, BakedText, BakedTiling};
pub use playback::{SpriteCue, SpriteFinished};
pub use plugin::SpritebakePlugin;
pub use spritebake::{self, include_atlas};
