//! Decodes the sources, and names the sprites and animations that they hold.

mod animations;
mod attributes;
mod backdrop;
mod budget;
mod companion_rules;
mod cutting;
mod drawings;
mod fit;
mod idle_rules;
mod levels;
mod loaded;
mod loader;
mod naming;
mod pairing;
mod palette;
mod read;
mod repacked;
mod resize;
mod sprite;
mod sprite_image;
mod twins;

pub(crate) use animations::{Candidate, Numbers, infer};
#[cfg(feature = "cli")]
pub(crate) use drawings::density;
pub(crate) use drawings::{Drawing, DrawnCel, SourcePixels, best_for, cels_of, scaled};
pub(crate) use fit::too_large;
pub(crate) use loaded::{Compounds, LoadedSprites};
pub(crate) use loader::load;
pub(crate) use palette::{SharedPalette, shared_palette};
pub(crate) use sprite::{AnimationOrigin, Sprite, SpriteAnimation};
pub(crate) use sprite_image::SpriteImage;
