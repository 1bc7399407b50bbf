//! Draws [spritebake]'s frames and fonts in macroquad, and reloads them as the game runs.
//!
//! ```text
//! mod sprites { spritebake_macroquad::include_atlas!("sprites"); }
//!
//! load_atlas(sprites::baked(), FilterMode::Nearest)?;
//! let mut hero = sprites::Playhead::new(sprites::hero::WALK_ANIM);
//! loop {
//!     animate(&mut hero, get_frame_time());
//!     draw_frame(hero.frame(), sprites::Transform::at(100.0, 100.0), WHITE);
//!     next_frame().await;
//! }
//! ```
//!
//! As in macroquad, the functions are global and belong to the thread of its window. Each frame
//! knows its atlas, so a game can load several and draw from any.
//!
//! With the default feature `live`, a debug build shows a saved sprite or rule as it runs.
//! The manual is `docs/engines.md` in spritebake's package.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod draw;
mod error;
mod loaded;
mod map;
mod texture;

pub use draw::{
    animate, draw_bitmap_text, draw_frame, draw_string, latest_atlas, latest_frame, latest_map,
    page_texture,
};
pub use error::LoadError;
pub use loaded::{load_atlas, load_bundle};
pub use map::{draw_map, draw_map_layer};
pub use spritebake::{self, include_atlas};
